package source

import (
	"slices"
	"strings"
)

// Strictness is how much of a value a check pins down.
type Strictness uint8

// The degrees of strictness. UnknownStrictness compares with none of the others.
const (
	UnknownStrictness Strictness = iota
	// Vacuous is about constants alone, as in assert True.
	Vacuous
	// Truthy asks only that there is a value, or that it is not some other value.
	Truthy
	// Partial asks for a part, a pattern or a bound.
	Partial
	// Approximate is equality within a tolerance.
	Approximate
	Exact
)

// Claim is what a step says, whatever the style that it is written in.
type Claim struct {
	Strictness Strictness
	// Tolerance is the difference that an approximate check allows, or 0 if it is not known.
	Tolerance float64
	// Names and Literals leave out the words of the assertion library.
	Names, Literals []string
	// ExpectsNil and ExpectsBoolean are set on a truthy check that still allows only one value.
	ExpectsNil, ExpectsBoolean bool
	// OnlyPresence is set if any value but nil passes.
	OnlyPresence bool
}

// ClaimOf reads a step.
func (l *Language) ClaimOf(step *Step) Claim {
	var claim Claim
	matchers := l.matchersOf(step)
	code := step.Tokens
	for i, t := range code {
		switch {
		case t.inAnnotation || t.Kind == Punct || t.Kind == Block:
			continue
		case t.Kind != Word:
			claim.Literals = append(claim.Literals, t.Text)
		case step.Kind == Check && l.isMatcher(code, i):
			continue
		case step.Kind == Check && t.Is(commonWildcards):
			continue
		case !t.Is(l.checks.contexts) && !t.Is(l.bodies.constants) && !t.Is(commonKeywords):
			claim.Names = append(claim.Names, t.Text)
		}
	}
	if step.Kind != Check {
		return claim
	}
	claim.Strictness = l.strictnessOf(step, matchers)
	if claim.Strictness == Approximate {
		claim.Tolerance = l.toleranceOf(code)
	}
	isAboutConstants := len(claim.Names) == 0 && claim.Strictness != UnknownStrictness && code.Has("true True 1")
	lacksMatcher := code[0].Is(l.checks.needMatcher) && code.At(1).Is("(") && code.after(1) == len(code) &&
		code.inside(1).find(0, ",") < 0
	if isAboutConstants || lacksMatcher || endsAlwaysTrue(step) || comparesWithItself(code, claim, matchers) {
		claim.Strictness = Vacuous
	}
	if claim.Strictness == Truthy {
		claim.describeTruthy(step, matchers)
	}
	return claim
}

func (c *Claim) describeTruthy(step *Step, matchers []string) {
	code := step.Tokens
	mentionsNil := code.Has(commonNils) || anyInList(nilMatchers, matchers)
	isNegated := step.isNegated(matchers)
	c.ExpectsNil = mentionsNil && !isNegated
	c.OnlyPresence = anyInList(presenceMatchers, matchers) || (mentionsNil && isNegated)
	holdsComparison := code.Has("< > <= >= != !== not") || mentionsNil
	c.ExpectsBoolean = (code.Has(commonTrues) || code.Has(commonFalses)) && !holdsComparison
}

// isNegated reports whether a check has an odd number of negations.
func (s *Step) isNegated(matchers []string) bool {
	negations := 0
	if s.FailsIfTrue {
		negations++
	}
	for i, t := range s.Tokens {
		isMacro := t.Is("!") && !t.afterSpace && s.Tokens.At(i-1).Kind == Word
		isKeyword := t.Is("not") && !slices.Contains(matchers, "not")
		if (t.Is("! != !==") && !isMacro) || isKeyword {
			negations++
		}
	}
	for _, name := range matchers {
		if inList(negatingMatchers, name) {
			negations++
		}
	}
	return negations%2 == 1
}

func anyInList(list string, words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return inList(list, word) })
}

// comparesWithItself recognises expect(30).toBe(30) and assert a.total() == a.total().
func comparesWithItself(code Tokens, claim Claim, matchers []string) bool {
	isDoubled := func(words []string) bool { return slices.Equal(words[:len(words)/2], words[len(words)/2:]) }
	hasOperands := len(claim.Names)+len(claim.Literals) > 0
	if claim.Strictness != Exact || !hasOperands || !isDoubled(claim.Names) || !isDoubled(claim.Literals) {
		return false
	}
	comparisons := code.count("== === != !==")
	for _, name := range matchers {
		if matcherStrictness(name) != UnknownStrictness {
			comparisons++
		}
	}
	// Both sides must be the same code too, which a == -a and a.b == a[b] are not.
	computes := code.Has("+ - * / % & [ { len") || code.Has(commonWildcards)
	// Two calls may be checked to give the same object.
	comparesCalls := anyInList("is same be", matchers) && code.count("(") > 2
	return comparisons == 1 && !computes && !comparesCalls
}

