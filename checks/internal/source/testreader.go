package source

func (f *File) readTestCode() *testReader {
	if f.reader == nil {
		f.reader = &testReader{Language: f.Language, checkers: map[string]bool{}, tables: map[string]bool{}}
		f.reader.switches = f.switchesIn(f.Tokens)
		f.reader.namedMarks = f.namedMarksIn(f.Tokens)
		f.reader.readDeclarations(f.Decls)
		f.reader.markHelperCalls()
		f.reader.markSkippingHelperCalls()
		f.reader.tieErrorChecksToCalls()
		f.reader.addNamedTables()
	}
	return f.reader
}

// testReader collects the blocks of one file.
type testReader struct {
	*Language
	blocks  []*TestCode
	helpers []*Decl
	// checksSeen counts the tests and the checks so far, without those that only guard against an error.
	checksSeen int
	// checkers are the names of the functions that check something.
	checkers map[string]bool
	// tables are the names that checks or tests run over.
	tables map[string]bool
	// switches are the constants that are true or false.
	switches   map[string]Token
	namedMarks map[string]namedMark
	// top is the place of the file's own statements, which may return before its tests are declared.
	top place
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

func (r *testReader) readDeclarations(declarations []*Decl) {
	file := r.addBlock(SuiteBlock, "", 1, nil)
	r.top.block = file
	suites := map[string]*TestCode{"": file}
	for _, d := range declarations {
		if d.Role == Import || !d.ForTests {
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
			suite.Decl = d
			r.readAttributes(suite, d.attributes())
			if d.Name != "" {
				suites[d.Name] = suite
			}
		case Test, Function:
			r.readFunction(d, parent)
		default:
			d = r.readOtherCode(d, parent)
		}
		if d.Role != Test {
			r.helpers = append(r.helpers, d)
		}
	}
}

// readOtherCode reads a value or a statement, and returns it without the tests that it declares.
func (r *testReader) readOtherCode(d *Decl, parent *TestCode) *Decl {
	if inList(r.marks.variables, d.Name) {
		r.readMarks(parent, d.Body.withoutListBrackets())
	}
	firstBlock := len(r.blocks)
	firstStep := len(parent.Steps)
	at := &place{block: parent}
	if parent == r.top.block {
		at = &r.top
	}
	r.readStatement(d.Tokens, at)
	if len(r.blocks) == firstBlock {
		return d
	}
	around := codeOfSteps(parent.Steps[firstStep:])
	for _, block := range r.blocks[firstBlock:] {
		if len(block.Children) > 0 {
			around = append(around, block.OwnCode()...)
		}
	}
	return &Decl{ForTests: true, Tokens: d.Tokens, Body: around}
}

func (r *testReader) readFunction(d *Decl, parent *TestCode) {
	kind := HelperBlock
	if d.Role == Test {
		kind = TestBlock
	}
	attributes := d.attributes()
	block := r.addBlock(kind, d.Name, d.Tokens.At(len(attributes)).Line, parent)
	block.Decl = d
	r.readAttributes(block, attributes)
	checksBefore := r.checksSeen
	r.readBody(d.Body, place{block: block})
	if kind == TestBlock {
		return
	}
	r.checkers[d.Name] = r.checksSeen > checksBefore
	if r.IsRunByRunner(d) {
		parent.markSkipped(block.Skip, int32(block.SkipLine))
	}
	if r.tests.providesRows != nil && r.tests.providesRows(d) {
		r.tables[d.Name] = true
	}
	if d.Body.At(0).Is("return") {
		r.assignments = append(r.assignments, assignment{d.Name, d.Body[1:].withoutSemicolon(), place{block: block}})
	}
}
