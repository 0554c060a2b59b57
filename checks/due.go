package checks

import (
	"context"
	"fmt"
	"io"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/receipt"
	"github.com/gatehouse/gatehouse/checks/internal/runners"
	"github.com/gatehouse/gatehouse/checks/report"
)

// ran is what running the due tests and checks adds to a receipt.
type ran struct {
	failures []report.Failure
	warnings []string
}

func (r ran) addTo(done *report.Done) {
	done.Tests.Failures = r.failures
	done.Warnings = append(done.Warnings, r.warnings...)
}

// runDue runs the due checks that are not green, and then the tests unless they are.
// Each run is a request of its own, because a request looks at the source only once.
func (w Workspace) runDue(ctx context.Context, q DoneQuery) (ran, error) {
	if !q.Run {
		return ran{}, nil
	}
	before, err := w.due(ctx, q)
	if err != nil {
		return ran{}, err
	}
	for _, check := range before.checks {
		if check.Status == report.Green {
			continue
		}
		announce(q.Output, fmt.Sprintf("the check %q: %s", check.Name, check.Command))
		_, err := request(ctx, w, func(e *event.Event) (struct{}, error) {
			return struct{}{}, evidence.RunCheck(e, check.Definition, q.Output)
		})
		if err != nil {
			return ran{}, err
		}
	}
	return w.runDueTests(ctx, q)
}

func (w Workspace) runDueTests(ctx context.Context, q DoneQuery) (ran, error) {
	// A check may have changed the source.
	before, err := w.due(ctx, q)
	if err != nil || before.haveTestsPassed {
		return ran{}, err
	}
	announce(q.Output, "the tests")
	run, err := w.RunTests(ctx, TestRequest{Output: q.Output})
	switch {
	case err == nil || ctx.Err() != nil:
		return ran{failures: run.Failures}, err
	case before.areTestsDue:
		return ran{warnings: []string{"the tests were not run: " + describe(err)}}, nil
	default:
		return ran{}, nil // a project may have checks and no tests
	}
}

// due is what there is to run.
type due struct {
	checks                       []evidence.CheckAssessment
	areTestsDue, haveTestsPassed bool
}

func (w Workspace) due(ctx context.Context, q DoneQuery) (due, error) {
	return request(ctx, w, func(e *event.Event) (due, error) {
		r, err := receipt.CheckRuns(e, q.Base)
		return due{checks: r.Checks, areTestsDue: r.Tests.IsDueFor(r.Changes.Source()), haveTestsPassed: r.Tests.HasPassed()}, err
	})
}

func announce(output io.Writer, what string) {
	if output != nil {
		_, _ = fmt.Fprintln(output, "gatehouse: running", gate.Printable(what))
	}
}

// LikelyChecks returns the lint and type checks that the project seems to have. Only their names and commands are set.
func (w Workspace) LikelyChecks(ctx context.Context) ([]report.Check, error) {
	return request(ctx, w, func(e *event.Event) ([]report.Check, error) {
		var found []report.Check
		for _, check := range runners.LikelyChecks(runners.Folder(e.Project().Root)) {
			found = append(found, report.Check{Name: check.Name, Command: check.Command})
		}
		return found, nil
	})
}
