package source

// settleTests finds the tests that calls declare, and unmakes those that are only named like tests.
func (f *File) settleTests(isTestFile bool) {
	var all []*Decl
	for _, d := range f.Decls {
		if d.ForTests = d.ForTests || isTestFile; !d.ForTests && d.Role == Test {
			d.Role = Function
		}
		all = append(all, d)
		if !d.ForTests || d.Role != Statement && (d.Role != Test || f.outline == nil) {
			continue
		}
		if tests, rest := f.calledTests(d.Body); len(tests) > 0 {
			d.Role, d.Body = Statement, rest
			all = append(all, tests...)
		}
	}
	f.Decls = all
}

// calledTests cuts the tests out of a statement. The spans of the rest no longer hold.
func (f *File) calledTests(ts Tokens) (tests []*Decl, rest Tokens) {
	for i := 0; i < len(ts); i++ {
		test := f.calledTest(ts, i)
		if test == nil {
			rest = append(rest, Token{Text: ts[i].Text, Kind: ts[i].Kind, Line: ts[i].Line, spaced: ts[i].spaced})
			continue
		}
		i += len(test.Tokens) - 1
		if inner, between := f.calledTests(test.Body); len(inner) > 0 {
			tests, rest = append(tests, inner...), append(rest, between...)
		} else {
			tests = append(tests, test)
		}
	}
	_ = matchBrackets(rest) // whole calls were taken out, so they still match
	return tests, rest
}

// calledTest reads it("adds", () => {…}), it.each(…)("adds", …), t.Run("adds", …) or it "adds" do … end.
func (f *File) calledTest(ts Tokens, start int) *Decl {
	isMethod := ts.At(start - 1).Is(". -> ::")
	if ts[start].Kind != Word || !ts[start].Is(f.testCalls) || isMethod != (f.outline != nil) && !ts.At(start-2).Is("t Deno") {
		return nil
	}
	at := start + 1
	for ts.At(at).Is(".") {
		if ts.At(at + 1).Is("describe step extend use beforeEach afterEach beforeAll afterAll") {
			return nil
		}
		if at += 2; ts.At(ts.after(at)).Is("( .") {
			at = ts.after(at)
		}
	}
	if at >= len(ts) {
		return nil
	}
	test := &Decl{Role: Test, ForTests: true, Extras: ts[start:at]}
	arguments, end := ts.inside(at), ts.after(at)
	if !ts[at].Is("(") || ts.At(end).Is("{") {
		block := ts.find(at, "{")
		if block < 0 || ts[block].Line != ts[at].Line || !f.Autoloads {
			return nil
		}
		arguments, end = ts[at:ts.after(block)], ts.after(block)
	}
	name := arguments.At(0)
	if name.Is("(") {
		name = arguments.At(1)
	}
	if name.Kind == String || name.Kind == Template {
		test.Name = name.Text
	} else if f.outline != nil {
		// A subtest with no name of its own is a row of a table.
		return nil
	}
	test.Tokens = ts[start:end]
	if block, arrow := arguments.lastBlock(), arguments.find(0, "=>"); arrow >= 0 && !arguments.At(arrow+1).Is("{") {
		test.Body = arguments[arrow+1:]
	} else if block >= 0 {
		test.Body = arguments.inside(block)
	}
	return test
}
