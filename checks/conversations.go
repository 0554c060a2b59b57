package checks

import (
	"slices"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
)

var pruneConversations = event.Recorder{
	Name:     "conversations",
	Doc:      "Removes the records of old conversations when one starts or resumes.",
	Concerns: func(e *event.Event) bool { return e.Kind == gate.Started || e.Kind == gate.Resumed },
	Record: func(e *event.Event) (event.Note, error) {
		e.Project().PruneConversations()
		return event.Note{}, nil
	},
}

// carryWarnings serves a host that cannot show warnings before a tool runs.
// It saves them then, and returns them with the warnings after the tool.
func carryWarnings(e *event.Event, verdict gate.Verdict) []string {
	p := e.Project()
	record := project.LateWarnings.Record(e.Conversation)
	switch e.Kind {
	case gate.Edit, gate.Run:
		if verdict.Outcome != gate.Block && len(verdict.Warnings) > 0 {
			_ = project.Save(p, record, verdict.Warnings)
		}
	case gate.Edited, gate.Ran:
		saved, _ := project.Load[[]string](p, record)
		// Warnings that cannot be cleared would be repeated after every tool.
		if len(saved) > 0 && project.Save(p, record, []string{}) == nil {
			return slices.Concat(saved, verdict.Warnings)
		}
	}
	return verdict.Warnings
}
