package checks

import (
	"context"
	"time"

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

// Log returns the latest verdicts, oldest first.
func (w Workspace) Log(ctx context.Context, most int) ([]report.LogEntry, error) {
	return inspect(ctx, w, func(e *event.Event) ([]report.LogEntry, error) { return e.Project().ReadLog(most) })
}
