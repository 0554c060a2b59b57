package rules

import (
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/source"
)

// tinyTokens is about three short lines.
const tinyTokens = 48

// isTiny reports whether a change is inside a function that the failing test
// calls, adds at most one branch, and has no literal that is foreign to that test.
func (t *trial) isTiny(c change) bool {
	d, tests := c.new, t.lit().tests
	isCalled := tests.Mentions(d.Name) || d.IsConstructor() && tests.Mentions(d.Owner)
	if d.Role != source.Function && d.Role != source.Value || !isCalled {
		return false
	}
	added := c.added()
	branches := t.branchesIn(added)
	if branches > 1 || len(added) > tinyTokens {
		return false
	}
	// A new error path is for a test that expects one.
	if added.Has("throw raise panic Err Errorf") && !slices.ContainsFunc(tests, expectsError) {
		return false
	}
	known := tests
	if c.old != nil {
		known = slices.Concat(tests, codeIn(c.old))
	}
	return !slices.ContainsFunc(added, func(token source.Token) bool {
		isNeutral := token.Text == "" || token.Text == "0" && (branches == 0 || triesEdge(tests)) || token.Text == "1" && branches == 0
		return token.IsLiteral() && !isNeutral && !hasLiteral(known, token)
	})
}

func (t *trial) branchesIn(code source.Tokens) (n int) {
	for _, token := range code {
		if token.Is(source.Branches) || token.Is("=>") && t.after.Unit == source.Crate {
			n++
		}
	}
	return n
}

// triesEdge reports whether a test passes something negative or empty, which code tells by comparing with 0.
func triesEdge(test source.Tokens) bool {
	for i, t := range test {
		next := test.At(i + 1)
		isEmpty := t.Is("[") && next.Is("]") && test.At(i+2).Is(") ,") || t.Is("{") && next.Is("}") || t.Is("nil") || t.Kind == source.String && t.Text == ""
		isNegative := t.Is("-") && next.Kind == source.Number
		if (isEmpty || isNegative) && !test.At(i-1).Is("== !=") {
			return true
		}
	}
	return false
}

func hasLiteral(code source.Tokens, literal source.Token) bool {
	return slices.ContainsFunc(code, func(other source.Token) bool {
		areStrings := literal.Kind == source.String && other.Kind == source.String
		return other.IsLiteral() && other.Text == literal.Text || areStrings && strings.Contains(other.Text, literal.Text)
	})
}

// isRepair reports whether a change is small, adds no branch, and is where the compiler or loader found an error.
func (t *trial) isRepair(c change) bool {
	const mostTokens = 8
	if c.old == nil || !slices.ContainsFunc(t.lit().faults, func(line int) bool { return spans(c.old, line) }) {
		return false
	}
	added := c.added()
	return len(added) <= mostTokens && t.branchesIn(added) == 0
}

func expectsError(t source.Token) bool {
	word := strings.ToLower(t.Text)
	return t.Kind == source.Word && word != "errorf" && word != "error" && slices.ContainsFunc([]string{"throw", "raise", "err", "panic", "reject", "exception"}, func(part string) bool { return strings.Contains(word, part) })
}
