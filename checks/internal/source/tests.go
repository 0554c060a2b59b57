package source

import "slices"

// findTests adds the tests that calls declare. Outside test code, a function named like a test is only a function.
func (f *File) findTests(isTestFile bool) {
	var all []*Decl
	for _, d := range f.Decls {
		if isTestFile {
			d.ForTests = true
		}
		if d.Role == Test && !d.ForTests {
			d.Role = Function
		}
		all = append(all, d)
		if !f.tests.mayContainTestCalls(d) {
			continue
		}
		tests, rest := f.tests.extractTestCalls(d.Body)
		if len(tests) > 0 {
			// What is left only groups the tests and sets them up.
			d.Role = Statement
			d.Body = rest
			all = append(all, tests...)
		}
	}
	f.Decls = all
}

func (s *testSyntax) mayContainTestCalls(d *Decl) bool {
	if d.Role == Test {
		return s.callsAreSubtests
	}
	return d.Role == Statement && d.ForTests
}

// extractTestCalls returns the innermost tests in some code, and the code around them.
func (s *testSyntax) extractTestCalls(code Tokens) (tests []*Decl, rest Tokens) {
	for i := 0; i < len(code); {
		test := s.readTestCall(code, i)
		if test == nil {
			t := code[i]
			rest = append(rest, Token{Text: t.Text, Kind: t.Kind, Line: t.Line, afterSpace: t.afterSpace})
			i++
			continue
		}
		i += len(test.Tokens)
		nested, aroundNested := s.extractTestCalls(test.Body)
		if len(nested) == 0 {
			tests = append(tests, test)
			continue
		}
		tests = append(tests, nested...)
		rest = append(rest, aroundNested...)
	}
	_ = matchBrackets(rest) // whole calls were taken out, so the brackets still match
	return tests, rest
}

// readTestCall reads it("adds", () => {…}), it.each(…)("adds", …), t.Run("adds", …) or it "adds" do … end.
// It returns nil if no test starts here.
func (s *testSyntax) readTestCall(code Tokens, start int) *Decl {
	if !s.startsTestCall(code, start) {
		return nil
	}
	open, ok := s.afterMethodChain(code, start+1)
	if !ok {
		return nil
	}
	arguments, end, ok := s.readArguments(code, open)
	if !ok {
		return nil
	}
	name, isNamed := testName(arguments)
	if !isNamed && s.callsAreSubtests {
		// A subtest with no name of its own runs a row of a table.
		return nil
	}
	return &Decl{
		Role:     Test,
		Name:     name,
		ForTests: true,
		Tokens:   code[start:end],
		Body:     testBody(arguments),
		Extras:   slices.Concat(code[start:open], testOptions(arguments)),
	}
}

func (s *testSyntax) startsTestCall(code Tokens, at int) bool {
	if code[at].Kind != Word || !code[at].Is(s.calls) {
		return false
	}
	if code.At(at - 2).Is(s.callReceivers) {
		return true
	}
	isMethod := code.At(at - 1).Is(". -> ::")
	if s.callsAreSubtests {
		return isMethod
	}
	return !isMethod
}

// afterMethodChain passes over .only, .each(…) and the like. It fails if the chain declares no test.
func (s *testSyntax) afterMethodChain(code Tokens, at int) (int, bool) {
	for code.At(at).Is(".") {
		if code.At(at + 1).Is(s.otherMethods) {
			return 0, false
		}
		at += 2
		// If the chain goes on after these arguments, they are the method's and not the test's.
		if code.At(code.after(at)).Is("( .") {
			at = code.after(at)
		}
	}
	return at, at < len(code)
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

func testName(arguments Tokens) (string, bool) {
	first := arguments.At(0)
	if first.Is("(") {
		first = arguments.At(1)
	}
	if first.Kind != String && first.Kind != Template {
		return "", false
	}
	return first.Text, true
}

// testOptions returns the object in it("adds", { skip: true }, () => {…}), or nil.
func testOptions(arguments Tokens) Tokens {
	parts := arguments.splitAtCommas()
	if len(parts) < 3 || !parts[1].At(0).Is("{") {
		return nil
	}
	return parts[1]
}

func testBody(arguments Tokens) Tokens {
	arrow := arguments.find(0, "=>")
	isExpression := arrow >= 0 && !arguments.At(arrow+1).Is("{")
	if isExpression {
		return arguments[arrow+1:]
	}
	return arguments.inside(arguments.lastBlock())
}
