package source

// What is here serves several languages. A language gets it only by naming it in its own file.

const (
	commonBeforePath = "from import require mock"
	commonEndToEnd   = "subprocess exec spawn system Command http fetch requests response client page browser visit"
	// commonLibraryNames have matchers as their members, besides the contexts.
	commonLibraryNames = "assert require expect strings bytes reflect slices maps cmp errors math Math re np operator"
	commonExits        = "exit _exit Exit quit"
	commonExitOwners   = "os sys process System Kernel Deno"
	// commonTestVariables are set in the environment of a test run.
	commonTestVariables = "TESTING TEST_MODE IS_TEST IS_TESTING UNDER_TEST RUNNING_TESTS UNIT_TEST GO_TEST"
	// commonSampleFolders hold code that looks like tests, but that no runner of this project runs.
	commonSampleFolders = "testdata fixtures __fixtures__ node_modules vendor"
)

// Files.
const (
	commonTestFolders       = "test tests __tests__ __mocks__ spec e2e benches"
	commonSupportStems      = "conftest tests setupTests"
	commonWorkspaceManifest = "package.json"
)

var commonTestMarkers = []string{".test", ".spec", ".cy", "_test", "_spec", "-spec"}

// commonJudges are in the names of functions that fail a test in some way of their own.
var commonJudges = []string{"assert", "expect", "check", "verif", "valid", "ensure", "must", "should", "wait", "snapshot", "unwrap", "getby", "findby", "test"}

var commonIndexStems = []string{"index", "init"}

// commonTestFiles also applies to the files that are in no known language.
var commonTestFiles = testFileNaming{
	markers:      commonTestMarkers,
	prefix:       "test_",
	supportStems: commonSupportStems,
	folders:      commonTestFolders,
}

// followsName recognises the braces in "else {" and "if ready {", given the words that a literal may follow.
func followsName(statement Tokens, brace int, beforeLiteral string) bool {
	previous := statement.At(brace - 1)
	if previous.Kind != Word || !statement[brace].afterSpace {
		return false
	}
	return !previous.IsCapitalised() && !previous.Is(beforeLiteral)
}

// endsStatement reports whether a brace opens the last block of a statement that begins with one of some keywords.
func endsStatement(statement Tokens, brace int, keywords string) bool {
	return statement[0].Is(keywords) && statement.after(brace) == len(statement)
}

// followsResultType recognises the brace of a function whose result has a type.
func followsResultType(statement Tokens, brace int) bool {
	return statement.At(brace-1).inAnnotation && !statement[brace].inAnnotation
}

// opensBlockAsInC is for a language whose headers end in a parenthesis or an arrow.
func opensBlockAsInC(statement Tokens, brace int) bool {
	return brace == 0 || statement[brace-1].Is(") =>") || followsName(statement, brace, "return yield")
}

// isCalledWithoutArguments recognises toThrow() and a bare raise_error, given their names.
func isCalledWithoutArguments(code Tokens, names string) bool {
	at := code.find(0, names)
	return at >= 0 && code.At(at+1).Span <= 1
}

// bindsLaterLoopVariable recognises b and c in "for a, b, c in rows".
func bindsLaterLoopVariable(code Tokens, i int) bool {
	last := i
	if code.At(i + 1).Is(",") {
		last = i + 2
	}
	return code.At(i-1).Is(",") && code.At(last+1).Is("in")
}

// isArrowParameter recognises a and b in (a, b) => ….
func isArrowParameter(code Tokens, i int) bool {
	const maxParameters = 4
	for next := i + 1; next < i+2*maxParameters; next += 2 {
		if !code.At(next).Is(",") {
			return code.At(next).Is(")") && code.At(next+1).Is("=>")
		}
	}
	return false
}
