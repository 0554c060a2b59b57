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

// isPlain recognises | `path` | MODIFY |, which needs no header.
func (r row) isPlain() bool {
	if len(r.cells) < 2 || len(r.cells[0]) != 1 || !r.cells[0][0].quoted || r.cells[1].wordCount() != 1 {
		return false
	}
	said := readRemark(r.cells[1])
	return said.isBare || said.stance == denial
}

// columns is the layout of a table.
type columns struct {
	// file is -1 if no column lists files.
	file int
	// isFileColumn is set if the header calls it that.
	isFileColumn bool
	// isPlaceColumn is set if the header calls it "Where" or "Location".
	isPlaceColumn bool
	// changes are the columns headed "Change" or "Action", and others the ones that may say as much.
	changes, others []int
	// isForReading is set if a header shows that the files are only looked at, as "Pattern to follow" does.
	isForReading bool
}

var plainColumns = columns{isFileColumn: true, changes: []int{1}}

func (r *reader) readTable(table markdown.Block, s scope) {
	var rows []row
	var header []tokens
	if table.Header != nil {
		first := newRow(*table.Header)
		// A rule under the first row does not make a header of it.
		if first.isPlain() {
			rows = append(rows, first)
		} else {
			header = first.cells
		}
	}
	for _, written := range table.Rows {
		rows = append(rows, newRow(written))
	}
	layout := findColumns(header, rows)
	for _, current := range rows {
		hasFileCell := layout.file >= 0 && layout.file < len(current.cells)
		if current.isPlain() && (header == nil || !hasFileCell) {
			r.readRow(current, plainColumns, s)
		} else if hasFileCell {
			r.readRow(current, layout, s)
		}
	}
}

func findColumns(header []tokens, rows []row) columns {
	layout := columns{file: slices.IndexFunc(header, isFileHeader)}
	layout.isFileColumn = layout.file >= 0
	firstWithNames := firstColumnWithNames(rows)
	// "File type" may head a column of words, with the paths in another.
	isMisnamed := layout.isFileColumn && header[layout.file].wordCount() > 1 && firstWithNames >= 0 && !hasNames(rows, layout.file)
	if !layout.isFileColumn || isMisnamed {
		layout.file = firstWithNames
		layout.isFileColumn = false
	}
	for i, title := range header {
		switch {
		case i == layout.file:
			layout.isPlaceColumn = title.has(locations)
		case title.has(changes) && title.has(verdicts), title.at(0).isMark("action", "actions", "operation", "op"):
			layout.changes = append(layout.changes, i)
		case title.has(verdicts | changes):
			layout.others = append(layout.others, i)
		case title.has(onlyForReading):
			layout.isForReading = true
		}
	}
	return layout
}

func isFileHeader(title tokens) bool {
	return slices.ContainsFunc(title, func(t token) bool {
		return t.is(files) && !t.isMark("code", "areas", "modules", "components")
	})
}

func firstColumnWithNames(rows []row) int {
	first := -1
	for _, current := range rows {
		at := slices.IndexFunc(current.cells, func(cell tokens) bool { return fromName(cell).at(0).shape != notFile })
		if at >= 0 && (first < 0 || at < first) {
			first = at
		}
	}
	return first
}

func hasNames(rows []row, column int) bool {
	return slices.ContainsFunc(rows, func(current row) bool {
		return column < len(current.cells) && fromName(current.cells[column]).at(0).shape != notFile
	})
}

// fromName skips what may stand before the name in a cell, as in "New: `a.go`".
func fromName(cell tokens) tokens {
	return cell.skip(func(t token) bool { return t.shape == notFile && (!t.isWord() || t.is(changes|fills)) })
}

