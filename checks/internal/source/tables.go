package source

import (
	"slices"
	"strings"
)

// This file finds the rows that tests and checks run over.

// DeclaresRows reports whether a test's rows are given to the runner, which makes a test of each.
func (l *Language) DeclaresRows(test *Decl) bool {
	return test.Extras.Has(l.tests.rowMarkers) || test.Extras.Has(l.tests.tableMarkers)
}

// assignment is a value that has a name.
type assignment struct {
	name  string
	value Tokens
	at    place
}

func (r *testReader) noteAssignment(statement Tokens, at place) {
	name := 0
	if r.IsVariableKeyword(statement[0]) || statement[0].Is(r.declarations.values) {
		name = 1
	}
	if !statement.At(name+1).Is("= := :") || !statement.last().Is("] } )") {
		return
	}
	if equals := statement.findInCode(name, "= :="); equals > 0 {
		r.assignments = append(r.assignments, assignment{statement[name].Text, statement[equals+1:], at})
	}
}

// readLoopHeader finds the table that a statement runs over, if it is a loop.
func (r *testReader) readLoopHeader(statement Tokens, at place) {
	if method := statement.find(0, r.statements.loopMethods); method > 1 {
		r.readTable(statement[:method-1], at)
		return
	}
	block := statement.lastBlock()
	if !statement[0].Is(r.statements.loops) || block < 1 {
		return
	}
	header := statement[1:block].withoutParentheses()
	r.readTable(header[header.find(0, r.statements.loopSources)+1:], at)
}

// readMarkedTable reads code that starts with each(…) or parametrize("a, b", …).
func (r *testReader) readMarkedTable(code Tokens, at place) {
	var rows []Tokens
	if r.tests.specialRows != nil {
		rows = r.tests.specialRows(code)
	}
	arguments := code.inside(1)
	parts := arguments.splitAtCommas()
	switch {
	case len(rows) > 0:
		for _, row := range rows {
			r.addRow(row, at)
		}
	case len(parts) > 1:
		r.readTable(parts[1], at)
	case len(arguments) == 1 && arguments[0].Kind == String:
		r.tables[arguments[0].Text] = true
	default:
		r.readTable(arguments, at)
	}
}

// readTable adds the rows of a list that is written in place, or notes the name of one that is not.
func (r *testReader) readTable(value Tokens, at place) {
	if value.At(0).Is("&") {
		value = value[1:]
	}
	if !r.addRows(value, at) && value.At(0).Kind == Word {
		r.tables[value[0].Text] = true
	}
}

// linesAsRows reads a table that is a text, with a row on each line.
func linesAsRows(text Token) []Tokens {
	var rows []Tokens
	for i, line := range strings.Split(text.Text, "\n") {
		// The columns may be aligned anew.
		row := Token{Kind: String, Text: strings.Join(strings.Fields(line), ""), Line: text.Line + int32(i)}
		if row.Text != "" {
			rows = append(rows, Tokens{row})
		}
	}
	return rows
}

// addRows reports whether a value is a list.
func (r *testReader) addRows(value Tokens, at place) bool {
	open := value.lastBlock()
	if open < 0 && value.At(0).Is(r.tests.listMacros) {
		open = 2
	}
	if call := value.find(0, "("); value.At(call - 1).Is(r.tests.listCalls) {
		open = call
	}
	open = max(open, 0)
	if !value.At(open).Is("[ { (") || value.find(0, r.bodies.closures) >= 0 {
		return false
	}
	for _, row := range value.inside(open).splitAtCommas() {
		r.addRow(row, at)
	}
	return true
}

func (r *testReader) addRow(row Tokens, at place) {
	if len(row) == 0 {
		return
	}
	for i := range row {
		if r.skipsRow(row, i) {
			at.cutOff(SkippedRow)
		}
	}
	at.add(Row, row).Table = at.table
}

func (l *Language) skipsRow(row Tokens, i int) bool {
	t := row[i]
	if row.At(i - 2).Is(l.marks.object) {
		return t.Is(l.marks.skip) || t.Is(l.marks.fail) // pytest.param(1, marks=pytest.mark.skip)
	}
	return t.Is(l.marks.rowFields) && row.At(i+1).Is(":") && row.At(i+2).Is(l.constants.trues) // {skip: true}
}

// addNamedTables adds the rows of the lists that checks run over, in place of the statements that hold them.
func (r *testReader) addNamedTables() {
	holders := map[*Token]bool{}
	for _, a := range r.assignments {
		a.at.table = a.name
		if r.tables[a.name] && len(a.value) > 0 && r.addRows(a.value, a.at) {
			holders[&a.value[len(a.value)-1]] = true
		}
	}
	if len(holders) == 0 {
		return
	}
	for _, block := range r.blocks {
		block.Steps = slices.DeleteFunc(block.Steps, func(step Step) bool {
			return step.Kind == Action && holders[&step.Tokens[len(step.Tokens)-1]]
		})
	}
}

// withoutListBrackets returns the elements of a list, and any other code as it is.
func (ts Tokens) withoutListBrackets() Tokens {
	if ts.At(0).Is("[ (") {
		return ts.inside(0)
	}
	return ts
}

// PartialLoop returns the header of a loop that runs over only a slice or selection of a list, or nil.
func (l *Language) PartialLoop(block *TestCode) *Step {
	isCut := map[string]bool{}
	for i := range block.Steps {
		step := &block.Steps[i]
		code := step.Tokens
		cuts := step.Kind == Action && l.expressionOf(code).Losses["parts"] != ""
		if cuts && code.At(1).Is("=") && code.At(2).Text == code[0].Text {
			isCut[code[0].Text] = true // rows = rows[:1]
		}
		isLoop := code[0].Is(l.statements.loops) || code.Has(l.statements.loopMethods)
		if isLoop && (cuts || slices.ContainsFunc(code, func(t Token) bool { return isCut[t.Text] })) {
			return step
		}
	}
	return nil
}
