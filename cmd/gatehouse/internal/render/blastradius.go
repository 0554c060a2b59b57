package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/report"
)

// maxUnplannedRows keeps the planned files visible when many others have changed.
const maxUnplannedRows = 20

// Coverage prints each planned file with its status, then the verdict.
func (p *Printer) Coverage(c report.Coverage) {
	if c.Total == 0 || !hasPlannedFiles(c) {
		p.Verdict(c.Verdict)
		return
	}
	since := ""
	if c.Base != "" {
		since = fmt.Sprintf(" since %.7s", c.Base)
	}
	p.line(p.styled(bold, c.Plan), p.styled(dim, since))
	p.table(slices.Concat(
		entryRows(green, "covered", c.Covered),
		entryRows(yellow, "deferred", c.Deferred),
		entryRows(dim, "unverifiable", c.Unverifiable),
		entryRows(red, "unaddressed", c.Unaddressed),
		entryRows(yellow, "dropped", c.Dropped),
		entryRows(dim, "possible", c.Possible),
		entryRows(dim, "unplanned", c.Unplanned[:min(len(c.Unplanned), maxUnplannedRows)]),
		suggestionRows(c.Suggestions),
	))
	more := len(c.Unplanned) - maxUnplannedRows
	if more > 0 {
		p.line(p.styled(dim, fmt.Sprintf("  and %d more unplanned; --json lists them all", more)))
	}
	p.line()
	if block := c.Block; block.Header != "" {
		// The table has listed the files, and a person makes no tool call.
		c.Message = strings.TrimSpace(block.Header + "\n" + block.Coverage + "\n" + block.Remedy + "\n  " + block.Command)
	}
	p.Verdict(c.Verdict)
}

func hasPlannedFiles(c report.Coverage) bool {
	return len(c.Covered)+len(c.Deferred)+len(c.Unaddressed)+len(c.Unverifiable) > 0
}

// Plan prints what was read from a plan.
func (p *Printer) Plan(plan report.Plan) {
	p.line(p.styled(bold, plan.Plan))
	p.table(append(entryRows(green, "planned", plan.Files), entryRows(dim, "possible", plan.Possible)...))
	if len(plan.Files) == 0 {
		p.Text("  It names no file that it will definitely change. A table with the columns File and Change is always read.")
	} else {
		p.line(p.styled(dim, "  Is a file missing? A table with the columns File and Change is always read."))
	}
}

// ActivePlan prints the plan that has just become active.
func (p *Printer) ActivePlan(active report.ActivePlan) {
	if active.Outcome == gate.Pass {
		p.Plan(active.Plan)
		p.table(suggestionRows(active.Suggestions))
		p.line()
	}
	p.Confirmation(active.Verdict)
}

func entryRows(s style, status string, entries []report.Entry) []row {
	var rows []row
	for _, entry := range entries {
		line := ""
		if entry.Line > 0 {
			line = fmt.Sprintf("line %d", entry.Line)
		}
		if entry.Ticked {
			line += ", ticked"
		}
		rows = append(rows, newRow(s, status, string(entry.Change), entry.Path, line, remark(entry)))
	}
	return rows
}

// remark is why an entry is deferred or unverifiable, or where its work was done.
func remark(entry report.Entry) string {
	if entry.As != "" {
		return "as " + entry.As
	}
	return entry.Reason
}
