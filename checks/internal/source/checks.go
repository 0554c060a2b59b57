package source

import "strings"

// checkSyntax says which statements of a test check something.
type checkSyntax struct {
	// contexts are the objects whose methods skip or fail a test.
	contexts string
	// prefixes start the name of a check, as assert starts assertEqual and assert_equal.
	prefixes []string
	// factories only make an object that checks, as in assert.New(t).
	factories string
	// methods check something when a statement calls them on any object, as in t.equal(…).
	methods string
	// nonCheckers have methods with the same names, as in console.error.
	nonCheckers string
	// functions check something when a statement calls them on no object.
	functions string
	// contextPrefixes start the name of a function that checks if it is given the test's context.
	contextPrefixes []string
	// failures fail a test at once.
	failures string
	// errorNames are the usual names of a variable that holds an error.
	errorNames string
	// errorGuards only check that there is no error. nilChecks do so if they are given one.
	errorGuards, nilChecks string
	// runnerSetUps are methods of the test's context that need no guard against an error.
	runnerSetUps string
	// defaults come before a value that stands in for a missing one.
	defaults string
	// loggers print a value or throw it away.
	loggers string
	// keywords name nothing that a test is about.
	keywords string

	// failureTypes are the types that catch a failed check. If it is empty, every handler does.
	failureTypes string
	// passFailureOn are the words with which a handler fails in turn.
	passFailureOn string
	// countsChecks is the context's method that fails a test unless so many checks run.
	countsChecks string
	// suppressors swallow the errors of the block after them.
	suppressors string
}

func (l *Language) reportsFailure(code Tokens) bool {
	name := l.contextCall(code)
	return name >= 0 && code[name].Is(l.checks.failures)
}

// contextCall returns the index of the name that a statement calls on its own or on the test's context, or -1.
func (l *Language) contextCall(code Tokens) int {
	i := 0
	if code[0].Is("return") || code[0].Is(l.statements.beforeCall) {
		i++
	}
	receiver := -1
	for code.At(i).Kind == Word {
		next := i + 1
		if code.At(next).Is("(") && code.At(next).Span == 1 && code.At(next+2).Is(".") {
			next += 2
		}
		if !code.IsQualified(next + 1) {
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
	name := l.CalledName(code)
	if name == "" {
		return false
	}
	open := code.find(0, "(")
	if code.At(open-2).Is(".") && inList(l.checks.methods, name) && !code.At(open-3).Is(l.checks.nonCheckers) {
		return true
	}
	if open == 1 && inList(l.checks.functions, name) {
		return true
	}
	return code.At(open+1).Is(l.checks.contexts) && startsWithAnyWord(name, l.checks.contextPrefixes)
}

func (l *Language) hasCheckWord(code Tokens) bool {
	for i := range code {
		if code[i].Kind == Word && startsWithAnyWord(code[i].Text, l.checks.prefixes) && l.isUsedAsCheck(code, i) {
			return true
		}
	}
	return false
}

// isUsedAsCheck tells a word such as assert from a variable or a type that is named like it.
func (l *Language) isUsedAsCheck(code Tokens, i int) bool {
	next := code.At(i + 1)
	switch {
	case next.Is("( !"):
		return true // assertEqual(a, b), assert!(a)
	case next.Is(".") && code.At(i+2).Is(l.checks.factories):
		return false // assert.New(t)
	case next.Is(".") && strings.ToLower(code[i].Text) == code[i].Text:
		return true // assert.Equal(t, a, b), but not expectedCart.add(a)
	case i > 0 && !code[i-1].Is(". : |"):
		return false // run(assert, a)
	}
	return next.afterSpace && !next.Is("= := : += == ,") // assert a, but not expect = a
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
		if len(code) != 3 || !code[1].Is("!=") {
			return false
		}
		return code[0].Is(l.checks.errorNames) && code[2].Is(l.constants.nils)
	}
	name := l.CalledName(code)
	if inList(l.checks.errorGuards, name) {
		return true
	}
	return inList(l.checks.nilChecks, name) && code.At(len(code)-2).Is(l.checks.errorNames)
}

// SetsUpByRunner recognises a step that leaves set-up to the runner, which fails the test if that goes wrong.
func (l *Language) SetsUpByRunner(step *Step) bool {
	for i, t := range step.Tokens {
		if t.Is(l.checks.runnerSetUps) && step.Tokens.At(i-2).Is(l.checks.contexts) {
			return true
		}
	}
	return false
}

// OnlyLogs recognises a statement that prints a value or throws it away.
func (l *Language) OnlyLogs(step *Step) bool {
	return step.Tokens[0].Is(l.checks.loggers) || inList(l.checks.loggers, l.CalledName(step.Tokens))
}

// OnlyExits recognises a statement that leaves a body or a loop.
func (l *Language) OnlyExits(step *Step) bool {
	return len(step.Tokens) == 1 && step.Tokens[0].Is(l.statements.exits)
}

// alwaysFails recognises fail("why") and assert False.
func (l *Language) alwaysFails(check Tokens) bool {
	return l.reportsFailure(check) || check.At(1).Is(l.constants.falses)
}
