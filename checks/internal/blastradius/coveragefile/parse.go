package coveragefile

import (
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/blastradius/classify"
	"github.com/gatehouse/gatehouse/checks/internal/markdown"
	"github.com/gatehouse/gatehouse/checks/internal/plan"
)

// none stands for a column or a line that does not exist.
const none = -1

// layout says which column of a table holds what.
type layout struct{ file, change, status, reason, width int }

// defaultLayout is that of the tables that gatehouse writes, and of rows without a header.
var defaultLayout = layout{file: 0, change: 1, status: 2, reason: 3, width: 4}

// row is one file's row. Its cells are as written, so that rewriting one keeps the others.
type row struct {
	columns layout
	// line is the index in File.lines.
	line   int
	cells  []string
	path   string
	status classify.Status
}

// File is a coverage file.
type File struct {
	// lines keep their endings.
	lines []string
	rows  []row
	// New rows go after the line at appendAfter, in appendLayout. It is none if no table can take them.
	appendAfter  int
	appendLayout layout
}

// Parse fails only on a document past the limits of size or nesting.
func Parse(text string) (File, error) {
	blocks, err := markdown.Parse(text)
	f := File{lines: markdown.Lines(text), appendAfter: none, appendLayout: defaultLayout}
	for _, table := range markdown.Tables(blocks) {
		f.readTable(table)
	}
	return f, err
}

func (f *File) readTable(table markdown.Block) {
	rows := table.Rows
	columns := defaultLayout
	// lastLine stays none until something shows that this is a coverage table.
	lastLine := none
	if table.Header != nil {
		if found, ok := findLayout(*table.Header); ok {
			columns = found
			// Line counts from 1, so as an index it is the rule under the header.
			lastLine = table.Header.Line
		} else {
			rows = slices.Insert(rows, 0, *table.Header)
		}
	}
	for _, written := range rows {
		r := f.parseRow(written.Line-1, columns)
		if lastLine != none || r.status != "" {
			f.rows = append(f.rows, r)
			lastLine = r.line
		}
	}
	canTakeRows := lastLine != none && columns.reason != none
	if canTakeRows && f.appendAfter == none {
		f.appendAfter = lastLine
		f.appendLayout = columns
	}
}

func (f *File) parseRow(line int, columns layout) row {
	r := row{columns: columns, line: line, cells: markdown.SplitRow(f.lines[line])}
	r.path = pathIn(r.cell(columns.file))
	r.status = statusIn(r.cell(columns.status))
	return r
}

// findLayout reads a header. It reports false if that is no header of a coverage table.
func findLayout(header markdown.Row) (layout, bool) {
	taken := map[int]bool{}
	takeColumn := func(words ...string) int {
		for _, word := range words {
			for i, cell := range header.Cells {
				if !taken[i] && strings.Contains(strings.ToLower(cell.String()), word) {
					taken[i] = true
					return i
				}
			}
		}
		return none
	}
	found := layout{width: len(header.Cells)}
	found.reason = takeColumn("rationale", "reason", "justification", "why", "note", "comment", "explanation", "detail")
	found.status = takeColumn("status", "coverage", "state", "disposition")
	found.file = takeColumn("file", "path")
	found.change = takeColumn("change", "action", "type")
	lastColumn := found.width - 1
	if found.reason == none && !taken[lastColumn] {
		found.reason = lastColumn
	}
	isDeferralRow := slices.ContainsFunc(header.Cells, func(cell markdown.Text) bool {
		return statusIn(cell.String()) == classify.Deferred
	})
	return found, found.file != none && found.status != none && !isDeferralRow
}

func (r row) cell(column int) string {
	if column == none || column >= len(r.cells) {
		return ""
	}
	if column == r.columns.width-1 {
		// A bare | typed in the last column does not end it.
		return strings.TrimSpace(strings.Join(r.cells[column:], "|"))
	}
	return strings.TrimSpace(r.cells[column])
}

func pathIn(cell string) string {
	if _, quoted, ok := strings.Cut(cell, "`"); ok {
		cell, _, _ = strings.Cut(quoted, "`")
	} else {
		cell = strings.TrimSuffix(strings.TrimPrefix(cell, "**"), "**")
	}
	return plan.Normalize(strings.ReplaceAll(cell, `\|`, "|"))
}

// statusIn reads the first word of a cell, through bold type and emoji. It returns "" for any other word.
func statusIn(cell string) classify.Status {
	words := strings.FieldsFunc(strings.ToLower(cell), func(r rune) bool { return r < 'a' || r > 'z' })
	if len(words) == 0 {
		return ""
	}
	status := classify.Status(words[0])
	switch status {
	case classify.Covered, classify.Deferred, classify.Unaddressed, classify.Unverifiable:
		return status
	}
	return ""
}

// Deferrals returns the deferred paths. Of several rows for one path, the first with a real reason counts.
func (f File) Deferrals() classify.Deferrals {
	found := classify.Deferrals{}
	for _, r := range f.rows {
		if r.status == classify.Deferred && classify.IsPlaceholderReason(found[r.path]) {
			found[r.path] = markdown.Unescape(r.cell(r.columns.reason))
		}
	}
	return found
}
