package source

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
		case t.Is(r.tests.tableMarkers):
			r.readMarkedTable(attributes[i:], at)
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
