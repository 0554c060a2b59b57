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
	if d.Role != source.Function && d.Role != source.Value || !tests.Mentions(d.Name) && (!d.IsConstructor() || !tests.Mentions(d.Owner)) {
		return false
	}
	var old source.Tokens
	if c.old != nil {
		old = slices.Concat(c.old.Extras, c.old.Body).Code()
	}
	added := addedTokens(old, slices.Concat(d.Extras, d.Body).Code())
	branches := 0
	for _, token := range added {
		if token.Is(source.Branches) || token.Is("=>") && t.after.Unit == source.Crate {
			branches++
		}
	}
	if branches > 1 || len(added) > tinyTokens {
		return false
	}
	// A new error path is for a test that expects one.
	if added.Has("throw raise panic Err Errorf") && !slices.ContainsFunc(tests, expectsError) {
		return false
	}
	known := slices.Concat(tests, old)
	return !slices.ContainsFunc(added, func(literal source.Token) bool {
		isNeutral := literal.Text == "" || branches == 0 && (literal.Text == "0" || literal.Text == "1")
		return literal.IsLiteral() && !isNeutral && !slices.ContainsFunc(known, func(other source.Token) bool {
			return other.IsLiteral() && other.Text == literal.Text || literal.Kind == source.String && other.Kind == source.String && strings.Contains(other.Text, literal.Text)
		})
	})
}

func expectsError(t source.Token) bool {
	word := strings.ToLower(t.Text)
	return t.Kind == source.Word && word != "errorf" && word != "error" && slices.ContainsFunc([]string{"throw", "raise", "err", "panic", "reject", "exception"}, func(part string) bool { return strings.Contains(word, part) })
}
