package coveragefile

import (
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/classify"
	"github.com/gatehouse/gatehouse/checks/internal/markdown"
)

// WithDeferrals returns the file's text with a row for every item. The items whose paths are in
// reasons are deferred. Other deferrals, and everything that is not a row, stay as they are.
func (f File) WithDeferrals(items classify.Items, reasons classify.Deferrals) string {
	e := newEditor(f)
	for _, it := range items {
		if reason, ok := reasons[it.Path]; ok {
			e.deferItem(it, markdown.Escape(reason))
		} else {
			e.refreshItem(it)
		}
	}
	return e.text()
}

// WithoutDeferrals returns the file's text with the items' deferrals and their reasons taken out. The rows stay.
func (f File) WithoutDeferrals(items classify.Items) string {
	e := newEditor(f)
	for _, it := range items {
		status := it.Status
		if status == classify.Deferred {
			status = classify.Unaddressed
		}
		for _, r := range e.rowsOf(it) {
			if r.status == classify.Deferred {
				e.rewrite(r, status, blankReason)
			}
		}
	}
	return e.text()
}

// WithoutRows is the file with only its other text, for the next plan.
func (f File) WithoutRows() File {
	lines := slices.Clone(f.lines)
	for _, r := range f.rows {
		lines[r.line] = ""
	}
	// A part of a file that was within the limits is within them too.
	emptied, _ := Parse(strings.Join(lines, ""))
	return emptied
}

// blankReason clears a row's reason, where an empty one would keep it.
const blankReason = " "

// editor collects the changes to a file.
type editor struct {
	File
	rowsByPath map[string][]row
	newRows    []string
}

func newEditor(f File) *editor {
	f.lines = slices.Clone(f.lines)
	e := &editor{File: f, rowsByPath: map[string][]row{}}
	for _, r := range f.rows {
		e.rowsByPath[r.path] = append(e.rowsByPath[r.path], r)
	}
	return e
}

func (e *editor) rowsOf(it classify.Item) []row {
	var rows []row
	for _, name := range slices.Compact(it.Names()) {
		rows = append(rows, e.rowsByPath[name]...)
	}
	return rows
}

func (e *editor) deferItem(it classify.Item, reason string) {
	reasonWritten := false
	for _, r := range e.rowsOf(it) {
		e.rewrite(r, classify.Deferred, reason)
		if r.columns.reason != none {
			reasonWritten = true
		}
	}
	if !reasonWritten {
		e.addRow(it, classify.Deferred, reason)
	}
}

// refreshItem brings an item's status up to date.
func (e *editor) refreshItem(it classify.Item) {
	rows := e.rowsOf(it)
	if len(rows) == 0 {
		e.addRow(it, it.Status, "")
	}
	if it.Status == classify.Deferred {
		return
	}
	for _, r := range rows {
		// A deferral is kept in case the change is undone, and a word that we do not know is the person's own.
		mustStay := r.status == classify.Deferred || r.status == ""
		if !mustStay && r.status != it.Status {
			e.rewrite(r, it.Status, "")
		}
	}
}

// rewrite changes a row's status and, unless that is empty, its reason.
func (e *editor) rewrite(r row, status classify.Status, reason string) {
	cells := slices.Clone(r.cells)
	for len(cells) < r.columns.width {
		cells = append(cells, " ")
	}
	cells[r.columns.status] = " " + string(status) + " "
	if reason != "" && r.columns.reason != none {
		cells[r.columns.reason] = " " + reason + " "
		// Cells past the last column were part of the old reason.
		if r.columns.reason == r.columns.width-1 {
			cells = cells[:r.columns.width]
		}
	}
	line := e.lines[r.line]
	indent := line[:len(line)-len(strings.TrimLeft(line, " \t>"))]
	ending := line[len(strings.TrimRight(line, "\r\n")):]
	e.lines[r.line] = indent + "|" + strings.Join(cells, "|") + "|" + ending
}

func (e *editor) addRow(it classify.Item, status classify.Status, reason string) {
	columns := e.appendLayout
	cells := make([]string, columns.width)
	cells[columns.file] = "`" + strings.ReplaceAll(gate.Printable(it.Path), "|", `\|`) + "`"
	cells[columns.status] = string(status)
	cells[columns.reason] = reason
	if columns.change != none {
		cells[columns.change] = string(it.Change)
	}
	e.newRows = append(e.newRows, "| "+strings.Join(cells, " | ")+" |")
}

func (e *editor) text() string {
	if len(e.newRows) == 0 {
		return strings.Join(e.lines, "")
	}
	if e.appendAfter != none {
		return e.insert(e.appendAfter+1, indentOf(e.lines[e.appendAfter]), e.newRows)
	}
	opening := []string{"", "| File | Change Type | Status | Rationale |", "|---|---|---|---|"}
	if len(e.lines) == 0 {
		opening = slices.Insert(opening, 0, "# Blast radius coverage")
	}
	return e.insert(len(e.lines), "", append(opening, e.newRows...))
}

// insert returns the text with new lines before the line at an index.
func (e *editor) insert(at int, indent string, newLines []string) string {
	newline := "\n"
	if len(e.lines) > 0 && strings.HasSuffix(e.lines[0], "\r\n") {
		newline = "\r\n"
	}
	var text strings.Builder
	text.WriteString(strings.Join(e.lines[:at], ""))
	if at > 0 && !strings.HasSuffix(e.lines[at-1], "\n") {
		text.WriteString(newline)
	}
	for _, line := range newLines {
		text.WriteString(indent + line + newline)
	}
	text.WriteString(strings.Join(e.lines[at:], ""))
	return text.String()
}

// indentOf returns what keeps a table's row inside a list or a quotation.
func indentOf(row string) string {
	indent, _, _ := strings.Cut(row, "|")
	if strings.Trim(indent, " \t>") != "" {
		return ""
	}
	return indent
}
