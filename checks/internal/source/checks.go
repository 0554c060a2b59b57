package source

import (
	"math"
	"strconv"
	"strings"
)

// checkSyntax says how tests check, and how they are skipped.
type checkSyntax struct {
	// outline, if set, is a quicker way than the language's own to find a file's functions.
	outline func(f *File, text string) error
	// inlineMarkers show that a production file may hold tests.
	inlineMarkers []string
	// suites are the calls that group tests.
	suites string
	// setUps are the functions that run before each test of their suite.
	setUps string
	// setUpMarks make such a function of any name.
	setUpMarks string
	// tableMarkers come with a list of rows, besides those of testSyntax.
	tableMarkers string

	// These marks are in a test's attributes, its options or the call that declares it.
	skipMarks, conditionalSkipMarks, failMarks, focusMarks string
	// conditionalAttribute applies another attribute only sometimes.
	conditionalAttribute string
	// marksInArguments are the attributes whose arguments may be marks.
	marksInArguments string
	// markVariables hold the marks of a file or a class.
	markVariables string
	// skipCalls skip the test that calls them. conditionalSkipCalls may do so.
	skipCalls, conditionalSkipCalls string
	// alwaysSkips recognises a conditional skip whose condition is a constant.
	alwaysSkips func(code Tokens, name int) bool
	// contexts are the objects whose methods skip or fail a test.
	contexts string

	// prefixes start the name of a check, as assert starts assertEqual and assert_equal.
	prefixes []string
	// methods check something when a statement calls them on any object, as in t.equal(…).
	methods string
	// contextPrefixes start the name of a function that checks if it is given the test's context.
	contextPrefixes []string
	// usualMatcher translates the word of an assertion library into one of the common matchers.
	usualMatcher func(code Tokens, at int) string
	// failures fail a test at once.
	failures string
	// errorNames are the usual names of a variable that holds an error.
	errorNames string

	// exits leave a body.
	exits string
	// trailingConditions may follow the statement that they guard.
	trailingConditions string
	// handlerInBody begins a handler in the same block as the code that it guards.
	handlerInBody string
	// failureTypes are the types that catch a failed check. If it is empty, every handler does.
	failureTypes string
	// suppressors swallow the errors of the block after them.
	suppressors string
}

// skipOf says whether a statement skips its test.
func (l *Language) skipOf(code Tokens) Skip {
	syntax := &l.checks
	name := l.contextCall(code)
	switch {
	case name < 0:
		return NotSkipped
	case syntax.alwaysSkips != nil && syntax.alwaysSkips(code, name):
		return AlwaysSkipped
	case code[name].Is(syntax.conditionalSkipCalls):
		return SometimesSkipped
	case !code[name].Is(syntax.skipCalls):
		return NotSkipped
	case code.At(name-2).Is("test") && code.At(name+2).Kind == Word && !code.At(name+2).Is("true"):
		// test.skip(condition, "reason")
		return SometimesSkipped
	}
	return AlwaysSkipped
}

func (l *Language) reportsFailure(code Tokens) bool {
	name := l.contextCall(code)
	return name >= 0 && code[name].Is(l.checks.failures)
}

// contextCall returns the index of the name that a statement calls on its own or on the test's context, or -1.
func (l *Language) contextCall(code Tokens) int {
	i := 0
	if code[0].Is("return raise await") {
		i++
	}
	receiver := -1
	for code.At(i).Kind == Word {
		next := i + 1
		if code.At(next).Is("(") && code.At(next).Span == 1 && code.At(next+2).Is(".") {
			next += 2
		}
		if !code.At(next).Is(". -> ::") {
			break
		}
		receiver = i
		i = next + 1
	}
	isOnContext := receiver < 0 || code[receiver].Is(l.checks.contexts)
	next := code.At(i + 1)
	isCall := next.Kind != Punct || next.Text == "" || next.Is("( !")
	if code.At(i).Kind != Word || !isOnContext || !isCall {
		return -1
	}
	return i
}

func (l *Language) isCheck(code Tokens) bool {
	if code.At(0).Is(l.declarations.functions) {
		return false
	}
	if l.hasCheckWord(code) {
		return true
	}
	name := code.calledName()
	if name == "" {
		return false
	}
	open := code.find(0, "(")
	if code.At(open-2).Is(".") && inList(l.checks.methods, name) && !code.At(open-3).Is("console log logger http") {
		return true
	}
	return code.At(open+1).Is(l.checks.contexts) && startsWithAnyWord(name, l.checks.contextPrefixes)
}

