package plan

import (
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/markdown"
)

// columns is the layout of a table. file is -1 if no column lists files.
type columns struct {
	file int
	// named is set if the header calls that column a file column.
	named bool
	// verdicts are the columns that may say what happens to the file, likeliest first.
	verdicts []int
	// certain is the number of those that are headed "Change" or "Action".
	certain int
}

func (r *reader) table(table markdown.Block, c context) {
	rows := make([][]tokens, len(table.Rows))
	for i, row := range table.Rows {
		rows[i] = tokenizeRow(row)
	}
	var header []tokens
	if table.Header != nil {
		header = tokenizeRow(*table.Header)
		// A rule under the first row does not make a header of it.
		if isPlainRow(header) {
			header, rows = nil, slices.Insert(rows, 0, header)
		}
	}
	layout := findColumns(header, rows)
	for _, row := range rows {
		switch {
		case layout.file >= 0 && layout.file < len(row) && (header != nil || !isPlainRow(row)):
			r.row(row, layout, c)
		case isPlainRow(row):
			r.row(row, columns{named: true, verdicts: []int{1}, certain: 1}, c)
		}
	}
}

func tokenizeRow(row markdown.Row) []tokens {
	cells := make([]tokens, len(row.Cells))
	for i, cell := range row.Cells {
		cells[i] = tokenize(cell)
	}
	return cells
}

// isPlainRow recognises | `path` | MODIFY |, which needs no header.
func isPlainRow(row []tokens) bool {
	if len(row) < 2 || len(row[0]) != 1 || !row[0][0].quoted || row[1].wordCount() != 1 {
		return false
	}
	v := judge(row[1])
	return v.outright || v.stance == denied
}

func findColumns(header []tokens, rows [][]tokens) columns {
	layout := columns{file: -1}
	best := 0
	for i := range max(len(header), widest(rows)) {
		score := 0
		for _, row := range rows {
			if i < len(row) && nameIn(row[i]).at(0).shape != notFile {
				score++
			}
		}
		named := i < len(header) && slices.ContainsFunc(header[i], func(t token) bool { return t.is(files) && !t.isMark("code", "areas", "modules", "components") })
		if named && score > 0 {
			score += len(rows)
		}
		// A later column takes over only from one that lists no files by name.
		if score > best && !layout.named && (named || layout.file < 0) {
			best, layout.file, layout.named = score, i, named
		}
	}
	var likely []int
	for i, title := range header {
		switch {
		case i == layout.file || !title.has(verdicts):
		case title.has(changes) || title.at(0).isMark("action", "actions", "operation", "op"):
			layout.verdicts = append(layout.verdicts, i)
		default:
			likely = append(likely, i)
		}
	}
	layout.certain = len(layout.verdicts)
	layout.verdicts = append(layout.verdicts, likely...)
	return layout
}

func widest(rows [][]tokens) int {
	width := 0
	for _, row := range rows {
		width = max(width, len(row))
	}
	return width
}

// nameIn skips what may stand before the name in a cell, as in "New: `a.go`".
func nameIn(cell tokens) tokens {
	return cell.from(func(t token) bool { return t.shape == notFile && (!t.isWord() || t.is(changes|fills)) })
}

func (r *reader) row(row []tokens, layout columns, c context) {
	cell := row[layout.file]
	start := nameIn(cell)
	if start.at(0).shape == notFile {
		return
	}
	names, tail := group(start)
	own := judge(cell[:len(cell)-len(start)]).or(judge(tail))
	v, strength := rowVerdict(row, layout)
	switch {
	case strength == outright && !layout.named && !isPlainRow(row):
		strength = listed
	case strength == outright:
	case own.outright:
		v, strength = own.or(v), listed
	case c.topic == listTopic:
		strength = listed
	}
	if own.stance == hedged || own.stance == denied {
		v = own
	}
	if start[0].shape == maybeFile && (!layout.named || !start[0].quoted && (strength != outright || len(cell) > 1)) {
		return
	}
	r.claim(names, v.or(own), strength, c)
}

// rowVerdict reads the other cells of a row, and says how much the answer weighs.
func rowVerdict(row []tokens, layout columns) (verdict, strength) {
	var v verdict
	weight := mentioned
	for rank, i := range layout.verdicts {
		if i >= len(row) {
			continue
		}
		cell := judge(row[i])
		if rank < layout.certain && len(row[i]) == 1 && row[i][0].isMark("-", "--", "—", "–") {
			cell.stance = hedged
		}
		switch {
		case cell.outright || cell.stance > affirmed && rank < layout.certain && v.stance == silent:
			return cell.weakenedBy(row), outright
		case cell.stance == affirmed && rank < layout.certain && v.stance == silent:
			v, weight = cell, listed
		case cell.stance > affirmed && v.stance == silent && cell.stance != onlyRead:
			v = cell
		}
	}
	for i, cell := range row {
		if v.stance != silent || i == layout.file {
			continue
		}
		if other := judge(cell); other.outright {
			return other.weakenedBy(row), listed
		} else if other.stance == hedged || other.stance == denied && cell.has(denies) {
			v = other
		} else if other.stance == onlyRead && layout.certain == 0 && (cell.wordCount() == 1 || cell.wordCount() == 2 && i < layout.file) {
			v.stance = onlyRead // "Read" under a header such as "Role"
		}
	}
	return v.weakenedBy(row), weight
}

// weakenedBy hedges a change if another cell of its row opens with "Optional" or "May need".
func (v verdict) weakenedBy(row []tokens) verdict {
	for _, cell := range row {
		first := cell.from(func(t token) bool { return !t.isWord() })
		if v.stance == affirmed && (first.at(0).is(doubts) && !first[0].isMark("tbd") || first.at(0).isMark("optional") && !first.at(1).isWord()) {
			v.stance = hedged
		}
	}
	return v
}