func (r *reader) readRow(current row, layout columns, s scope) {
	// A key file with words in a "Change" column is not there only to be read.
	if s.role == keyFiles && layout.describesChange(current) {
		s.role = fileList
	}
	said, weight := layout.readCells(current)
	cell := current.cells[layout.file]
	isExact := layout.isFileColumn && (weight == outright || s.wholeList)
	if path, ok := wholeCellPath(current.written[layout.file]); ok && isExact {
		cell = tokens{{text: path, shape: shapeOfListedPath(path), quoted: true, line: current.written[layout.file].Line}}
	}
	start := fromName(cell)
	first := start.at(0)
	if first.shape == notFile || (first.shape == maybeFile && (!layout.isFileColumn || !first.quoted)) {
		return
	}
	names, tail := group(start)
	own := readRemark(cell[:len(cell)-len(start)]).or(readRemark(tail))
	switch {
	case weight == outright:
		if !layout.isFileColumn && !current.isPlain() {
			weight = listed
		}
	case own.isBare:
		said = own.or(said)
		weight = listed
	default:
		weight = max(weight, layout.strengthIn(s, said))
	}
	if own.weakens() || (own.stance == reading && !said.isBare) {
		said = own
	}
	r.claim(names, said.or(own), weight, s)
}

func (c columns) describesChange(current row) bool {
	return slices.ContainsFunc(c.changes, func(i int) bool {
		return i < len(current.cells) && current.cells[i].wordCount() > 0
	})
}

// strengthIn is what a row's place says for it, where it has no change word of its own.
func (c columns) strengthIn(s scope, said remark) strength {
	switch {
	case c.isForReading:
		return possible
	case s.role == fileList, s.role == keyFiles && said.stance == affirmation:
		return listed
	case s.role == keyFiles:
		return hinted
	case c.isFileColumn && s.subject == noSubject && (s.role == work || said.stance == affirmation):
		return implied
	case c.isPlaceColumn && s.subject == noSubject && s.role == work && said.stance == affirmation:
		return implied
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
	path := withoutSuffix(strings.TrimSpace(spans[0].Text))
	isBarePath := !strings.ContainsAny(path, " \t") && strings.ContainsAny(path, "./") && hasLetter(path)
	if !spans[0].Code && !isBarePath {
		return "", false
	}
	isSeveral := strings.Contains(path, ", ") && !strings.Contains(path, "{")
	isCall := strings.HasSuffix(path, "()")
	isNoName := words().phrases[strings.ToLower(path)]&(none|doubts) != 0 || strings.Trim(path, "-—.") == ""
	return path, !isSeveral && !isCall && !isNoName && len(path) <= longestName
}

// readCells reads the cells beside the file, and says how much their answer weighs.
func (c columns) readCells(current row) (remark, strength) {
	var said remark
	weight := possible
	for rank, i := range slices.Concat(c.changes, c.others) {
		if i >= len(current.cells) {
			continue
		}
		isChangeColumn := rank < len(c.changes)
		cell := readRemark(current.cells[i])
		if isChangeColumn && len(current.cells[i]) == 1 && current.cells[i][0].isDash() {
			cell.stance = hedge
		}
		if cell.isBare {
			return cell.weakenedBy(current), outright
		}
		if said.stance != silence {
			continue
		}
		if isChangeColumn && cell.stance > description {
			return cell, outright
		}
		if isChangeColumn && cell.stance == affirmation {
			weight = listed
		}
		if isChangeColumn || cell.weakens() || cell.stance == affirmation {
			said = cell
		}
	}
	if said.stance != silence {
		return said.weakenedBy(current), weight
	}
	return c.readOtherCells(current)
}

// readOtherCells looks for a word on the file under any header.
func (c columns) readOtherCells(current row) (remark, strength) {
	for i, cell := range current.cells {
		if i == c.file {
			continue
		}
		said := readRemark(cell)
		switch {
		case said.isBare:
			return said.weakenedBy(current), listed
		case said.stance == hedge, said.stance == denial && cell.has(denies):
			return said, possible
		case said.stance == reading && len(c.changes) == 0 && (cell.wordCount() <= 2 || cell.has(onlyForReading)):
			return said, possible
		case said.stance == affirmation && cell.at(0).is(changes) && !cell[0].isMark("creates"):
			// "Creates the client" says what the file does.
			return said.weakenedBy(current), possible
		}
	}
	return remark{}, possible
}

// weakenedBy hedges a change if another cell of its row opens with "Optional" or "May need".
func (m remark) weakenedBy(current row) remark {
	for _, cell := range current.cells {
		cell = cell.skip(isNoWord)
		opensWithDoubt := cell.at(0).is(doubts) && !cell[0].isMark("tbd")
		isOptional := cell.at(0).isMark("optional") && !cell.at(1).isWord()
		if m.stance == affirmation && (opensWithDoubt || isOptional) {
			m.stance = hedge
		}
	}
	return m
}
