package builtin

import (
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/workflow/phase"
)

// Briefing tells a conversation that starts or resumes which phase the built-in workflow is in.
var Briefing = event.Recorder{
	Name:     phase.GateName,
	Concerns: func(e *event.Event) bool { return e.Kind == gate.Started || e.Kind == gate.Resumed },
	Record:   describeWorkflow,
}

func describeWorkflow(e *event.Event) (event.Note, error) {
	active, _ := e.Workflow()
	if !active.BuiltIn {
		return event.Note{}, nil
	}
	briefing := phase.SafeSprintf(
		"A workflow (%s) is in its phase %s. check_phase_gate says what the phase needs, and advance_phase ends it.",
		strings.Join(active.Phases(), ", "), active.Phase)
	return event.Note{Warnings: []string{briefing}}, nil
}
