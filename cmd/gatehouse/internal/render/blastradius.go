package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/report"
)

// unplannedShown keeps a large change from burying the files that matter.
const unplannedShown = 20

// Coverage prints each planned file with its status, then the verdict.
func (p *Printer) Coverage(c report.Coverage) {
	if c.Total == 0 || len(c.Covered)+len(c.Deferred)+len(c.Unaddressed)+len(c.Unverifiable) == 0 {
		p.Verdict(c.Verdict)
		return
	}
	since := ""
	if c.Base != "" {
		since = fmt.Sprintf(" since %.7s", c.Base)
	}
	p.line(p.paint(bold, c.Plan), p.paint(dim, since))
	p.table(slices.Concat(
		entryRows(green, "covered", c.Covered),
		entryRows(yellow, "deferred", c.Deferred),
		entryRows(dim, "unverifiable", c.Unverifiable),
		entryRows(red, "unaddressed", c.Unaddressed),
		entryRows(dim, "unplanned", c.Unplanned[:min(len(c.Unplanned), unplannedShown)]),
		adviceRows(c.Suggestions),
	))
	if more := len(c.Unplanned) - unplannedShown; more > 0 {
		p.line(p.paint(dim, fmt.Sprintf("  and %d more unplanned; --json lists them all", more)))
	}
	p.line()
	// The table has already listed the files.
	lines := slices.DeleteFunc(strings.Split(c.Message, "\n"), func(line string) bool {
		return line == "" || strings.HasPrefix(line, "  - ") || strings.HasPrefix(line, "  and ") || strings.HasPrefix(line, "  record_deferral ")
	})
	c.Message = strings.Join(lines, "\n")
	p.Verdict(c.Verdict)
}

// Plan prints what was read from a plan.
func (p *Printer) Plan(plan report.Plan) {
	p.line(p.paint(bold, plan.Plan))
	p.table(append(entryRows(green, "planned", plan.Files), entryRows(dim, "possible", plan.Possible)...))
	if len(plan.Files) == 0 {
		p.Text("  It commits to change no file. A table with the columns File and Change is always read.")
	}
}

// ActivePlan prints the plan that has just become active.
func (p *Printer) ActivePlan(active report.ActivePlan) {
	if active.Outcome == gate.Pass {
		p.Plan(active.Plan)
		p.table(adviceRows(active.Suggestions))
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
		rows = append(rows, row{s, []string{status, string(entry.Change), entry.Path, line, entry.Reason}})
	}
	return rows
}
