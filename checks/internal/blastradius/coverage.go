package blastradius

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/markdown"
	"github.com/gatehouse/gatehouse/checks/internal/plan"
	"github.com/gatehouse/gatehouse/checks/textfile"
)

// layout says which column of a coverage table holds what; -1 is none.
type layout struct{ file, change, status, reason, width int }

// plainLayout is that of the tables gatehouse writes, and of rows without a header.
var plainLayout = layout{file: 0, change: 1, status: 2, reason: 3, width: 4}

// coverageRow is one file's row. Its cells are as written, so that rewriting one keeps the others.
type coverageRow struct {
	layout
	index int // in coverage.lines
	cells []string
	path  string
	state status
}

// coverage is a coverage file, which people also edit by hand.
type coverage struct {
	// lines keep their endings.
	lines []string
	rows  []coverageRow
	// New rows go after the line at index end, in the layout of its table. end is -1 if no table can take them.
	end       int
	endLayout layout
}

func parseCoverage(text string) (coverage, error) {
	blocks, err := markdown.Parse(text)
	c := coverage{lines: markdown.Lines(text), end: -1}
	for _, table := range markdown.Tables(blocks) {
		rows, columns, last := table.Rows, plainLayout, -1
		if table.Header != nil {
			if found, ok := findLayout(*table.Header); ok {
				columns, last = found, table.Header.Line // the rule under the header
			} else {
				rows = slices.Insert(rows, 0, *table.Header)
			}
		}
		for _, row := range rows {
			parsed := coverageRow{layout: columns, index: row.Line - 1, cells: markdown.SplitRow(c.lines[row.Line-1])}
			parsed.path, parsed.state = pathIn(parsed.cell(columns.file)), statusIn(parsed.cell(columns.status))
			if last >= 0 || parsed.state != "" {
				c.rows, last = append(c.rows, parsed), parsed.index
			}
		}
		if last >= 0 && c.end < 0 && columns.reason >= 0 {
			c.end, c.endLayout = last, columns
		}
	}
	return c, err
}

func findLayout(header markdown.Row) (layout, bool) {
	taken := map[int]bool{}
	column := func(words ...string) int {
		for _, word := range words {
			for i, cell := range header.Cells {
				if !taken[i] && strings.Contains(strings.ToLower(cell.String()), word) {
					taken[i] = true
					return i
				}
			}
		}
		return -1
	}
	found := layout{width: len(header.Cells)}
	found.reason = column("rationale", "reason", "justification", "why", "note", "comment", "explanation", "detail")
	found.status = column("status", "coverage", "state", "disposition")
	found.file = column("file", "path")
	found.change = column("change", "action", "type")
	if found.reason < 0 && !taken[found.width-1] {
		found.reason = found.width - 1
	}
	isRow := slices.ContainsFunc(header.Cells, func(cell markdown.Text) bool { return statusIn(cell.String()) == deferred })
	return found, found.file >= 0 && found.status >= 0 && !isRow
}

func (r coverageRow) cell(column int) string {
	switch {
	case column < 0 || column >= len(r.cells):
		return ""
	case column == r.width-1:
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

// statusIn reads the first word of a cell, through bold type and emoji.
func statusIn(cell string) status {
	words := strings.FieldsFunc(strings.ToLower(cell), func(r rune) bool { return r < 'a' || r > 'z' })
	if len(words) > 0 && slices.Contains([]status{covered, deferred, unaddressed, unverifiable}, status(words[0])) {
		return status(words[0])
	}
	return ""
}

// deferrals maps each path marked deferred to its reason, which may be blank.
type deferrals map[string]string

func (c coverage) deferrals() deferrals {
	found := deferrals{}
	for _, row := range c.rows {
		if row.state == deferred && isPlaceholderReason(found[row.path]) {
			found[row.path] = markdown.Unescape(row.cell(row.reason))
		}
	}
	return found
}

func (d deferrals) reasonFor(it *item) (string, bool) {
	for _, name := range it.names() {
		if reason, ok := d[name]; ok {
			return reason, true
		}
	}
	return "", false
}

func (it *item) names() []string { return append([]string{it.Path}, it.spellings...) }

func (it *item) spelledAs(name string) bool { return slices.Contains(it.names(), plan.Normalize(name)) }

func (a *active) readCoverage() (coverage, error) {
	file := a.project.Abs(a.coverageFile())
	if a.project.Contains(a.project.Abs(a.path)) && !a.project.Contains(file) {
		return coverage{}, fmt.Errorf("the coverage file %s is a link out of the project; replace it with a file", a.coverageFile())
	}
	text, err := textfile.Read(file, markdown.SizeLimit)
	var c coverage
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		c, err = parseCoverage(text)
	}
	if err != nil {
		return c, fmt.Errorf("the coverage file %s cannot be read: %w", a.coverageFile(), err)
	}
	return c, nil
}

func (a *active) readDeferrals() (deferrals, error) {
	c, err := a.readCoverage()
	return c.deferrals(), err
}
