package rules

import (
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/audit"
	"github.com/gatehouse/gatehouse/checks/internal/source"
)

// The most that one declaration may gain for a failing test.
const (
	maxNeededTokens   = 160
	maxNeededBranches = 5
	// tokensPerCase is about three short lines.
	tokensPerCase = 48
	// maxForeignLiterals counts those that neither the test nor the file has.
	maxForeignLiterals = 4
	// maxRepairTokens is enough to correct a name or a call.
	maxRepairTokens = 8
)

// mayServeFailingTest reports whether a change is in code that the failing test reaches,
// and is too small to hold much that the test does not ask for.
func (a *editAnalysis) mayServeFailingTest(c change) bool {
	mayBeFailing := a.state() == failing || a.state() == uncertain
	test := a.evidence().failingCode
	if !mayBeFailing || len(test) == 0 {
		return false
	}
	added := c.addedCode()
	maxBranches, maxTokens := a.roomFor(c, test)
	if a.language.CountBranches(added) > maxBranches || len(added) > maxTokens {
		return false
	}
	if a.language.HasErrorPath(added) && !slices.ContainsFunc(test, expectsError) {
		return false
	}
	if a.answersPartOfInput(c, test) {
		return false
	}
	foreign := textSet{}
	for _, t := range added {
		if audit.IsDistinctLiteral(t) && !containsLiteral(test, t) && !containsLiteral(a.before.Tokens, t) {
			foreign[t.Text] = true
		}
	}
	return len(foreign) <= maxForeignLiterals && a.isReachedByFailingTest(c.after)
}

// roomFor returns how much a declaration may gain. A stub has nothing but the failing test to
// ask for its code, so its room grows with the cases in that test: about one for two literals.
func (a *editAnalysis) roomFor(c change, test source.Tokens) (branches, tokens int) {
	if c.isAddition() || a.language.BodyKind(c.before) > source.Literal {
		return maxNeededBranches, maxNeededTokens
	}
	literals := 0
	for i := range test {
		if a.language.IsTestData(test, i) {
			literals++
		}
	}
	cases := max(1, literals/2)
	return min(cases, maxNeededBranches), min(cases*tokensPerCase, maxNeededTokens)
}

// specialCase returns a new condition that compares with the failing test's own data and gives a constant, or nil.
func (a *editAnalysis) specialCase(c change) source.Tokens {
	test := a.evidence().failingCode
	if len(test) == 0 {
		return nil
	}
	var before source.Tokens
	if !c.isAddition() {
		before = c.before.Body
	}
	return audit.SpecialCase(a.language, before, c.after.Body, test)
}

// answersPartOfInput reports whether a new guard knows a part of the test's text, such as its start,
// and gives one of the test's values. That may as well be a real rule, so it is no special case for sure.
func (a *editAnalysis) answersPartOfInput(c change, test source.Tokens) bool {
	added := c.addedCode()
	isNewPartOfTest := func(t source.Token) bool {
		if t.Kind != source.String || t.Text == "" {
			return false // every text has "" in it
		}
		return containsLiteral(test, t) && audit.HasSameLiteral(added, t)
	}
	isTestData := func(t source.Token) bool { return audit.IsDistinctLiteral(t) && audit.HasSameLiteral(test, t) }
	return slices.ContainsFunc(a.language.ConstantGuards(c.after.Body), func(guard source.Guard) bool {
		return slices.ContainsFunc(guard.Condition, isNewPartOfTest) && slices.ContainsFunc(guard.Constant, isTestData)
	})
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
