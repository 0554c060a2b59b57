package source

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// matcherTrait is something that a word of an assertion library says. A word may have several.
type matcherTrait int

const (
	exact matcherTrait = iota
	approximate
	partial
	truthy
	// links only makes a chain read well.
	links
	negates
	expectsNil
	expectsFalse
	expectsPresence
	comparesIdentity
	expectsError
	traitCount
)

// matcherNames lists the matchers with each trait, in the form that matcherName gives.
type matcherNames [traitCount]string

// usualMatchers are plain English, and mean the same in every library.
var usualMatchers = matcherNames{
	exact:       "equal equals eq same is be len count empty exactly",
	approximate: "abs closeto",
	partial: "contains contain include includes in match matches regexp regex startswith endswith subset " +
		"greater greaterequal greaterorequal less lessequal lessorequal greaterthan lessthan",
	truthy:           "ok true truthy exist exists notnil notnull notempty notequal notequals notsame ne error called instanceof",
	links:            "not that",
	negates:          "not ne notequal notequals notsame notin isnot notcontains notempty",
	expectsNil:       "nil null",
	expectsFalse:     "false falsy",
	expectsPresence:  "exist exists notnil notnull",
	comparesIdentity: "is same be",
	expectsError:     "raises raisesregex raiseerror throw throws throwerror rejects",
}

// matcherSyntax says how much the checks of a language's assertion libraries ask for.
type matcherSyntax struct {
	// names are besides the usual ones.
	names matcherNames
	// translate gives the name of the matcher at a token, in the place of matcherName.
	translate func(l *Language, code Tokens, at int) string
	// before are the words that a matcher follows with no dot.
	before string
	// subjects take the value that a later matcher is about. needMatcher are those that check nothing without one.
	subjects, needMatcher string
	// libraries have matchers as their members.
	libraries string
	// booleans are the matchers that take nothing but a boolean.
	booleans string
	// wildcards stand for any value, and anyError for any error. broadWords may stand for any value of some type.
	wildcards, anyError, broadWords string
	// loosen returns less than Exact for a check that asks for less than its exact matcher suggests.
	loosen func(code Tokens) Strictness
	// typeQueries give the type of a value.
	typeQueries string
	// limitComesFirst is set if assertLessThan(a, b) asks that b is less than a.
	limitComesFirst bool
	// takeTolerance are the matchers whose last argument is the difference that they allow.
	takeTolerance string
	// tolerance returns the difference that a token allows in any other way, or 0.
	tolerance func(code Tokens, at int) float64
}

func (l *Language) hasTrait(name string, trait matcherTrait) bool {
	return inList(usualMatchers[trait], name) || inList(l.matchers.names[trait], name)
}

func (l *Language) strictnessOfMatcher(name string) Strictness {
	switch {
	case l.hasTrait(name, exact):
		return Exact
	case l.hasTrait(name, approximate):
		return Approximate
	case l.hasTrait(name, partial):
		return Partial
	case l.hasTrait(name, truthy):
		return Truthy
	}
	return UnknownStrictness
}

func (l *Language) isLibraryWord(code Tokens, i int) bool {
	return code[i].Is(l.matchers.wildcards) || code[i].Is(l.matchers.broadWords) || l.isMatcher(code, i)
}

func (l *Language) isMatcher(code Tokens, i int) bool {
	if startsWithAnyWord(code[i].Text, l.checks.prefixes) {
		// In expect(shouldRetry(a)), the second belongs to the code under test.
		isOperand := code.At(i-1).Is("( ,") || slices.Contains(l.checks.prefixes, code.At(i-1).Text)
		return !isOperand || matcherName(code[i].Text) == ""
	}
	mayBeVariable := !code.IsMember(i) && !code.At(i-1).Is(l.matchers.before) && !code.At(i+1).Is("(")
	if mayBeVariable {
		return false
	}
	name := l.matcherAt(code, i)
	for _, trait := range []matcherTrait{exact, approximate, partial, truthy, links, expectsNil, expectsFalse} {
		if l.hasTrait(name, trait) {
			return true
		}
	}
	return name == ""
}

func (l *Language) matcherAt(code Tokens, i int) string {
	if l.matchers.translate != nil {
		return l.matchers.translate(l, code, i)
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

// toleranceOf returns the difference that an approximate check allows, or 0. A later word refines an earlier one.
func (l *Language) toleranceOf(code Tokens) float64 {
	tolerance := 0.0
	for i, t := range code {
		arguments := code.inside(i + 1).splitAtCommas()
		switch {
		case t.Is("< > <= >="):
			tolerance = numberAt(code[i+1:]) // abs(a - b) < 0.01
		case len(arguments) > 0 && inList(l.matchers.takeTolerance, l.matcherAt(code, i)):
			return numberAt(arguments[len(arguments)-1])
		case l.matchers.tolerance != nil:
			tolerance = cmp.Or(l.matchers.tolerance(code, i), tolerance)
		}
	}
	return tolerance
}

// numberAt reads the number that starts some code, or gives 0. The scanner splits 1e-9 at its sign.
func numberAt(code Tokens) float64 {
	text := code.At(0).Text
	if strings.HasSuffix(strings.ToLower(text), "e") {
		text += code.At(1).Text + code.At(2).Text
	}
	number, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return 0
	}
	return number
}
