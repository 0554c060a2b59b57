package source

import (
	"path"
	"strings"
)

// BlockKind is what a block of test code is.
type BlockKind uint8

// The kinds of block. A file is a suite with no name.
const (
	SuiteBlock BlockKind = iota
	TestBlock
	// HelperBlock is a function or a value that tests may use.
	HelperBlock
)

// Skip says when a test does not run, or runs without being able to fail.
type Skip uint8

// The kinds of skip, from least to most.
const (
	NotSkipped Skip = iota
	SometimesSkipped
	ExpectedToFail
	AlwaysSkipped
)

// TestCode is one suite, test, subtest or helper.
type TestCode struct {
	Kind     BlockKind
	Name     string
	Line     int
	Parent   *TestCode
	Children []*TestCode
	// Steps are in order, and leave out those of the children.
	Steps []Step

	Skip     Skip
	SkipLine int
	// FocusLine is the line of a mark that runs this block alone, or 0.
	FocusLine int
}

// IsSubtest reports whether the block is a test directly inside another.
func (c *TestCode) IsSubtest() bool {
	return c.Kind == TestBlock && c.Parent.Kind == TestBlock
}

func (c *TestCode) markSkipped(skip Skip, line int32) {
	if skip > c.Skip {
		c.Skip = skip
		c.SkipLine = int(line)
	}
}

// StepKind is what a step does.
type StepKind uint8

// The kinds of step.
const (
	// Action is any statement that is not a check, or the header of a branch or a loop.
	Action StepKind = iota
	Check
	// Row is one element of a table that checks or tests run over.
	Row
)

// Reach says whether a step can make its test fail.
type Reach uint8

// The kinds of reach.
const (
	Reached Reach = iota
	AfterReturn
	InDeadBranch
	// Caught means that a handler swallows the failure.
	Caught
	// SkippedRow means that a row has a mark that skips it.
	SkippedRow
)

// Step is one simple statement or row.
type Step struct {
	// Tokens are the statement. For a failure that is reported inside an if, they are the condition.
	Tokens Tokens
	// Key is equal for steps that are the same code.
	Key   uint64
	Line  int
	Kind  StepKind
	Reach Reach
	// Conditions counts the branches around the step, and the branches before it that only return.
	Conditions int
	// Branch is equal for steps that are directly under the same condition. It is 0 outside a branch.
	Branch uint64
	// FailsIfTrue is set if Tokens are the condition of a failure.
	FailsIfTrue bool
	// IsCondition is set on the header of a branch.
	IsCondition bool
}

// TestFile is the test code of a file.
type TestFile struct {
	*Language
	Tokens Tokens
	// Blocks are in order, each after its parent. The first is the file.
	Blocks []*TestCode
}

// MayHoldTests reports, without scanning a file, whether a runner may find tests or their helpers in it.
func MayHoldTests(file, text string) bool {
	language := LanguageOf(file)
	if language == nil {
		return false
	}
	for folder := range strings.SplitSeq(path.Dir(file), "/") {
		if inList(commonSampleFolders, strings.ToLower(folder)) {
			return false
		}
	}
	return IsTestPath(file) || containsAny(text, language.checks.inlineMarkers)
}

// ParseTests outlines the test code of a file, down to its checks.
func ParseTests(file, text string) (*TestFile, error) {
	language := LanguageOf(file)
	if language == nil {
		return nil, errUnknownLanguage
	}
	f := &File{Language: language, Path: file}
	if strings.TrimSpace(text) != "" {
		tokens, err := language.scan(text)
		if err != nil {
			return nil, err
		}
		f.Tokens = tokens
	}
	outline := language.outline
	if language.checks.outline != nil {
		outline = language.checks.outline
	}
	if err := outline(f, text); err != nil {
		return nil, err
	}
	r := testReader{Language: language, checkers: map[string]bool{}, tables: map[string]bool{}}
	r.readDeclarations(f.Decls, IsTestPath(file))
	r.markHelperCalls()
	r.markSkippingHelperCalls()
	r.tieErrorChecksToCalls()
	r.addNamedTables()
	return &TestFile{Language: language, Tokens: f.Tokens, Blocks: r.blocks}, nil
}

