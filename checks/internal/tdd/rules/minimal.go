package rules

import (
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/source"
)

const (
	// maxMinimalTokens is about three short lines.
	maxMinimalTokens   = 48
	maxMinimalBranches = 1
	// maxRepairTokens is enough to correct a name or a call.
	maxRepairTokens = 8
)

// isMinimalForFailingTest reports whether a change is small, is in code that the failing test calls,
// and adds nothing that the test does not ask for.
func (a *editAnalysis) isMinimalForFailingTest(c change) bool {
	d := c.after
	test := a.evidence().failingCode
	if d.Role != source.Function && d.Role != source.Value {
		return false
	}
	isConstructed := a.language.IsConstructor(d) && test.Mentions(d.Owner)
	if !isConstructed && !test.Mentions(d.Name) {
		return false
	}
	added := c.addedCode()
	branches := a.language.CountBranches(added)
	if branches > maxMinimalBranches || len(added) > maxMinimalTokens {
		return false
	}
	if a.language.HasErrorPath(added) && !slices.ContainsFunc(test, expectsError) {
		return false
	}
	known := test
	if !c.isAddition() {
		known = slices.Concat(test, codeOf(c.before))
	}
	for _, t := range added {
		if t.IsLiteral() && !isNeutralLiteral(t, branches, test) && !containsLiteral(known, t) {
			return false
		}
	}
	return true
}

// isNeutralLiteral recognises the literals that code may need though the test does not have them.
func isNeutralLiteral(literal source.Token, branches int, test source.Tokens) bool {
	switch literal.Text {
	case "":
		return true
	case "0":
		return branches == 0 || passesEmptyOrNegative(test)
	case "1":
		return branches == 0
	}
	return false
}

// passesEmptyOrNegative reports whether a test passes in a value that code detects by comparing with 0.
func passesEmptyOrNegative(test source.Tokens) bool {
	for i, t := range test {
		isCompared := test.At(i - 1).Is("== !=")
		if isCompared {
			continue
		}
		next := test.At(i + 1)
		isEmptyList := t.Is("[") && next.Is("]") && test.At(i+2).Is(") ,")
		isEmptyObject := t.Is("{") && next.Is("}")
		isEmptyString := t.Kind == source.String && t.Text == ""
		isNegative := t.Is("-") && next.Kind == source.Number
		if isEmptyList || isEmptyObject || isEmptyString || isNegative || t.Is("nil") {
			return true
		}
	}
	return false
}

// containsLiteral reports whether some code has a literal. A string may be part of a longer one.
func containsLiteral(code source.Tokens, literal source.Token) bool {
	return slices.ContainsFunc(code, func(t source.Token) bool {
		if t.Kind == source.String && literal.Kind == source.String {
			return strings.Contains(t.Text, literal.Text)
		}
		return t.IsLiteral() && t.Text == literal.Text
	})
}

// expectsError recognises a word such as toThrow, raises or wantErr.
func expectsError(t source.Token) bool {
	if t.Kind != source.Word {
		return false
	}
	word := strings.ToLower(t.Text)
	reportsFailure := word == "error" || word == "errorf"
	if reportsFailure {
		return false
	}
	parts := []string{"throw", "raise", "err", "panic", "reject", "exception"}
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(word, part) })
}

// isRepair reports whether a change is small, adds no branch, and is where the compiler or loader found an error.
func (a *editAnalysis) isRepair(c change) bool {
	if c.isAddition() || !slices.ContainsFunc(a.evidence().brokenLines, c.before.ContainsLine) {
		return false
	}
	added := c.addedCode()
	return len(added) <= maxRepairTokens && a.language.CountBranches(added) == 0
}
