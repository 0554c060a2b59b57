package blastradius

import (
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/markdown"
)

// withDeferral returns the file with one item deferred and a row for every
// other. It leaves other deferrals, and everything that is not a row, as they are.
func (c coverage) withDeferral(items []item, put *item, reason string) string {
	newline := "\n"
	if len(c.lines) > 0 && strings.HasSuffix(c.lines[0], "\r\n") {
		newline = "\r\n"
	}
	byPath := map[string][]coverageRow{}
	for _, row := range c.rows {
		byPath[row.path] = append(byPath[row.path], row)
	}
	lines := slices.Clone(c.lines)
	if c.end < 0 {
		c.endLayout = plainLayout
	}
	var added []string
	for i := range items {
		it := &items[i]
		state, note := it.status, ""
		if it == put {
			state, note = deferred, markdown.Escape(reason)
		}
		listed := false
		for _, name := range it.names() {
			for _, row := range byPath[name] {
				listed = listed || it != put || row.reason >= 0
				if it == put || row.state != deferred && row.state != "" && row.state != state && state != deferred {
					lines[row.index] = row.rewritten(lines[row.index], state, note)
				}
			}
		}
		if !listed {
			added = append(added, newRow(c.endLayout, it, state, note)+newline)
		}
	}
	if len(added) == 0 {
		return strings.Join(lines, "")
	}
	end := c.end
	if end < 0 {
		opening := newline
		if len(lines) == 0 {
			opening = "# Blast radius coverage" + newline + newline
		}
		end = len(lines) - 1
		added = slices.Insert(added, 0, opening, "| File | Change Type | Status | Rationale |"+newline, "|---|---|---|---|"+newline)
	} else {
		indent, _, _ := strings.Cut(lines[end], "|")
		for i := range added {
			if strings.Trim(indent, " \t>") == "" {
				added[i] = indent + added[i]
			}
		}
	}
	if end >= 0 && !strings.HasSuffix(lines[end], "\n") {
		lines[end] += newline
	}
	return strings.Join(slices.Insert(lines, end+1, added...), "")
}

// rewritten changes a row's status and, if note is not empty, its reason.
func (r coverageRow) rewritten(line string, state status, note string) string {
	cells := slices.Clone(r.cells)
	for len(cells) < r.width {
		cells = append(cells, " ")
	}
	cells[r.status] = " " + string(state) + " "
	if note != "" && r.reason >= 0 {
		if cells[r.reason] = " " + note + " "; r.reason == r.width-1 {
			cells = cells[:r.width]
		}
	}
	indent := line[:len(line)-len(strings.TrimLeft(line, " \t>"))]
	return indent + "|" + strings.Join(cells, "|") + "|" + line[len(strings.TrimRight(line, "\r\n")):]
}

func newRow(columns layout, it *item, state status, note string) string {
	cells := make([]string, columns.width)
	cells[columns.file] = "`" + strings.ReplaceAll(gate.Printable(it.Path), "|", `\|`) + "`"
	cells[columns.status], cells[columns.reason] = string(state), note
	if columns.change >= 0 {
		cells[columns.change] = string(it.Change)
	}
	return "| " + strings.Join(cells, " | ") + " |"
}
