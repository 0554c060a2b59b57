package checks

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/state"
)

// Dispatch puts an action to every gate that it concerns, and returns the first
// block. Failing that, it returns the first unknown, or a pass. The warnings and
// notices of all gates that ran come with it.
func Dispatch(ctx context.Context, action gate.Action) gate.Verdict {
	return dispatch(event.New(ctx, action, false), gates)
}

// Explain is [Dispatch] without writing anything.
func Explain(ctx context.Context, action gate.Action) gate.Verdict {
	return explained(dispatch(event.New(ctx, action, true), gates))
}

func explained(verdict gate.Verdict) gate.Verdict {
	if verdict.Outcome == gate.Pass && verdict.Message == "" {
		verdict.Message = "No gate objects."
	}
	return verdict
}

func dispatch(e *event.Event, gates []event.Gate) gate.Verdict {
	defer e.Close()
	result := gate.Verdict{Outcome: gate.Pass}
	warnings := []string{}
	var notices []string
	for _, g := range gates {
		// A stop that is blocked again and again is a loop, so unknown may block it only once.
		mayBlock := !g.Observes && !e.Repeated
		verdict := decide(e, g.Name, string(e.Kind), mayBlock, func() (gate.Verdict, error) {
			if !g.Concerns(e) {
				return gate.Verdict{}, nil
			}
			return g.Check(e)
		})
		warnings = append(warnings, verdict.Warnings...)
		if verdict.Notice != "" {
			notices = append(notices, verdict.Notice)
		}
		if verdict.Outcome == gate.Block || result.Outcome == gate.Pass && verdict.Message != "" || result.Quiet && verdict.Outcome == gate.Unknown {
			result = verdict
		}
		if result.Outcome == gate.Block {
			break
		}
	}
	if err := e.SaveState(); err != nil {
		notices = append(notices, "The workflow state was not updated: "+describe(err))
	}
	result.Warnings, result.Notice = warnings, strings.Join(notices, "\n")
	if e.Kind != "" {
		e.Project().NoteHook()
	}
	if e.WarnsLate {
		result.Warnings = carryWarnings(e, result)
	}
	return result
}

// decide runs one check for any door. It turns an error or panic into unknown,
// applies on_unknown if the check may block, and logs the verdict.
func decide(e *event.Event, name, request string, mayBlock bool, check func() (gate.Verdict, error)) gate.Verdict {
	verdict, err := recovering(check)
	verdict.Gate = name
	if verdict.Warnings == nil {
		verdict.Warnings = []string{}
	}
	if err != nil {
		verdict.Outcome, verdict.Quiet, verdict.Message = gate.Unknown, false, "Could not check: "+describe(err)
	}
	if verdict.Outcome == "" {
		verdict.Outcome = gate.Pass
	}
	if verdict.Outcome == gate.Unknown && mayBlock && !verdict.Quiet {
		if config, _ := e.Project().Config(); config.OnUnknown.Is("block") {
			verdict.Outcome = gate.Block
			verdict.Message += fmt.Sprintf("\nThis blocks because %s has on_unknown = \"block\". Repair the cause and try again.", project.ConfigFile)
		}
	}
	// A mere question leaves no trace in a project where gatehouse keeps nothing.
	isNews := verdict.Message != "" || verdict.Notice != ""
	if isNews && (e.Kind != "" && verdict.Outcome != gate.Pass || e.Project().HasRecords()) {
		e.Project().Log(request, e.Conversation, verdict)
	}
	if (isNews || len(verdict.Warnings) > 0) && e.Kind != "" && state.HasFolder(e.Project()) {
		state.LogActivity(e.Project(), e.State().Workflow().Phase, e.Name, verdict)
	}
	return verdict
}

func recovering(check func() (gate.Verdict, error)) (verdict gate.Verdict, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("a fault in gatehouse itself: %v", cause)
		}
	}()
	return check()
}

func describe(err error) string {
	if explained, ok := errors.AsType[event.Explained](err); ok {
		return string(explained)
	}
	// An error may quote its input.
	return gate.Printable(fmt.Sprintf("%.2000s", err))
}
