package render

import (
	"fmt"
	"strings"
	"time"

	"github.com/gatehouse/gatehouse/checks/advice"
	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/report"
)

var runStyles = map[report.RunStatus]style{
	report.Green: green, report.Red: red, report.BuildError: red, report.Stale: yellow, report.Partial: yellow,
}

// Status prints a summary of the plan, the tests, the workflow and the hook.
func (p *Printer) Status(s report.Status) {
	rows := []row{planRow(s.Plan)}
	for _, entry := range s.Plan.Unaddressed {
		rows = append(rows, newRow(red, "to do", entry.Path))
	}
	for _, entry := range s.Plan.Deferred {
		rows = append(rows, newRow(yellow, "deferred", entry.Path+": "+entry.Reason))
	}
	rows = append(rows, newRow(runStyles[s.Tests.Status], "tests", s.Tests.Message))
	if s.TDD.Enabled {
		rows = append(rows, newRow(plain, "tdd", s.TDD.Next))
	}
	for _, consent := range s.Trust.Consents {
		if !consent.Granted {
			rows = append(rows, newRow(yellow, "trust", consent.String()+"; to allow it, run: "+consent.Command))
		}
	}
	if s.Workflow.Phase != "" {
		phase := fmt.Sprintf("%s (unmet requirements: %d)", s.Workflow.Phase, len(s.Workflow.Unmet))
		rows = append(rows, newRow(outcomeStyles[s.Workflow.Outcome], "phase", phase))
	}
	hook := "none has fired here; see: " + advice.Command("doctor")
	if s.LastHook != "" {
		hook = "last fired " + localTime(s.LastHook)
	}
	rows = append(rows, newRow(dim, "hook", hook))
	p.table(rows)
}

func planRow(plan report.Coverage) row {
	if plan.Outcome == gate.Unknown {
		return newRow(yellow, "plan", firstLine(plan.Message))
	}
	if plan.Plan == "" {
		return newRow(dim, "plan", "none")
	}
	progress := fmt.Sprintf("%s: %d of %d files covered", plan.Plan, len(plan.Covered), plan.Total)
	return newRow(outcomeStyles[plan.Outcome], "plan", progress)
}

// StatusLine prints the status on one line.
func (p *Printer) StatusLine(s report.Status) {
	parts := []string{planProgress(s.Plan)}
	if len(s.Plan.Deferred) > 0 {
		parts = append(parts, fmt.Sprintf("%d deferred", len(s.Plan.Deferred)))
	}
	if s.Tests.Status != report.NoRun {
		parts = append(parts, "tests "+string(s.Tests.Status))
	}
	if s.Workflow.Phase != "" {
		parts = append(parts, "phase "+s.Workflow.Phase)
	}
	p.line(p.styled(plain, strings.Join(parts, " | ")))
}

func planProgress(plan report.Coverage) string {
	if plan.Outcome == gate.Unknown {
		return "plan unknown"
	}
	if plan.Plan == "" {
		return "no plan"
	}
	return fmt.Sprintf("plan %d/%d", len(plan.Covered), plan.Total)
}

// Log prints verdicts, each with its reason.
func (p *Printer) Log(entries []report.LogEntry) {
	if len(entries) == 0 {
		p.Text("Nothing has been held, told or recorded in this worktree.")
	}
	for _, entry := range entries {
		// "pass" would be misread beside a red run.
		if entry.Action == string(gate.Ran) && entry.Verdict == gate.Pass {
			entry.Verdict = "recorded"
		}
		p.line(
			p.styled(dim, localTime(entry.Time)), " ",
			p.styledOutcome(entry.Verdict), " ",
			p.styled(bold, entry.Gate),
			p.styled(dim, " ("+entry.Action+")"),
		)
		reason := strings.TrimSpace(entry.Message + "\n" + entry.Notice)
		p.indented("  ", strings.ReplaceAll(reason, "\n\n", "\n"))
	}
}

func localTime(timestamp string) string {
	parsed, err := time.Parse(time.RFC3339, timestamp)
	if err != nil {
		return timestamp
	}
	return parsed.Local().Format(time.DateTime)
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}
