package source

import "slices"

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

// strictness reads a check's matchers first, and then its signs.
func (c check) strictness() Strictness {
	named := c.namedStrictness()
	switch {
	case named == Exact && c.boundsSize():
		return Partial // assert len(items) >= 1
	case named == Exact:
		return c.strictnessOfEquality()
	case named > Truthy:
		return named
	}
	code := c.Tokens
	equal, unequal := "== ===", "!= !=="
	not := code.find(0, "! "+c.statements.not)
	isTurnedRound := not >= 0 && code[not].afterSpace && code.At(not+1).Is("(")
	if c.FailsIfTrue != isTurnedRound {
		equal, unequal = unequal, equal
	}
	switch {
	case code.Has(equal) && !c.expectsNothingMuch():
		return Exact // assert total == 3
	case code.Has("< > <= >=") || code.find(0, c.bodies.membership) > 0:
		return Partial // assert total > 0, assert item in cart
	case named == Truthy || code.Has(equal) || code.Has(unequal):
		return Truthy // assertTrue(total), assert total == None, assert total != 0
	case code.Has(c.matchers.subjects), code[0].Is(c.matchers.libraries) && code.IsMember(2):
		return UnknownStrictness // expect(total).toBeEven(), assert.even(total)
	case c.FailsIfTrue || slices.Contains(c.names, ""):
		return Truthy // if !ok { t.Fail() }, assert total
	}
	return UnknownStrictness // assertEven(total)
}

// boundsSize recognises a check whose only exact words take a size, which it then compares with a limit, or wants unlike a number.
func (c check) boundsSize() bool {
	isEquality := func(name string) bool { return c.hasTrait(name, exact) && !inList("len count", name) }
	isLimit := func(t Token) bool { return t.Is("< > <= >=") && !t.inAnnotation }
	if slices.ContainsFunc(c.names, isEquality) {
		return false
	}
	equal, unequal := "== ===", "!= !=="
	if slices.ContainsFunc(c.Tokens, isLimit) && !c.Tokens.Has(equal) {
		return true
	}
	if c.FailsIfTrue {
		equal, unequal = unequal, equal
	}
	return c.Tokens.Has(unequal) && !c.Tokens.Has(equal)
}

// namedStrictness is that of the first matcher that asks for more than a value, unless one has a tolerance.
func (c check) namedStrictness() Strictness {
	named := UnknownStrictness
	for _, name := range c.names {
		strictness := c.strictnessOfMatcher(name)
		if strictness == Approximate {
			return Approximate
		}
		if named <= Truthy {
			named = max(named, strictness)
		}
	}
	return named
}

// strictnessOfEquality is for a check whose matcher compares exactly, which its operands can undo.
func (c check) strictnessOfEquality() Strictness {
	special := Exact
	if c.matchers.loosen != nil {
		special = c.matchers.loosen(c.Tokens)
	}
	switch {
	case c.Tokens.Has(c.matchers.wildcards):
		return Partial // assert.Equal(t, mock.Anything, total)
	case special != Exact:
		return special
	case slices.Contains(c.names, "not"), slices.Contains(c.names, "notto"):
		return Truthy // expect(total).not.toBe(0)
	case c.expectsNothingMuch():
		return Truthy // assertEqual(total, None)
	}
	return Exact
}

// expectsNothingMuch recognises a comparison with a boolean or nil, and an error of any kind.
func (c check) expectsNothingMuch() bool {
	depth := 0
	for i, t := range c.Tokens {
		if t.Is("( [ {") {
			depth++
		} else if t.Is(") ] }") {
			depth--
		}
		isOperand := depth <= 1 && !c.Tokens.At(i-1).Is(": =")
		if isOperand && (c.IsConstantWord(t) || t.Is(c.matchers.anyError)) {
			return true
		}
	}
	return false
}