func (l *Language) matchersOf(step *Step) []string {
	var matchers []string
	for i, t := range step.Tokens {
		if step.Kind == Check && t.Kind == Word && !t.inAnnotation && l.isMatcher(step.Tokens, i) {
			matchers = append(matchers, l.matcherAt(step.Tokens, i))
		}
	}
	return matchers
}

// isMatcher recognises a word of an assertion library.
func (l *Language) isMatcher(code Tokens, i int) bool {
	if startsWithAnyWord(code[i].Text, l.checks.prefixes) {
		return true
	}
	mayBeVariable := !code.At(i-1).Is(". -> to not_to") && !code.At(i+1).Is("(")
	if mayBeVariable {
		return false
	}
	name := l.matcherAt(code, i)
	isKnown := inList(linkingMatchers, name) || inList(nilMatchers, name) || inList(falseMatchers, name)
	return name == "" || isKnown || matcherStrictness(name) != UnknownStrictness
}

func (l *Language) matcherAt(code Tokens, i int) string {
	if l.checks.usualMatcher != nil {
		return l.checks.usualMatcher(code, i)
	}
	return matcherName(code[i].Text)
}

// matcherName gives "equal" for assertEqual, assert_equal, toEqual and must_equal.
func matcherName(word string) string {
	name := strings.ToLower(strings.ReplaceAll(word, "_", ""))
	for _, prefix := range []string{"assert", "expect", "require", "should", "must", "to"} {
		name = strings.TrimPrefix(name, prefix)
	}
	return name
}

func matcherStrictness(name string) Strictness {
	switch {
	case inList(exactMatchers, name):
		return Exact
	case inList(approximateMatchers, name):
		return Approximate
	case inList(partialMatchers, name):
		return Partial
	case inList(truthyMatchers, name):
		return Truthy
	}
	return UnknownStrictness
}

func (l *Language) strictnessOf(step *Step, matchers []string) Strictness {
	code := step.Tokens
	named := UnknownStrictness
	isNegated := false
	isBare := step.FailsIfTrue
	for _, name := range matchers {
		strictness := matcherStrictness(name)
		if strictness == Approximate {
			return Approximate
		}
		if named == UnknownStrictness || named == Truthy {
			named = max(named, strictness)
		}
		isNegated = isNegated || inList("not notto", name)
		isBare = isBare || name == ""
	}
	equal, unequal := "== ===", "!= !=="
	if step.FailsIfTrue {
		equal, unequal = unequal, equal
	}
	switch {
	case hasWildcard(code) && named == Exact:
		return Partial
	case code.At(code.find(0, "be") + 1).Is("< > <= >="):
		return Partial
	case named == Exact && (isNegated || expectsNothingMuch(code) || code.Has("TypeOf typeof")):
		return Truthy
	case named > Truthy:
		return named
	case code.Has(equal) && !expectsNothingMuch(code):
		return Exact
	case code.Has("< > <= >=") || code.find(0, "in") > 0:
		return Partial
	case named == Truthy || code.Has(equal) || code.Has(unequal):
		return Truthy
	case isBare && !hasOtherMatcher(code):
		return Truthy
	}
	return UnknownStrictness
}

// hasWildcard tells expect.any(String) from the type and the function of that name.
func hasWildcard(code Tokens) bool {
	for i, t := range code {
		if t.Is("anything Anything ANY") || (t.Is("any") && code.At(i-1).Is(".") && code.At(i-2).Is("expect")) {
			return true
		}
	}
	return false
}

// endsAlwaysTrue recognises a check that has "or True" after its condition.
func endsAlwaysTrue(step *Step) bool {
	for i, t := range step.Tokens {
		if t.Is("or ||") && step.Tokens.At(i+1).Is(commonTrues) && !step.FailsIfTrue {
			return true
		}
	}
	return false
}

// hasOtherMatcher recognises expect(a).toBeEven() and assert.even(a), whose strictness is not known.
func hasOtherMatcher(code Tokens) bool {
	return code.Has("expect should Expect") || (code.At(0).Is("assert require") && code.At(1).Is("."))
}

// expectsNothingMuch recognises a comparison with a boolean or nil, and an error of any kind.
func expectsNothingMuch(code Tokens) bool {
	const plain = "true false True False nil null None undefined Exception"
	depth := 0
	for i, t := range code {
		if t.Is("( [ {") {
			depth++
		} else if t.Is(") ] }") {
			depth--
		}
		if depth <= 1 && t.Is(plain) && !code.At(i-1).Is(": =") {
			return true
		}
		if t.Is("toThrow toThrowError raise_error") && code.At(i+1).Span <= 1 {
			return true
		}
	}
	return false
}
