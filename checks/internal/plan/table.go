package plan

import (
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/markdown"
)

// row is a table's line.
type row struct {
	cells []tokens
	// written is the same cells before they were split into tokens.
	written []markdown.Text
}

func newRow(written markdown.Row) row {
	r := row{cells: make([]tokens, len(written.Cells)), written: written.Cells}
	for i, cell := range written.Cells {
		r.cells[i] = tokenize(cell)
	}
	return r
}

// at is safe past either end.
func (r row) at(column int) tokens {
	if column < 0 || column >= len(r.cells) {
		return nil
	}
	return r.cells[column]
}

// isPlain recognises | `path` | MODIFY |, which needs no header.
func (r row) isPlain() bool {
	if len(r.at(0)) != 1 || !r.at(0)[0].quoted {
		return false
	}
	said := readRemark(r.at(1))
	return said.isBare || said.stance == denial
}

// isOptional reports whether a cell opens with "May need", or is only "Optional".
func (r row) isOptional() bool {
	return slices.ContainsFunc(r.cells, func(cell tokens) bool {
		return cell.at(0).is(doubts) || (cell.at(0).isMark("optional") && !cell.at(1).isWord())
	})
}

// columns is the layout of a table.
type columns struct {
	// file is -1 if no column lists files.
	file int
	// isFileColumn is set if the header calls it that, and isPlaceColumn if it calls it "Where" or "Location".
	isFileColumn, isPlaceColumn bool
	// changes are the columns headed "Change" or "Action". verdicts has those, and the likes of "Type" and "Status".
	changes, verdicts []int
	// isForReading is set if a header shows that the files are only looked at, as "Pattern to follow" does.
	isForReading bool
}

func (r *reader) readTable(table markdown.Block, s scope) {
	var header row
	var rows []row
	if table.Header != nil {
		header = newRow(*table.Header)
	}
	// A rule under the first row does not make a header of it.
	if header.isPlain() {
		rows = append(rows, header)
		header = row{}
	}
	for _, written := range table.Rows {
		rows = append(rows, newRow(written))
	}
	layout := findColumns(header, rows)
	for _, current := range rows {
		if current.at(layout.file) != nil {
			r.readRow(current, layout, s)
		}
	}
}

func findColumns(header row, rows []row) columns {
	if header.cells == nil && slices.ContainsFunc(rows, row.isPlain) {
		return columns{isFileColumn: true, changes: []int{1}, verdicts: []int{1}}
	}
	layout := columns{file: firstColumnWithNames(rows)}
	// "File type" may head a column of words, with the paths under "File".
	if at := slices.IndexFunc(header.cells, isFileHeader); at >= 0 && !isFileHeader(header.at(layout.file)) {
		layout.file = at
	}
	for i, title := range header.cells {
		switch {
		case i == layout.file:
			layout.isFileColumn = isFileHeader(title)
			layout.isPlaceColumn = title.has(locations)
		case title.has(changes) && title.has(verdicts), title.at(0).isMark("action", "actions", "operation", "op"):
			layout.changes = append(layout.changes, i)
			layout.verdicts = append(layout.verdicts, i)
		case title.has(verdicts):
			layout.verdicts = append(layout.verdicts, i)
		case title.has(onlyForReading):
			layout.isForReading = true
		}
	}
	return layout
}

func isFileHeader(title tokens) bool {
	return title.has(files) && !title.hasMark("code", "areas", "modules", "components")
}

func firstColumnWithNames(rows []row) int {
	for _, current := range rows {
		if at := slices.IndexFunc(current.cells, func(cell tokens) bool { return fromName(cell).at(0).isFile() }); at >= 0 {
			return at
		}
	}
	return -1
}

// fromName skips what may stand before the name in a cell, as in "New: `a.go`".
func fromName(cell tokens) tokens {
	return cell.skip(func(t token) bool { return t.shape == notFile && (!t.isWord() || t.is(changes|fills)) })
}