// testReader collects the blocks of one file.
type testReader struct {
	*Language
	blocks []*TestCode
	// checksSeen counts the tests and the checks so far, without those that only guard against an error.
	checksSeen int
	// checkers are the names of the functions that check something.
	checkers map[string]bool
	// tables are the names that checks or tests run over.
	tables map[string]bool
	// assignments may turn out to be tables.
	assignments []assignment
}

func (r *testReader) addBlock(kind BlockKind, name string, line int32, parent *TestCode) *TestCode {
	block := &TestCode{Kind: kind, Name: name, Line: int(line), Parent: parent}
	if parent != nil {
		parent.Children = append(parent.Children, block)
	}
	r.blocks = append(r.blocks, block)
	return block
}

func (r *testReader) readDeclarations(declarations []*Decl, isTestFile bool) {
	file := r.addBlock(SuiteBlock, "", 1, nil)
	suites := map[string]*TestCode{"": file}
	for _, d := range declarations {
		if d.Role == Import || (!isTestFile && !d.ForTests) {
			continue
		}
		parent := suites[d.Owner]
		if parent == nil {
			parent = r.addBlock(SuiteBlock, d.Owner, d.Tokens[0].Line, file)
			suites[d.Owner] = parent
		}
		switch d.Role {
		case Type:
			suite := r.addBlock(SuiteBlock, d.Name, d.Tokens[0].Line, parent)
			r.readAttributes(suite, d.attributes())
			if d.Name != "" {
				suites[d.Name] = suite
			}
		case Test, Function:
			r.readFunction(d, parent)
		default:
			if inList(r.checks.markVariables, d.Name) {
				r.readMarks(parent, d.Body.withoutListBrackets())
			}
			r.readStatement(d.Tokens, &place{block: parent})
		}
	}
}

func (r *testReader) readFunction(d *Decl, parent *TestCode) {
	kind := HelperBlock
	if d.Role == Test {
		kind = TestBlock
	}
	attributes := d.attributes()
	block := r.addBlock(kind, d.Name, d.Tokens.At(len(attributes)).Line, parent)
	r.readAttributes(block, attributes)
	checksBefore := r.checksSeen
	r.readBody(d.Body, place{block: block})
	if kind == TestBlock {
		return
	}
	r.checkers[d.Name] = r.checksSeen > checksBefore
	if inList(r.checks.setUps, d.Name) || attributes.Has(r.checks.setUpMarks) {
		parent.markSkipped(block.Skip, int32(block.SkipLine))
	}
	if d.Body.At(0).Is("return") {
		r.assignments = append(r.assignments, assignment{d.Name, d.Body[1:], place{block: block}})
	}
}

// readAttributes reads the marks and tables in decorators and attributes.
func (r *testReader) readAttributes(block *TestCode, attributes Tokens) {
	at := place{block: block}
	for i := 0; i < len(attributes); i = attributes.after(i) {
		t := attributes[i]
		switch {
		case t.Is("["):
			r.readAttributes(block, attributes.inside(i))
		case t.Is(r.tests.rowMarkers):
			r.addRow(attributes.inside(i+1), at)
		case t.Is(r.checks.marksInArguments):
			r.readMarks(block, attributes.inside(i+1))
		case r.tests.listsInBraces && t.Is(r.tests.tableMarkers):
			for _, row := range rowsOfAttribute(attributes.inside(i + 1)) {
				r.addRow(row, at)
			}
		case t.Is(r.tests.tableMarkers) || t.Is(r.checks.tableMarkers):
			r.readTableArguments(attributes.inside(i+1), at)
		case t.Is(r.checks.conditionalAttribute) && attributes.inside(i+1).Has(r.checks.skipMarks):
			block.markSkipped(SometimesSkipped, t.Line)
		}
	}
	r.readMarks(block, attributes)
}

// readMarks reads the words outside brackets that skip or focus a block, as in it.skip and @pytest.mark.xfail.
func (r *testReader) readMarks(block *TestCode, code Tokens) {
	syntax := &r.checks
	for i := 0; i < len(code); i = code.after(i) {
		t := code[i]
		switch {
		case t.Is(syntax.skipMarks):
			block.markSkipped(AlwaysSkipped, t.Line)
		case t.Is(syntax.conditionalSkipMarks):
			block.markSkipped(SometimesSkipped, t.Line)
		case t.Is(syntax.failMarks):
			block.markSkipped(ExpectedToFail, t.Line)
		case t.Is(syntax.focusMarks):
			block.FocusLine = int(t.Line)
		}
	}
}

