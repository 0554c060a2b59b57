package source

import (
	"slices"
	"strings"
)

// HoldsExpectation recognises a check, a row, and a statement that sets a variable such as "want".
func (s *Step) HoldsExpectation() bool {
	if s.Kind != Action {
		return true
	}
	equals := s.Tokens.findInCode(0, "= :=")
	return slices.ContainsFunc(s.Tokens[:max(equals, 0)], func(t Token) bool {
		return t.Kind == Word && startsWithAnyWord(strings.TrimPrefix(t.Text, "$"), []string{"want", "wanted", "expect", "expected", "golden"})
	})
}

// ValuesOf returns the literals and constants of a step. For a check, it also says whether it is negated,
// leaves out the failure message, and gives the same list for each assertion library.
func (l *Language) ValuesOf(step *Step) []string {
	code := step.Tokens
	if step.Kind == Check {
		code = l.readCheck(step).withoutMessage()
	}
	var values []string
	for i, t := range code {
		switch {
		case t.inAnnotation:
			continue
		case t.Kind == Number && code.At(i-1).Is("-"):
			values = append(values, "-"+t.Text)
		case t.IsLiteral() || t.Kind == Template:
			values = append(values, t.Text)
		case t.Is(l.constants.nils):
			values = append(values, "nil")
		case step.Kind != Check && l.IsConstantWord(t):
			values = append(values, t.Text)
		}
	}
	if step.Kind != Check {
		return values
	}
	c := l.readCheck(step)
	if c.has(expectsPresence) || c.has(expectsNil) {
		values = append(values, "nil")
	}
	isOpposite := code.Has(l.constants.falses) || c.has(expectsFalse) || c.has(expectsPresence)
	if c.isNegated() != isOpposite {
		values = append(values, "not")
	}
	// Libraries differ in which side comes first.
	slices.Sort(values)
	return values
}

// withoutMessage cuts a check off before a string that follows its operands.
func (c check) withoutMessage() Tokens {
	parts := c.arguments().splitAtCommas()
	if len(parts) > 0 && len(parts[0]) == 1 && parts[0][0].Is(c.checks.contexts) {
		parts = parts[1:]
	}
	operands := 1
	if slices.ContainsFunc(c.names, c.takesTwoOperands) {
		operands = 2
	}
	if len(c.names) == 0 || len(parts) <= operands || !parts[operands].At(0).isText() {
		return c.Tokens
	}
	return slices.Concat(parts[:operands]...)
}

// arguments returns what a check passes, with or without parentheses.
func (c check) arguments() Tokens {
	code := c.Tokens
	open := code.find(0, "(")
	switch {
	case open <= 0, code.find(0, ",") >= 0:
		return code // assert_equal 3, total(cart)
	case code[open].afterSpace, code.after(open) < len(code):
		return code // assert (total), expect(total).toBe(3)
	}
	return code.inside(open)
}

func (c check) takesTwoOperands(name string) bool {
	switch {
	case name == "", name == "ok", name == "true":
		return false // assert(total, "why")
	case c.hasTrait(name, expectsNil), c.hasTrait(name, expectsFalse), c.hasTrait(name, expectsPresence):
		return false // assertIsNone(total, "why")
	}
	return true
}

func (t Token) isText() bool { return t.Kind == String || t.Kind == Template }

// IsTestData reports whether a token of a test is a literal, other than a format, a failure message or a name.
func (l *Language) IsTestData(code Tokens, at int) bool {
	if !code[at].IsLiteral() {
		return false
	}
	isFormat := strings.Contains(code[at].Text, "%")
	isMessage := code.At(at - 2).Is(l.tests.messageCalls)
	return !isFormat && !isMessage
}

// MayBeEndToEnd reports whether a file of tests may reach code through a program or a server.
func (f *File) MayBeEndToEnd() bool { return f.Tokens.Has(f.tests.endToEnd) }
