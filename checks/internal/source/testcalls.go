package source

import (
	"slices"
	"strings"
)

// This file finds the tests and suites that calls declare.

// readBlockCall reads a call that declares a test or a suite, and returns the index after it.
// It returns start if there is no such call.
func (r *testReader) readBlockCall(code Tokens, start int, at *place) int {
	word := code[start]
	if call := r.namedMarks[word.Text].call; call != "" && code.At(start+1).Is("( .") {
		word.Text = call
	}
	isSkippedTest := word.Is(r.marks.skippedTestCalls) && start == 0 && code.last().Is("}")
	if !word.Is(r.tests.calls) && !word.Is(r.tests.suites) && !isSkippedTest {
		return start
	}
	open := start + 1
	for code.At(open).Is(".") {
		open += 2
		// If the chain goes on after these arguments, they are the method's and not the test's.
		if code.At(code.after(open)).Is("( .") {
			open = code.after(open)
		}
	}
	if open >= len(code) {
		return start
	}
	arguments, end, ok := r.tests.readArguments(code, open)
	chain := code[start:open]
	if !ok || !r.declaresBlock(code.At(start-1), chain, arguments) {
		return start
	}
	kind := TestBlock
	if word.Is(r.tests.suites) || chain.find(0, r.tests.suites) >= 0 {
		kind = SuiteBlock
	}
	block := r.addBlock(kind, r.blockName(arguments), word.Line, at.block)
	block.Decl = &Decl{
		Role:     Test,
		Name:     block.Name,
		ForTests: true,
		Tokens:   code[start:end],
		Body:     r.tests.testBody(arguments),
		Extras:   slices.Concat(chain, testOptions(arguments)),
	}
	if title := firstArgument(arguments); title.Kind == String && !word.Is(r.tests.sharedSuites) {
		block.Decl.Title = title.Text
	}
	r.checksSeen++
	r.readAttributes(block, chain)
	r.readOptions(block, arguments)
	if code.At(end).leadsTo == memberOfValue {
		r.readAttributes(block, code[end:])
	}
	if at.reach == AfterReturn || at.reach == InDeadBranch {
		block.markSkipped(AlwaysSkipped, word.Line)
	}
	if at.conditions > 0 && at.block.Kind == SuiteBlock {
		block.markSkipped(SometimesSkipped, word.Line)
	}
	r.readBlockBody(block, arguments)
	return end
}

// declaresBlock tells it("adds", …) from a call that only has the same name, as pattern.test("a") does.
func (r *testReader) declaresBlock(previous Token, chain, arguments Tokens) bool {
	isNamed := firstArgument(arguments).isText()
	hasFunction := arguments.find(0, "{ =>") >= 0
	switch {
	case chain.find(0, r.tests.otherMethods) >= 0:
		return false // test.beforeEach(() => {})
	case arguments.At(0).Is("= ."):
		return false // test = { a: 1 }
	case previous.Is(r.declarations.functions):
		return false // def test(name) … end
	case r.tests.callsAreSubtests && !arguments.At(1).Is(","):
		return false // t.Run("row " + name, …)
	case previous.leadsTo != 0:
		return hasFunction && (isNamed || r.tests.callsTakeBlock) // t.test("adds", () => {}), but not pattern.test("a")
	case r.tests.callsAreSubtests:
		return false // Run("adds", func() {})
	}
	return isNamed || hasFunction
}

func (l *Language) blockName(arguments Tokens) string {
	if first := firstArgument(arguments); first.isText() {
		return first.Text
	}
	var name strings.Builder
	for _, t := range arguments {
		if t.Is(", { =>") || t.Is(l.declarations.functions) {
			break
		}
		name.WriteString(t.Text)
	}
	return strings.Trim(name.String(), "()")
}

func (r *testReader) readBlockBody(block *TestCode, arguments Tokens) {
	at := place{block: block}
	switch {
	case len(arguments) == 1:
		// A test with a name and no function is pending.
		block.markSkipped(AlwaysSkipped, arguments[0].Line)
	case arguments.find(0, "{ =>") < 0:
		// The function is made elsewhere, as in it("adds", sums(1, 2)).
		r.readStatement(arguments[min(2, len(arguments)):], &at)
	default:
		r.readBody(block.Decl.Body, at)
	}
}

// readArguments returns the arguments of a test call, with any block after them, and the index after the call.
func (s *testSyntax) readArguments(code Tokens, open int) (arguments Tokens, end int, ok bool) {
	end = code.after(open)
	if code[open].Is("(") && !code.At(end).Is("{") {
		return code.inside(open), end, true
	}
	if !s.callsTakeBlock {
		return nil, 0, false
	}
	block := code.find(open, "{")
	if block < 0 || code[block].Line != code[open].Line {
		return nil, 0, false
	}
	end = code.after(block)
	return code[open:end], end, true
}

func firstArgument(arguments Tokens) Token {
	if arguments.At(0).Is("(") {
		return arguments.At(1)
	}
	return arguments.At(0)
}

// testOptions returns the object in it("adds", { skip: true }, () => {…}), or nil.
func testOptions(arguments Tokens) Tokens {
	parts := arguments.splitAtCommas()
	if len(parts) < 3 || !parts[1].At(0).Is("{") {
		return nil
	}
	return parts[1]
}

func (s *testSyntax) testBody(arguments Tokens) Tokens {
	if s.callsTakeBlock && arguments.lastBlock() >= 0 {
		return arguments.inside(arguments.lastBlock())
	}
	arrow := arguments.find(0, "=>")
	isExpression := arrow >= 0 && !arguments.At(arrow+1).Is("{")
	if isExpression {
		return arguments[arrow+1:]
	}
	return arguments.inside(arguments.lastBlock())
}
