package source

import "strings"

// checkSyntax says how tests check, and how they are skipped.
type checkSyntax struct {
	// inlineMarkers show that a production file may hold tests.
	inlineMarkers []string
	// suites are the calls that group tests.
	suites string
	// sharedSuites are those whose title a runner does not print.
	sharedSuites string
	// skippedTestCalls declare a skipped test if they have a block, and otherwise skip the test around them.
	skippedTestCalls string
	// setUps are the functions that run before each test of their suite.
	setUps string
	// setUpMarks make such a function of any name.
	setUpMarks string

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
	// runner is the object whose marks may be called inside a test, as in test.fail() and test.skip(condition).
	runner string
	// contexts are the objects whose methods skip or fail a test.
	contexts string

	// prefixes start the name of a check, as assert starts assertEqual and assert_equal.
	prefixes []string
	// methods check something when a statement calls them on any object, as in t.equal(…).
	methods string
	// functions check something when a statement calls them on no object.
	functions string
	// needMatcher check nothing until a matcher follows, as in expect(a).
	needMatcher string
	// contextPrefixes start the name of a function that checks if it is given the test's context.
	contextPrefixes []string
	// usualMatcher translates the word of an assertion library into one of the common matchers.
	usualMatcher func(code Tokens, at int) string
	// failures fail a test at once.
	failures string
	// errorNames are the usual names of a variable that holds an error.
	errorNames string
	// errorGuards only check that there is no error. nilChecks do so if they are given one.
	errorGuards, nilChecks string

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
	if name < 0 {
		return NotSkipped
	}
	isOnRunner := code.At(name - 2).Is(syntax.runner)
	argument := code.At(name + 2)
	switch {
	case syntax.alwaysSkips != nil && syntax.alwaysSkips(code, name):
		return AlwaysSkipped
	case code[name].Is(syntax.conditionalSkipCalls):
		return SometimesSkipped
	case isOnRunner && code[name].Is(syntax.failMarks) && argument.Is(")"):
		return ExpectedToFail
	case !code[name].Is(syntax.skipCalls):
		return NotSkipped
	case isOnRunner && argument.Kind == Word && !argument.Is("true"):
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
	if code.At(0).Is(l.declarations.functions) || code.At(0).Is(l.declarations.containers) {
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
	if code.At(open-2).Is(".") && inList(l.checks.methods, name) && !code.At(open-3).Is(commonNonCheckers) {
		return true
	}
	if open == 1 && inList(l.checks.functions, name) {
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
		isKeyword := (i == 0 || code[i-1].Is(". : |")) && next.afterSpace && !next.Is("= := : += == ,")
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
	if inList(l.checks.errorGuards, name) {
		return true
	}
	return inList(l.checks.nilChecks, name) && code.At(len(code)-2).Is(l.checks.errorNames)
}

// OnlyLogs recognises a statement that prints a value or throws it away.
func (l *Language) OnlyLogs(step *Step) bool {
	return step.Tokens[0].Is(commonLoggers) || inList(commonLoggers, step.Tokens.calledName())
}

// OnlyExits recognises a statement that leaves a body or a loop.
func (l *Language) OnlyExits(step *Step) bool {
	return len(step.Tokens) == 1 && step.Tokens[0].Is(l.checks.exits)
}
