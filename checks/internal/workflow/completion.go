package workflow

import (
	"slices"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/state"
)

// Completion sums up and archives a workflow that a write of the state has just ended.
var Completion = event.Recorder{
	Name: "workflow-completion-enforcer",
	Concerns: func(e *event.Event) bool {
		return e.Kind == gate.Edited && slices.ContainsFunc(e.Changes(), writesState)
	},
	Record: archiveEndedWorkflow,
}

func archiveEndedWorkflow(e *event.Event) (event.Note, error) {
	first := slices.IndexFunc(e.Changes(), writesState)
	file := e.StateAt(e.Changes()[first].Path)
	if !file.Exists() {
		return event.Note{}, nil
	}
	return event.Note{}, file.Change((*state.Draft).ArchiveEndedWorkflow)
}