func (r *reader) readRow(current row, layout columns, s scope) {
	said, weight := layout.readCells(current, s)
	if said.stance == affirmation && current.isOptional() {
		said.stance = hedge
	}
	cell := current.cells[layout.file]
	written := current.written[layout.file]
	isExact := layout.isFileColumn && (weight == outright || s.wholeList)
	if path, ok := wholeCellPath(written); ok && isExact {
		cell = tokens{{text: path, shape: oneFile, quoted: true, line: written.Line}}
	}
	start := fromName(cell)
	if start.at(0).shape == notFile {
		return
	}
	names, tail := group(start)
	own := readRemark(cell[:len(cell)-len(start)]).or(readRemark(tail))
	if own.weakens() {
		said = own
	}
	said = said.or(own)
	// A table of files and their changes is the plan's own list, whatever its title.
	s.wholeList = s.wholeList || (layout.isFileColumn && len(layout.changes) > 0)
	r.claim(names, said, max(weight, layout.strengthIn(s, said)), s)
}

// strengthIn is what a row's place says for it.
func (c columns) strengthIn(s scope, said remark) strength {
	switch {
	case c.isForReading:
		return possible
	case s.role == fileList:
		return listed
	case s.role == keyFiles && said.stance != affirmation:
		return noted
	case c.isFileColumn && (s.role == work || s.role == keyFiles):
		return s.weightOfSubject()
	case said.stance == affirmation && (c.isFileColumn || c.isPlaceColumn):
		return instructed
	}
	return possible
}

// wholeCellPath takes a cell for one path, whatever characters it has, if it holds nothing else.
func wholeCellPath(cell markdown.Text) (string, bool) {
	isBlank := func(span markdown.Span) bool { return strings.TrimSpace(span.Text) == "" }
	spans := slices.DeleteFunc(slices.Clone(cell.Spans), isBlank)
	if len(spans) != 1 {
		return "", false
	}
	path := withoutSuffix(cell.String())
	switch {
	case len(path) > longestName, strings.Trim(path, "-—.") == "":
		return "", false
	case words().phrases[strings.ToLower(path)]&(none|doubts) != 0:
		return "", false // N/A
	case strings.HasSuffix(path, "()"), strings.Contains(path, ", ") && !strings.Contains(path, "{"):
		return "", false // a function, or several files
	case spans[0].Code:
		return path, true
	}
	return path, strings.ContainsAny(path, "./") && !strings.ContainsAny(path, " \t")
}

// readCells reads the cells beside the file, and says how much their answer weighs.
func (c columns) readCells(current row, s scope) (remark, strength) {
	for _, i := range c.verdicts {
		if said := readRemark(current.at(i)); said.isBare {
			return said, outright
		}
	}
	for _, i := range c.changes {
		cell := current.at(i)
		said := readRemark(cell)
		switch {
		case len(cell) == 1 && cell[0].isDash():
			return remark{stance: hedge}, possible
		case said.stance != silence && said.stance != description:
			return said, listed
		case s.role == keyFiles && cell.wordCount() > 0:
			// A key file with words in a "Change" column is not there only to be read.
			return remark{stance: affirmation}, listed
		}
	}
	return c.readOtherCells(current)
}

// readOtherCells looks for a word on the file under any header.
func (c columns) readOtherCells(current row) (remark, strength) {
	for i, cell := range current.cells {
		said := readRemark(cell)
		switch {
		case i == c.file:
			continue
		case said.isBare:
			return said, listed
		case said.stance == hedge, said.stance == denial && cell.has(denies):
			return said, possible
		case said.stance == reading && (cell.wordCount() <= 2 || cell.has(onlyForReading)):
			return said, possible
		case cell.at(0).isVerb():
			// "Create the client" asks for a change, and "Creates the client" says what the file does.
			return said, possible
		}
	}
	return remark{}, possible
}
