package evidence

import (
	"slices"
	"time"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/conversation"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/runners"
	"github.com/gatehouse/gatehouse/checks/internal/secret"
	"github.com/gatehouse/gatehouse/checks/timelimit"
)

// backgroundRun is a command that may be running tests, and has outlasted its tool call.
type backgroundRun struct {
	Start        commandStart `json:"start"`
	Command      string       `json:"command"`
	InPowerShell bool         `json:"in_powershell,omitempty"`
	// Result is what the host has told so far.
	Result gate.Result `json:"result"`
	// RunsTests is false for a guess, which may as well be a server.
	RunsTests bool `json:"runs_tests,omitempty"`
}

// maskedCommand is what a stored command no longer tells, because the values of its variables are masked.
type maskedCommand struct {
	Scope   runners.Scope  `json:"scope"`
	Suite   runners.Suite  `json:"suite"`
	Secrets []secret.Trace `json:"secrets,omitempty"`
}

const backgroundRuns conversation.Part[[]backgroundRun] = "background_runs"

// IsRunUnderWay reports whether the conversation is waiting for tests in the background.
// Those past the time limit of a run are taken to be in watch mode, or to have been stopped.
func IsRunUnderWay(e *event.Event) bool {
	config, _ := e.Project().Config() // with an error, it has the defaults
	return slices.ContainsFunc(backgroundRuns.In(e.Memory()), func(run backgroundRun) bool {
		return run.RunsTests && time.Since(run.Start.Time) < config.Test.Timeout.Or(timelimit.TestRun)
	})
}

func noteBackgroundRun(e *event.Event) {
	line := parseFinishedLine(e)
	runsCheck := hasCheckCommand(e)
	var asked Record
	if len(line.tests) > 0 {
		asked.describe(e, line)
		asked.removeSecrets(line.tests[0].Dir)
	} else if !runsCheck {
		return
	}
	run := backgroundRun{Start: findStart(e), Command: e.Command, InPowerShell: e.InPowerShell, Result: e.Result, RunsTests: runsCheck || RunsTests(e)}
	if run.Start.isGuess() {
		run.Start.Time = time.Now()
	}
	traces := secret.NewFilter(e.Command, run.Start.Dir).Traces(e.Command)
	run.Start.Background = &maskedCommand{Scope: asked.Scope, Suite: asked.Suite, Secrets: traces}
	run = run.fitToStore()
	backgroundRuns.Change(e.Memory(), func(runs *[]backgroundRun) {
		others := slices.DeleteFunc(*runs, func(old backgroundRun) bool { return old.Result.Task == run.Result.Task })
		*runs = prepend(others, run, maxStoredStarts)
	})
}

// fitToStore takes the secrets out, and the start of an output that is too long.
func (run backgroundRun) fitToStore() backgroundRun {
	const longestOutput = 1 << 20
	if extra := len(run.Result.Output) - longestOutput; extra > 0 {
		run.Result.Output = run.Result.Output[extra:]
		run.Result.Partial = true
	}
	filter := secret.NewFilter(run.Command, run.Start.Dir)
	if run.Start.Background != nil {
		filter = filter.Recalling(run.Start.Background.Secrets)
	}
	run.Command = filter.Command
	run.Result.Output = filter.Text(run.Result.Output)
	return run
}

// TakeEndedRuns asks the host about the commands in the background. For each that has
// ended it returns, once and oldest first, the action that its tool call would have ended with.
func TakeEndedRuns(e *event.Event) []gate.Action {
	if e.Background == nil || len(backgroundRuns.In(e.Memory())) == 0 {
		return nil
	}
	var ended []gate.Action
	// If the record cannot be saved, the end of the event tells so.
	_ = e.Memory().Decide(func() {
		var going []backgroundRun
		for _, run := range backgroundRuns.In(e.Memory()) {
			stored := run.Result.Output
			run.Result = e.Background.Complete(run.Result)
			if run.Result.Unfinished {
				if run.Result.Output != stored {
					run = run.fitToStore()
				}
				going = append(going, run)
				continue
			}
			action := gate.Action{
				Kind: gate.Ran, Dir: e.Dir, Conversation: e.Conversation, Call: run.Result.Task,
				Command: run.Command, InPowerShell: run.InPowerShell, Result: run.Result,
			}
			run.Start.Call = callKey(action)
			run.Start.save(e)
			ended = slices.Insert(ended, 0, action)
		}
		backgroundRuns.Set(e.Memory(), going)
	})
	return ended
}
