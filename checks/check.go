package checks

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/state"
)

// check is one run of a gate. Every door goes through it, so that all treat failures alike.
type check struct {
	// gate and request name the check in the log.
	gate    string
	request string
	// failsOpen exempts it from on_unknown = "block".
	failsOpen bool
}

// run turns an error or a panic into unknown, applies on_unknown, and logs the verdict.
func (c check) run(e *event.Event, judge func() (gate.Verdict, error)) gate.Verdict {
	verdict, err := catchPanic(judge)
	// A gate that speaks for several features says which one answered.
	verdict.Gate = cmp.Or(verdict.Gate, c.gate)
	if verdict.Warnings == nil {
		verdict.Warnings = []string{}
	}
	if verdict.Outcome == "" {
		verdict.Outcome = gate.Pass
	}
	passesOutsideProject := e.Misplaced && !c.failsOpen && verdict.Outcome == gate.Pass
	if err == nil && passesOutsideProject {
		err = misplacedError(e)
	}
	if err != nil {
		verdict.Outcome = gate.Unknown
		verdict.Quiet = false
		verdict.Cause = err
		verdict.Message = "Could not check: " + describe(err)
	}
	isFault := verdict.Outcome == gate.Unknown && !verdict.Quiet
	if isFault && !c.failsOpen && blocksOnUnknown(e.Project()) {
		verdict.Outcome = gate.Block
		verdict.Message += "\nThis blocks because " + project.ConfigFile +
			` has on_unknown = "block". Repair the cause and try again.`
	}
	c.log(e, verdict)
	return verdict
}

func blocksOnUnknown(p *project.Project) bool {
	config, _ := p.Config()
	return config.OnUnknown == project.BlockUnknown
}

func (c check) log(e *event.Event, verdict gate.Verdict) {
	hasText := verdict.Message != "" || verdict.Notice != ""
	if !hasText && len(verdict.Warnings) == 0 {
		return
	}
	p := e.Project()
	// A mere question leaves no trace in a project where gatehouse keeps nothing.
	objectsToAction := e.Mode.JudgesAction() && verdict.Outcome != gate.Pass
	if hasText && (objectsToAction || p.HasRecords()) {
		p.Log(c.request, e.Conversation, verdict)
	}
	if e.Mode.JudgesAction() && state.HasFolder(p) {
		state.LogActivity(p, e.State().Workflow().Phase, e.Name, verdict)
	}
}

// confirm completes and logs the verdict of a request that changed something.
func confirm(e *event.Event, gateName, request string, verdict gate.Verdict) gate.Verdict {
	c := check{gate: gateName, request: request, failsOpen: true}
	return c.run(e, func() (gate.Verdict, error) { return verdict, nil })
}

func catchPanic(judge func() (gate.Verdict, error)) (verdict gate.Verdict, err error) {
	defer func() {
		cause := recover()
		if cause != nil {
			err = fmt.Errorf("a fault in gatehouse itself: %v", cause)
		}
	}()
	return judge()
}

// describe gives an error's text in a form that is safe to show, since it may quote its input.
func describe(err error) string {
	if explained, ok := errors.AsType[event.Explained](err); ok {
		return string(explained)
	}
	return gate.Printable(fmt.Sprintf("%.2000s", err))
}
