package workflow

import (
	"fmt"
	"slices"

	"github.com/gatehouse/gatehouse/checks/advice"
	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/runners"
	"github.com/gatehouse/gatehouse/checks/internal/secret"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
	"github.com/gatehouse/gatehouse/checks/internal/state"
	"github.com/gatehouse/gatehouse/checks/internal/workflow/builtin"
	"github.com/gatehouse/gatehouse/checks/internal/workflow/isdlc"
	"github.com/gatehouse/gatehouse/checks/internal/workflow/phase"
	"github.com/gatehouse/gatehouse/checks/report"
)

// Watcher counts the phase's test runs, and escalates to the person when they keep failing.
var Watcher = event.Recorder{
	Name:     "test-watcher",
	Concerns: mayHaveRunTests,
	Record:   watchCommand,
}

func mayHaveRunTests(e *event.Event) bool {
	if e.Kind != gate.Ran || e.Result.Unfinished {
		return false
	}
	commands, _ := e.Commands()
	return slices.ContainsFunc(commands, shell.Command.MayEdit)
}

func watchCommand(e *event.Event) (event.Note, error) {
	v := phase.LoadView(e)
	observed := evidence.Observe(e)
	if observed.In(e.Project()) {
		return RecordTestRun(e, *observed.Record)
	}
	if !v.InISDLC() || observed.Record != nil {
		return event.Note{}, nil
	}
	// A phase may count a build or a lint as its tests. Only the exit code tells how those ended.
	commands, _ := e.Commands()
	last := commands[len(commands)-1]
	if !isdlc.CountsAsTests(v, last) || runners.IsIdle(last) {
		return event.Note{}, nil
	}
	return RecordTestRun(e, evidence.Record{Command: secret.NewFilter(e.Command, e.Dir).Command, ExitCode: e.Result.ExitCode})
}

// RecordTestRun records a run in the current phase, if that requires tests.
func RecordTestRun(e *event.Event, run evidence.Record) (event.Note, error) {
	v := phase.LoadView(e)
	if v.Key() == "" || !v.State.EnforcesIterations() {
		return event.Note{}, v.File.Err
	}
	limits, err := testLimits(v)
	if !limits.Required {
		return event.Note{}, err
	}
	var note event.Note
	err = v.ChangeIfCurrent(func(d *state.Draft) {
		judged := judgeRun(d.Phase(v.Key()).Tests(), run, outputOf(e, run), limits)
		d.AddTestRun(v.Key(), judged)
		note = event.Note{}
		if judged.Result == state.Passed && !judged.MeetsRequirement {
			note.Warnings = append(note.Warnings, fmt.Sprintf(
				"The tests pass, but their coverage of %.1f%% is under the %g%% that this phase needs. Add tests.",
				*run.Coverage, limits.MinCoverage))
		}
		record := d.Phase(v.Key()).Tests()
		if judged.EscalationReason != "" && !record.EscalationApproved() {
			announceEscalation(&note, record.Runs(), judged.EscalationReason)
		}
	})
	return note, err
}

// outputOf returns the command's output if the run names no failure.
func outputOf(e *event.Event, run evidence.Record) string {
	if run.Status == report.Green || len(run.Failures()) > 0 {
		return ""
	}
	return secret.NewFilter(e.Command, e.Dir).Text(e.Result.Output)
}

func testLimits(v *phase.View) (phase.TestLimits, error) {
	if v.Workflow.BuiltIn {
		return builtin.TestLimits(v)
	}
	return isdlc.TestLimits(v)
}

func announceEscalation(note *event.Note, runs int64, reason string) {
	note.Notice = fmt.Sprintf("The tests still fail after %d runs (%s), so they are escalated: the agent was told to stop and ask you. "+
		"To go on with them as they are, run: %s", runs, reason, advice.Command("workflow approve"))
	note.Warnings = append(note.Warnings, fmt.Sprintf("The tests are escalated (%s). "+
		"Do not try the same again: tell the user what fails. A passing run clears this.", reason))
}
