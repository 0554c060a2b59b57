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
		return t.Kind == Word && startsWithAnyWord(strings.TrimPrefix(t.Text, "$"), commonExpectationPrefixes)
	})
}

// ValuesOf returns the literals and constants of a step. For a check, it also says whether it is negated,
// leaves out the failure message, and gives the same list for each assertion library.
func (l *Language) ValuesOf(step *Step) []string {
	code := step.Tokens
	if step.Kind == Check {
		code = l.withoutMessage(step)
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
		case t.Is(commonNils):
			values = append(values, "nil")
		case step.Kind != Check && t.Is(l.bodies.constants):
			values = append(values, t.Text)
		}
	}
	if step.Kind != Check {
		return values
	}
	matchers := l.matchersOf(step)
	expectsPresence := anyInList(presenceMatchers, matchers)
	if expectsPresence || anyInList(nilMatchers, matchers) {
		values = append(values, "nil")
	}
	expectsFalse := code.Has(commonFalses) || anyInList(falseMatchers, matchers)
	if step.isNegated(matchers) != (expectsFalse || expectsPresence) {
		values = append(values, "not")
	}
	// Libraries differ in which side comes first.
	slices.Sort(values)
	return values
}

// withoutMessage cuts a check off before a string that follows its operands.
func (l *Language) withoutMessage(step *Step) Tokens {
	code := step.Tokens
	arguments := code
	open := code.find(0, "(")
	if open > 0 && code.after(open) == len(code) && !code[open].afterSpace && code.find(0, ",") < 0 {
		arguments = code.inside(open)
	}
	parts := arguments.splitAtCommas()
	if len(parts) > 0 && len(parts[0]) == 1 && parts[0][0].Is(l.checks.contexts) {
		parts = parts[1:]
	}
	operands := 2
	matchers := l.matchersOf(step)
	if len(matchers) == 0 {
		return code
	}
	if !slices.ContainsFunc(matchers, takesTwoOperands) {
		operands = 1
	}
	if len(parts) <= operands || !parts[operands].At(0).isText() {
		return code
	}
	return slices.Concat(parts[:operands]...)
}

func takesTwoOperands(matcher string) bool {
	takesOne := matcher == "" || inList("ok true", matcher) || inList(nilMatchers, matcher) ||
		inList(falseMatchers, matcher) || inList(presenceMatchers, matcher)
	return !takesOne
}

func (t Token) isText() bool { return t.Kind == String || t.Kind == Template }

// TakesWholeValue reports whether a step uses a variable itself, and not one of its members.
func (s *Step) TakesWholeValue(name string) bool {
	for i, t := range s.Tokens {
		if t.Kind == Word && t.Text == name && !s.Tokens.At(i-1).Is(". ->") && s.Tokens.At(i+1).Is(", ) == != ===") {
			return true
		}
	}
	return false
}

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
