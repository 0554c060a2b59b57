package source

import (
	"slices"
	"strings"
)

// This file takes a check apart into the values that it compares, whatever its assertion library.

// Limit is the part that an operand plays in a comparison by size.
type Limit int

// The limits. Raising a Ceiling lets more pass, and raising a Floor less.
const (
	Floor   Limit = -1
	Ceiling Limit = 1
)

// operandReader collects the operands of one check.
type operandReader struct {
	check
	operands []Tokens
	// limits has the limits by the index of their operand.
	limits map[int]Limit
	// isStrict is set if a value that equals its limit fails.
	isStrict bool
	// alternatives counts the further outcomes that pass, as b in "a or b".
	alternatives int
}

const comparisonSigns = "== === != !== < > <= >="

func (c check) readOperands() *operandReader {
	r := &operandReader{check: c, limits: map[int]Limit{}}
	r.read(c.Tokens)
	r.countListedAlternatives()
	return r
}

// read splits some code at its signs and matchers, and goes on inside the matchers' arguments.
func (r *operandReader) read(code Tokens) {
	if inner := code.withoutParentheses(); inner.find(0, ",") < 0 {
		code = inner
	}
	start := 0
	for i := 0; i < len(code); i = code.after(i) {
		t := code[i]
		switch {
		case r.separatesOperands(code, i):
			r.add(code[start:i])
			r.readSign(t)
			start = i + 1
		case r.isMatcherOfCheck(code, start, i):
			r.add(code[start:i])
			i = r.readMatcher(code, i)
			start = code.after(i)
		}
	}
	r.add(code[min(start, len(code)):])
}

func (r *operandReader) separatesOperands(code Tokens, i int) bool {
	t := code[i]
	if t.inAnnotation || code.IsMember(i) {
		return false
	}
	for _, signs := range []string{comparisonSigns, r.statements.and, r.statements.or, r.statements.not, r.bodies.equalityWords} {
		if t.Is(signs) {
			return true
		}
	}
	return false
}

// isMatcherOfCheck tells true in expect(a).to.be.true from error in reply.error. start is where the operand began.
func (r *operandReader) isMatcherOfCheck(code Tokens, start, i int) bool {
	if code[i].Kind != Word || code[i].inAnnotation || !r.isMatcher(code, i) {
		return false
	}
	if code.At(i + 1).Is("( !") {
		return true
	}
	followsMatcher := start > 0 && i <= start+1
	startsCheck := startsWithAnyWord(code[i].Text, r.checks.prefixes) && r.isUsedAsCheck(code, i)
	return followsMatcher || startsCheck
}

func (r *operandReader) readSign(sign Token) {
	either := r.statements.or
	if r.FailsIfTrue {
		either = r.statements.and
	}
	switch {
	case sign.Is(either):
		r.alternatives++
	case sign.Is("< <="):
		r.setLimits(Ceiling, sign.Is("<"))
	case sign.Is("> >="):
		r.setLimits(Floor, sign.Is(">"))
	}
}

// setLimits is given what the operand after a comparison is, were the check not negated.
func (r *operandReader) setLimits(next Limit, isStrict bool) {
	if r.isNegated() {
		next, isStrict = -next, !isStrict
	}
	index := max(1, len(r.operands))
	r.limits[index-1], r.limits[index] = -next, next
	r.isStrict = isStrict
}

// readMatcher reads a matcher's arguments, and returns the index of their bracket, or else of their last token.
func (r *operandReader) readMatcher(code Tokens, at int) int {
	name := r.matcherAt(code, at)
	next := Ceiling
	if r.matchers.limitComesFirst && len(r.operands) == 0 {
		next = Floor
	}
	switch {
	case containsAny(name, []string{"less", "below"}):
		r.setLimits(next, !strings.Contains(name, "equal"))
	case containsAny(name, []string{"greater", "above"}):
		r.setLimits(-next, !strings.Contains(name, "equal"))
	}
	open := at + 1
	if code.At(open).Is("!") && !code[open].afterSpace {
		open++
	}
	switch {
	case code.At(open).Is("(") && !code[open].afterSpace:
		r.readArguments(name, code.inside(open))
		return open
	case code.At(open).afterSpace && !code[open].Is(".") && !r.separatesOperands(code, open):
		r.readArguments(name, code[open:]) // assert_equal 3, total
		return len(code) - 1
	case code.At(open).Is(r.statements.not):
		r.readArguments(name, code[open:]) // assert not total, "why"
		return len(code) - 1
	}
	return at
}

// readArguments leaves out the test's context and the failure message.
func (r *operandReader) readArguments(matcher string, list Tokens) {
	arguments := list.splitAtCommas()
	if len(arguments) > 1 && len(arguments[0]) == 1 && arguments[0][0].Is(r.checks.contexts) {
		arguments = arguments[1:]
	}
	needed := 1
	if r.takesTwoOperands(matcher) {
		needed = 2
	}
	mayHaveMessage := len(r.operands) == 0 && len(arguments) > needed
	if mayHaveMessage && (needed == 1 || arguments[needed].At(0).isText()) {
		arguments = arguments[:needed]
	}
	for _, argument := range arguments {
		r.read(argument)
	}
}

// add leaves out what only leads to a matcher, as self does.
func (r *operandReader) add(code Tokens) {
	if code.At(0).Is(r.bodies.binders) && len(code) <= 3 {
		return // as in: with raises(Empty) as caught
	}
	for code.At(0).Is("! : . ?. ->") || code.At(0).Is(r.checks.keywords) {
		code = code[1:]
	}
	leadsOn := code.last().leadsTo != 0
	if leadsOn {
		code = code[:len(code)-1]
	}
	isLibrary := len(code) == 1 && (code[0].Is(r.checks.contexts) || code[0].Is(commonLibraryNames))
	inner := code.withoutParentheses()
	switch {
	case len(code) == 0, leadsOn && isLibrary:
	case len(inner) < len(code) && inner.find(0, comparisonSigns+" "+r.bodies.equalityWords) >= 0:
		r.read(inner)
	default:
		r.operands = append(r.operands, code)
	}
}

// countListedAlternatives reads the lists and patterns that a value has to be in.
func (r *operandReader) countListedAlternatives() {
	if len(r.operands) == 0 || r.isNegated() {
		return
	}
	hasMatcher := func(list string) bool {
		return slices.ContainsFunc(r.names, func(name string) bool { return inList(list, name) })
	}
	var list Tokens
	switch {
	case hasMatcher("match matches regex regexp raisesregex"):
		for _, t := range slices.Concat(r.operands...) {
			if t.isText() {
				r.alternatives += strings.Count(t.Text, "|") - strings.Count(t.Text, `\|`)
			}
		}
	case hasMatcher("contain contains include includes raises"):
		list = r.operands[0]
	case hasMatcher("in isinstance") || r.Tokens.Has(r.bodies.membership):
		list = r.operands[len(r.operands)-1]
	}
	if list.At(0).Is("( [ {") && list.after(0) == len(list) {
		r.alternatives += max(0, len(list.inside(0).splitAtCommas())-1)
	}
}
