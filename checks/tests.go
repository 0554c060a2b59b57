package checks

import (
	"cmp"
	"context"
	"io"
	"strings"
	"time"

	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/workflow"
	"github.com/gatehouse/gatehouse/checks/report"
)

// TestRequest says which tests to run. Its zero value is all, with the configured or detected command.
type TestRequest struct {
	// Target is a test file, a folder or a test's name.
	Target string
	// Command replaces the project's command. It must come from a person, never from an agent.
	Command []string
	// Output, if set, gets the runner's output as it comes.
	Output io.Writer
}

// RunTests runs the tests and records the result for the worktree. Cancelling ctx ends all their processes.
func (w Workspace) RunTests(ctx context.Context, r TestRequest) (report.TestRun, error) {
	return w.recordRun(ctx, func(e *event.Event) (evidence.Record, error) {
		return evidence.Execute(e, r.Command, r.Target, r.Output)
	})
}

// TestOutput is a run that has been made elsewhere.
type TestOutput struct {
	// Reports are the output of its runner, or its report files.
	Reports []io.Reader
	// Written, if known, is when the oldest of them was written. The run does not count for source that is newer.
	Written time.Time
	// Command, if known, tells what the run covered.
	Command string
	// ExitCode is nil if it is not known.
	ExitCode *int
}

// RecordTests reads a run and records it for the worktree.
func (w Workspace) RecordTests(ctx context.Context, output TestOutput) (report.TestRun, error) {
	return w.recordRun(ctx, func(e *event.Event) (evidence.Record, error) {
		return evidence.Import(e, output.Reports, output.Written, output.Command, output.ExitCode)
	})
}

func (w Workspace) recordRun(ctx context.Context, get func(*event.Event) (evidence.Record, error)) (report.TestRun, error) {
	return request(ctx, w, func(e *event.Event) (report.TestRun, error) {
		record, err := get(e)
		if err != nil {
			return report.TestRun{}, err
		}
		result := record.Report()
		keepErr := evidence.KeepRun(e, record)
		watched, watchErr := workflow.RecordTestRun(e, record)
		result.Message = strings.Join(append([]string{result.Message}, watched.Warnings...), " ")
		stateErr := e.SaveState()
		if err := cmp.Or(keepErr, watchErr, stateErr); err != nil {
			result.Message += " Not every gate will see this run: " + describe(err)
		}
		return result, nil
	})
}
