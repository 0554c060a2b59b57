package render

import (
	"fmt"
	"strings"
	"time"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/report"
)

var runStyles = map[report.RunStatus]style{report.Green: green, report.Red: red, report.BuildError: red}

// Status prints a project at a glance.
func (p *Printer) Status(s report.Status) {
	plan := s.Plan
	rows := []row{{dim, []string{"plan", "none"}}}
	if plan.Outcome == gate.Unknown {
		rows[0] = row{yellow, []string{"plan", firstLine(plan.Message)}}
	} else if plan.Plan != "" {
		rows[0] = row{outcomeStyles[plan.Outcome], []string{"plan", fmt.Sprintf("%s: %d of %d files covered", plan.Plan, len(plan.Covered), plan.Total)}}
	}
	for _, entry := range plan.Unaddressed {
		rows = append(rows, row{red, []string{"owed", entry.Path}})
	}
	for _, entry := range plan.Deferred {
		rows = append(rows, row{yellow, []string{"deferred", entry.Path + ": " + entry.Reason}})
	}
	rows = append(rows, row{runStyles[s.TDD.Status], []string{"tests", s.TDD.Message}})
	if s.TDD.Enabled {
		rows = append(rows, row{plain, []string{"tdd", s.TDD.Next}})
	}
	if flow := s.Workflow; flow.Phase != "" {
		rows = append(rows, row{outcomeStyles[flow.Outcome], []string{"phase", fmt.Sprintf("%s, with %d unmet", flow.Phase, len(flow.Unmet))}})
	}
	hook := "none has fired here; see: gatehouse doctor"
	if s.LastHook != "" {
		hook = "last fired " + localTime(s.LastHook)
	}
	p.table(append(rows, row{dim, []string{"hook", hook}}))
}

// StatusLine prints the same in a few words.
func (p *Printer) StatusLine(s report.Status) {
	parts := []string{"no plan"}
	if plan := s.Plan; plan.Outcome == gate.Unknown {
		parts[0] = "plan unknown"
	} else if plan.Plan != "" {
		parts[0] = fmt.Sprintf("plan %d/%d", len(plan.Covered), plan.Total)
	}
	if deferred := len(s.Plan.Deferred); deferred > 0 {
		parts = append(parts, fmt.Sprint(deferred, " deferred"))
	}
	if s.TDD.Status != report.NoRun {
		parts = append(parts, "tests "+string(s.TDD.Status))
	}
	if s.Workflow.Phase != "" {
		parts = append(parts, "phase "+s.Workflow.Phase)
	}
	p.line(p.paint(plain, strings.Join(parts, " | ")))
}

// Log prints verdicts, each with its reason.
func (p *Printer) Log(entries []report.LogEntry) {
	if len(entries) == 0 {
		p.Text("No verdict has been logged in this worktree.")
	}
	for _, entry := range entries {
		p.line(p.paint(dim, localTime(entry.Time)), " ", p.paint(outcomeStyles[entry.Verdict], string(entry.Verdict)), " ", p.paint(bold, entry.Gate), p.paint(dim, " on "+entry.Action))
		p.indented("  ", strings.ReplaceAll(strings.TrimSpace(entry.Message+"\n"+entry.Notice), "\n\n", "\n"))
	}
}

func localTime(stamp string) string {
	if parsed, err := time.Parse(time.RFC3339, stamp); err == nil {
		return parsed.Local().Format(time.DateTime)
	}
	return stamp
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}