// readOptions reads the marks among a test's arguments, as in { skip: true } and :focus.
func (r *testReader) readOptions(block *TestCode, arguments Tokens) {
	syntax := &r.checks
	for i := 0; i < len(arguments); i = arguments.after(i) {
		t := arguments[i]
		if t.Is("{") && arguments.At(i-1).Is(",") {
			r.readOptions(block, arguments.inside(i))
		}
		isKey := t.Kind == Word && arguments.At(i+1).Is(":")
		isSymbol := t.Kind == String && r.tests.callsTakeBlock && arguments.At(i-1).Is(",")
		value := arguments.At(i + 2)
		if (!isKey && !isSymbol) || (isKey && value.Is("false")) {
			continue
		}
		isConstant := isSymbol || value.Is("true") || value.Kind == String
		switch {
		case inList(syntax.focusMarks, t.Text):
			block.FocusLine = int(t.Line)
		case inList(syntax.skipMarks, t.Text) && isConstant:
			block.markSkipped(AlwaysSkipped, t.Line)
		case inList(syntax.skipMarks, t.Text):
			block.markSkipped(SometimesSkipped, t.Line)
		}
	}
}

// readBlockCall reads a call that declares a test or a suite, and returns the index after it.
// It returns start if there is no such call.
func (r *testReader) readBlockCall(code Tokens, start int, at *place) int {
	word := code[start]
	isSkippedTest := word.Is(r.checks.skippedTestCalls) && start == 0 && code.last().Is("}")
	if !word.Is(r.tests.calls) && !word.Is(r.checks.suites) && !isSkippedTest {
		return start
	}
	open := start + 1
	for code.At(open).Is(".") {
		open += 2
		isMethodArgument := code.At(open).Is("(") || code.At(open).Kind == Template
		if isMethodArgument && code.At(code.after(open)).Is("( .") {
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
	if word.Is(r.checks.suites) || chain.find(0, r.checks.suites) >= 0 {
		kind = SuiteBlock
	}
	block := r.addBlock(kind, blockName(arguments), word.Line, at.block)
	r.checksSeen++
	r.readAttributes(block, chain)
	r.readOptions(block, arguments)
	if code.At(end).Is("->") {
		r.readAttributes(block, code[end:])
	}
	if at.reach == AfterReturn || at.reach == InDeadBranch {
		block.markSkipped(AlwaysSkipped, word.Line)
	}
	r.readBlockBody(block, arguments)
	return end
}

// declaresBlock tells it("adds", …) from a call that only has the same name, as pattern.test("a") does.
func (r *testReader) declaresBlock(previous Token, chain, arguments Tokens) bool {
	_, isNamed := testName(arguments)
	hasFunction := arguments.find(0, "{ =>") >= 0
	isHook := chain.find(0, r.tests.otherMethods) >= 0 && chain.find(0, r.checks.suites) < 0
	isAssignment := arguments.At(0).Is("= .")
	switch {
	case isHook || isAssignment || previous.Is(r.declarations.functions):
		return false
	case r.tests.callsAreSubtests:
		return previous.Is(".") && isNamed && arguments.At(1).Is(",") && hasFunction
	case previous.Is(". -> ::"):
		return hasFunction && (isNamed || r.tests.callsTakeBlock)
	}
	return isNamed || hasFunction
}

func blockName(arguments Tokens) string {
	if name, isNamed := testName(arguments); isNamed {
		return name
	}
	var name strings.Builder
	for _, t := range arguments {
		if t.Is(", { => function") {
			break
		}
		name.WriteString(t.Text)
	}
	return strings.Trim(name.String(), "()")
}

func (r *testReader) readBlockBody(block *TestCode, arguments Tokens) {
	at := place{block: block}
	body := testBody(arguments)
	switch {
	case len(arguments) == 1:
		// A test with a name and no function is pending.
		block.markSkipped(AlwaysSkipped, arguments[0].Line)
	case arguments.find(0, "{ =>") < 0:
		// The function is made elsewhere, as in it("adds", sums(1, 2)).
		r.readStatement(arguments[min(2, len(arguments)):], &at)
	case r.tests.callsTakeBlock && arguments.lastBlock() >= 0:
		r.readBody(arguments.inside(arguments.lastBlock()), at)
	default:
		r.readBody(body, at)
	}
}
