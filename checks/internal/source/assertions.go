package source

import (
	"slices"
	"strings"
)

// MayAssert reports whether a statement of a test may check something.
func (l *Language) MayAssert(statement Tokens) bool {
	return slices.ContainsFunc(statement, func(t Token) bool {
		hasPrefix := t.Kind == Word && hasAnyPrefix(t.Text, l.tests.assertionPrefixes)
		return hasPrefix || t.Is(l.tests.assertions)
	})
}

// IsTestData reports whether a token of a test is a literal, other than a format, a failure message or a name.
func (l *Language) IsTestData(code Tokens, at int) bool {
	if !code[at].IsLiteral() {
		return false
	}
	isFormat := strings.Contains(code[at].Text, "%")
	isMessage := code.At(at - 2).Is(l.tests.messageCalls)
	return !isFormat && !isMessage
}

// MayBeEndToEnd reports whether a file of tests may reach code through a program or a server.
func (f *File) MayBeEndToEnd() bool { return f.Tokens.Has(f.tests.endToEnd) }

// CountRows counts the rows of the tables that a test runs over, or that a helper holds for a test.
func (l *Language) CountRows(d *Decl) int {
	syntax := &l.tests
	switch {
	case d.Role != Test:
		return syntax.countElements(d.Extras) + syntax.countElements(d.Body)
	case d.Extras.Has(syntax.rowMarkers):
		return d.Extras.count(syntax.rowMarkers)
	case syntax.listsInBraces && d.Extras.Has(syntax.tableMarkers):
		marker := d.Extras.find(0, syntax.tableMarkers)
		return len(rowsOfAttribute(d.Extras.inside(marker + 1)))
	case d.Extras.Has(syntax.tableMarkers):
		return syntax.countElements(d.Extras) + countTemplateRows(d.Extras.last())
	case slices.ContainsFunc(l.Statements(d.Body), l.assertsInLoop):
		return syntax.countElements(d.Body)
	}
	return 0
}

// DeclaresRows reports whether a test's rows are given to the runner, which makes a test of each.
func (l *Language) DeclaresRows(test *Decl) bool {
	return test.Extras.Has(l.tests.rowMarkers) || test.Extras.Has(l.tests.tableMarkers)
}

// assertsInLoop tells a loop over rows from a loop that only sets the test up.
func (l *Language) assertsInLoop(statement Tokens) bool {
	isLoop := statement[0].Is(l.tests.loops) || statement.find(0, l.tests.loopMethods) >= 0
	return isLoop && l.MayAssert(statement)
}

// rowsOfAttribute returns the elements of a list in braces, or else the lines of a text.
func rowsOfAttribute(arguments Tokens) []Tokens {
	if open := arguments.find(0, "{"); open >= 0 {
		return arguments.inside(open).splitAtCommas()
	}
	var rows []Tokens
	for _, t := range arguments {
		if t.Kind != String || !strings.Contains(t.Text, "\n") {
			continue
		}
		for line := range strings.Lines(t.Text) {
			t.Line++
			// The columns may be aligned anew.
			row := Token{Kind: String, Text: strings.Join(strings.Fields(line), ""), Line: t.Line}
			if row.Text != "" && row.Text[0] != '#' {
				rows = append(rows, Tokens{row})
			}
		}
	}
	return rows
}

// countTemplateRows counts the lines of it.each`…`, without its heading.
func countTemplateRows(table Token) int {
	if table.Kind != Template {
		return 0
	}
	return strings.Count(strings.TrimSpace(table.Text), "\n")
}

// countElements counts the elements of the outermost list literals.
func (s *testSyntax) countElements(code Tokens) int {
	count := 0
	for i := 0; i < len(code); {
		if !code.opensListLiteral(i) && !s.opensListCall(code, i) {
			i++
			continue
		}
		if !code.At(i - 2).Is(s.rowNames) {
			count += len(code.inside(i).splitAtCommas())
		}
		i = code.after(i)
	}
	return count
}

// opensListCall recognises the parenthesis in List.of(1, 2).
func (s *testSyntax) opensListCall(code Tokens, i int) bool {
	return code.At(i).Is("(") && code.At(i-1).Is(s.listCalls)
}

// opensListLiteral tells a list from an index, a call and a block.
func (ts Tokens) opensListLiteral(i int) bool {
	t := ts[i]
	if t.Kind != Punct {
		return false
	}
	previous := ts.At(i - 1)
	previousIsOperand := previous.Kind == Word || previous.Is(") ] }")
	touchesOperand := previousIsOperand && !t.afterSpace
	switch t.Text {
	case "[":
		isAttribute := previous.Is("#")
		return !touchesOperand && !isAttribute
	case "(":
		// A tuple of tuples.
		return previous.Is(", in") && ts.At(i+1).Is("(")
	case "{":
		followsTypeName := touchesOperand && !previous.Is("struct interface )")
		return followsTypeName || previous.Is("= in")
	}
	return false
}
