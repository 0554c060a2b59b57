package checks

import (
	"context"
	"slices"
	"time"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/tdd"
	"github.com/gatehouse/gatehouse/checks/internal/work"
	"github.com/gatehouse/gatehouse/checks/report"
)

// Status gives the plan's progress, the state of the tests and the workflow's phase. It changes and logs nothing.
func (w Workspace) Status(ctx context.Context) (report.Status, error) {
	return inspect(ctx, w, func(e *event.Event) (report.Status, error) {
		status := report.Status{
			Root:     e.Project().Root,
			Plan:     coverage(e, blastradius.Query{}),
			Workflow: phaseGate(e),
		}
		tests, _ := evidence.Assess(e, evidence.Question{Changes: func() work.Changes { return work.All(e) }})
		status.Tests = tests.Tests
		status.TDD, _ = tdd.Status(e)
		status.Trust, _ = trustOf(e)
		lastHook := e.Project().LastHook()
		if !lastHook.IsZero() {
			status.LastHook = lastHook.Format(time.RFC3339)
		}
		return status, nil
	})
}

// Log returns the latest verdicts, oldest first. It leaves out the routine ones unless all is set.
func (w Workspace) Log(ctx context.Context, most int, all bool) ([]report.LogEntry, error) {
	return inspect(ctx, w, func(e *event.Event) ([]report.LogEntry, error) {
		entries, err := e.Project().ReadLog()
		if !all {
			entries = slices.DeleteFunc(entries, isRoutine)
		}
		count := min(max(most, 0), len(entries))
		return entries[len(entries)-count:], err
	})
}

// isRoutine is true of a check that passed, told the person nothing and changed nothing.
func isRoutine(entry report.LogEntry) bool {
	if entry.Verdict != gate.Pass || entry.Notice != "" {
		return false
	}
	attempts := []gate.Kind{gate.Edit, gate.Run, gate.Delegate, gate.UseSkill, gate.CallForge, gate.Stop}
	questions := []string{"check", "check edit", "done", "phase gate", "validate"}
	return slices.Contains(attempts, gate.Kind(entry.Action)) || slices.Contains(questions, entry.Action)
}
