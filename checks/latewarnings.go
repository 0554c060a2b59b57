package checks

import (
	"slices"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
)

const lateFolder = "late-warnings"

// carryWarnings keeps what a host cannot show before a tool, and returns it with the warnings after one.
func carryWarnings(e *event.Event, result gate.Verdict) []string {
	p, record := e.Project(), project.ConversationRecord(lateFolder, e.Conversation)
	switch {
	case e.Kind == gate.Started:
		p.PruneConversations(lateFolder)
	case (e.Kind == gate.Edit || e.Kind == gate.Run) && result.Outcome != gate.Block && len(result.Warnings) > 0:
		_ = project.Save(p, record, result.Warnings)
	case e.Kind == gate.Edited || e.Kind == gate.Ran:
		if held, _ := project.Load[[]string](p, record); len(held) > 0 && project.Save(p, record, []string{}) == nil {
			return slices.Concat(held, result.Warnings)
		}
	}
	return result.Warnings
}
