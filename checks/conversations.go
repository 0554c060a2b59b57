package checks

import (
	"slices"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/conversation"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
)

// noteTurn keeps count of a conversation's turns, where it has left a record or may be about to.
func noteTurn(e *event.Event) {
	begins := e.Kind == gate.Started || (e.Kind == gate.Resumed && !e.Compacted)
	if !begins && e.Kind != gate.Prompted {
		return
	}
	if !e.Project().HasRecords() {
		return
	}
	if begins {
		conversation.Prune(e.Project())
		e.Memory().Begin()
	} else {
		e.Memory().NextTurn()
	}
}

const lateWarnings conversation.Part[[]string] = "late_warnings"

// carryWarnings serves a host that cannot show warnings before a tool runs.
// It saves them then, and returns them with the warnings after the tool.
func carryWarnings(e *event.Event, verdict gate.Verdict) []string {
	switch e.Kind {
	case gate.Edit, gate.Run:
		if verdict.Outcome != gate.Block && len(verdict.Warnings) > 0 {
			lateWarnings.Set(e.Memory(), verdict.Warnings)
		}
	case gate.Edited, gate.Ran:
		if saved := lateWarnings.In(e.Memory()); len(saved) > 0 {
			lateWarnings.Set(e.Memory(), nil)
			return slices.Concat(saved, verdict.Warnings)
		}
	}
	return verdict.Warnings
}

// serverCall is a call to the MCP server. Only the hook can tell which conversation makes it.
type serverCall struct {
	ID           string `json:"id"`
	Conversation string `json:"conversation"`
}

const latestCalls conversation.Part[[]serverCall] = "calls"

// serverCalls notes which conversation makes each call to the MCP server.
var serverCalls = event.Recorder{
	Name:     "conversations",
	Concerns: func(e *event.Event) bool { return e.Kind == gate.Ask && e.Call != "" && e.Project().HasRecords() },
	Record: func(e *event.Event) (event.Note, error) {
		call := serverCall{ID: e.Call, Conversation: e.Conversation}
		latestCalls.Change(e.WorktreeMemory(), func(calls *[]serverCall) { *calls = appendCall(*calls, call) })
		return event.Note{}, nil
	},
}

// conversationOf returns the conversation in which the hook saw a tool call, or "".
func conversationOf(p *project.Project, callID string) string {
	for _, call := range slices.Backward(latestCalls.In(conversation.Open(p, conversation.Worktree))) {
		if call.ID == callID {
			return call.Conversation
		}
	}
	return ""
}

// appendCall keeps more than the calls that a host makes at one time.
func appendCall[T any](calls []T, call T) []T {
	const kept = 32
	return append(calls[max(0, len(calls)-kept):], call)
}
