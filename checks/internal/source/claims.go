package source

import (
	"slices"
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
	for i, t := range step.Tokens {
		switch {
		case t.inAnnotation || t.Kind == Punct || t.Kind == Block:
			continue
		case t.Kind != Word:
			claim.Literals = append(claim.Literals, t.Text)
		case t.Is(l.checks.contexts), t.Is(l.checks.keywords), l.IsConstantWord(t):
			continue
		case step.Kind != Check || !l.isLibraryWord(step.Tokens, i):
			claim.Names = append(claim.Names, t.Text)
		}
	}
	if step.Kind != Check {
		return claim
	}
	c := l.readCheck(step)
	claim.Strictness = c.strictness()
	if claim.Strictness == Approximate {
		claim.Tolerance = l.toleranceOf(step.Tokens)
	}
	if c.cannotFail(claim) {
		claim.Strictness = Vacuous
	}
	if claim.Strictness == Truthy {
		c.describeTruthy(&claim)
	}
	return claim
}

// check is a step that checks, with the names of its matchers in order.
type check struct {
	*Language
	*Step
	names []string
}

func (l *Language) readCheck(step *Step) check {
	c := check{Language: l, Step: step}
	for i, t := range step.Tokens {
		if t.Kind == Word && !t.inAnnotation && l.isMatcher(step.Tokens, i) {
			c.names = append(c.names, l.matcherAt(step.Tokens, i))
		}
	}
	return c
}

// count returns how many of the check's matchers have a trait.
func (c check) count(trait matcherTrait) int {
	count := 0
	for _, name := range c.names {
		if c.hasTrait(name, trait) {
			count++
		}
	}
	return count
}

func (c check) has(trait matcherTrait) bool { return c.count(trait) > 0 }

func (c check) describeTruthy(claim *Claim) {
	code := c.Tokens
	mentionsNil := code.Has(c.constants.nils) || c.has(expectsNil)
	claim.ExpectsNil = mentionsNil && !c.isNegated()
	claim.OnlyPresence = c.has(expectsPresence) || (mentionsNil && c.isNegated())
	holdsComparison := code.Has("< > <= >= != !==") || code.Has(c.statements.not) || slices.Contains(c.names, "not")
	hasBoolean := code.Has(c.constants.trues) || code.Has(c.constants.falses) || code.Has(c.matchers.booleans)
	claim.ExpectsBoolean = hasBoolean && !holdsComparison && !mentionsNil
}

// isNegated reports whether a check has an odd number of negations.
func (c check) isNegated() bool {
	negations := c.count(negates)
	if c.FailsIfTrue {
		negations++
	}
	for i, t := range c.Tokens {
		isMacro := t.Is("!") && !t.afterSpace && c.Tokens.At(i-1).Kind == Word
		isKeyword := t.Is(c.statements.not) && !c.isMatcher(c.Tokens, i)
		if (t.Is("! != !==") && !isMacro) || isKeyword {
			negations++
		}
	}
	return negations%2 == 1
}

// expectsFalse recognises assertFalse(a) and a == False, but not a false among the arguments of a call.
func (r *operandReader) expectsFalse() bool {
	isFalse := func(operand Tokens) bool { return len(operand) == 1 && operand[0].Is(r.constants.falses) }
	return r.has(expectsFalse) || slices.ContainsFunc(r.operands, isFalse)
}

// cannotFail recognises the checks that pass whatever the code does.
func (c check) cannotFail(claim Claim) bool {
	code := c.Tokens
	switch {
	case len(claim.Names) == 0 && claim.Strictness != UnknownStrictness && code.Has(c.constants.trues):
		return true // assert True
	case code[0].Is(c.matchers.needMatcher) && code.after(1) == len(code):
		return len(code.inside(1).splitAtCommas()) == 1 // expect(total), but not expect(total, 3)
	case c.endsAlwaysTrue():
		return true // assert total == 3 or True
	}
	return claim.Strictness == Exact && c.comparesWithItself(claim)
}

func (c check) endsAlwaysTrue() bool {
	for i, t := range c.Tokens {
		if t.Is(c.statements.or) && c.Tokens.At(i+1).Is(c.constants.trues) {
			return !c.FailsIfTrue
		}
	}
	return false
}

// comparesWithItself recognises expect(30).toBe(30) and assert a.total() == a.total().
func (c check) comparesWithItself(claim Claim) bool {
	isDoubled := func(words []string) bool { return slices.Equal(words[:len(words)/2], words[len(words)/2:]) }
	code := c.Tokens
	switch {
	case len(claim.Names)+len(claim.Literals) == 0:
		return false // assert.Empty(t, nil)
	case !isDoubled(claim.Names), !isDoubled(claim.Literals):
		return false // assert a == b
	case code.Has("+ - * / % & [ {"), code.Has(c.matchers.broadWords):
		return false // assert a == -a
	case c.has(comparesIdentity) && code.count("(") > 2:
		return false // assertIs(load(), load())
	}
	if operands := c.readOperands().operands; len(operands) == 2 && operands[0].Key() != operands[1].Key() {
		return false // expect(ctx.ai).toBe(ai)
	}
	comparisons := code.count("== === != !==")
	for _, name := range c.names {
		if c.strictnessOfMatcher(name) != UnknownStrictness {
			comparisons++
		}
	}
	return comparisons == 1 // not assert len(a) == a
}