func (l *Language) hasCheckWord(code Tokens) bool {
	for i := range code {
		if code[i].Kind != Word || !startsWithAnyWord(code[i].Text, l.checks.prefixes) {
			continue
		}
		next := code.At(i + 1)
		isCalled := next.Is("( !")
		isLibrary := next.Is(".") && strings.ToLower(code[i].Text) == code[i].Text
		isKeyword := (i == 0 || code[i-1].Is(". :")) && next.afterSpace && !next.Is("= := : += == ,")
		isNew := next.Is(".") && code.At(i+2).Is("New")
		if (isCalled || isLibrary || isKeyword) && !isNew {
			return true
		}
	}
	return false
}

// startsWithAnyWord is true of assert, assertEqual, AssertEqual and assert_equal for "assert", but not of asserted.
func startsWithAnyWord(name string, words []string) bool {
	const lowerCaseBit = 0x20
	for _, word := range words {
		if len(name) < len(word) || name[0]|lowerCaseBit != word[0] || name[1:len(word)] != word[1:] {
			continue
		}
		if len(name) == len(word) || !isLower(name[len(word)]) {
			return true
		}
	}
	return false
}

// OnlyGuardsAgainstError recognises a check that only says that the call before it did not fail.
func (l *Language) OnlyGuardsAgainstError(step *Step) bool {
	code := step.Tokens
	if step.FailsIfTrue {
		return len(code) == 3 && code[0].Is(l.checks.errorNames) && code[1].Is("!=") && code[2].Is("nil")
	}
	name := code.calledName()
	if inList("NoError NilError ifError", name) {
		return true
	}
	return inList("Nil error", name) && code.At(len(code)-2).Is(l.checks.errorNames)
}

// OnlyLogs recognises a statement that prints a value or throws it away.
func (l *Language) OnlyLogs(step *Step) bool {
	return step.Tokens[0].Is(commonLoggers) || inList(commonLoggers, step.Tokens.calledName())
}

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
}

// ClaimOf reads a step.
func (l *Language) ClaimOf(step *Step) Claim {
	var claim Claim
	var matchers []string
	code := step.Tokens
	for i, t := range code {
		switch {
		case t.inAnnotation || t.Kind == Punct || t.Kind == Block:
			continue
		case t.Kind != Word:
			claim.Literals = append(claim.Literals, t.Text)
		case step.Kind == Check && l.isMatcher(code, i):
			matchers = append(matchers, l.matcherAt(code, i))
		case !t.Is(l.checks.contexts) && !t.Is(l.bodies.constants) && !t.Is(commonKeywords) && !t.Is("Exception"):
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
	isAboutConstants := len(claim.Names) == 0 && claim.Strictness != UnknownStrictness
	if isAboutConstants && code.Has("true True 1") {
		claim.Strictness = Vacuous
	}
	return claim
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
	return name == "" || inList(linkingMatchers, name) || matcherStrictness(name) != UnknownStrictness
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
	case code.Has("any anything ANY") && named == Exact:
		return Partial
	case named == Exact && (isNegated || expectsNothingMuch(code)):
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

// toleranceOf returns the difference that an approximate check allows, or 0.
func (l *Language) toleranceOf(code Tokens) float64 {
	tolerance := 0.0
	for i, t := range code {
		if t.Kind != Word && !t.Is("< > <= >=") {
			continue
		}
		arguments := code.inside(i + 1).splitAtCommas()
		name := l.matcherAt(code, i)
		switch {
		case t.Kind != Word:
			tolerance = numberAt(code[i+1:])
		case code.At(i+1).Is("= :") && inList("abs rel delta atol rtol epsilon abstol reltol", name):
			return numberAt(code[i+2:])
		case code.At(i+1).Is("=") && inList("places decimal", name):
			return math.Pow(10, -numberAt(code[i+2:]))
		case name == "becloseto" && len(arguments) > 1:
			return math.Pow(10, -numberAt(arguments[1]))
		case name == "almostequal" && len(arguments) > 2 && arguments[2].At(0).Kind == Number:
			return math.Pow(10, -numberAt(arguments[2]))
		case inList("bewithin closeto indelta inepsilon equalswithdelta", name) && len(arguments) > 0:
			return numberAt(arguments[len(arguments)-1])
		case defaultTolerance(name) > 0:
			tolerance = defaultTolerance(name)
		}
	}
	return tolerance
}

func defaultTolerance(matcher string) float64 {
	switch matcher {
	case "becloseto":
		return 1e-2
	case "approx":
		return 1e-6
	case "almostequal":
		return 1e-7
	}
	return 0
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
