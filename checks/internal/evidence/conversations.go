package evidence

import (
	"slices"
	"time"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
)

const gateName = "test-evidence"

const (
	callsFile = "calls.json"
	callsKept = 32
)

// Conversations keeps conversations apart. A new one starts with no runs, and a
// call to the MCP server, which cannot tell who is calling, is tied to its own.
var Conversations = event.Recorder{
	Name: gateName,
	Concerns: func(e *event.Event) bool {
		return e.Conversation != "" && (e.Kind == gate.Started || e.Kind == gate.Resumed && !e.Compacted || e.Kind == gate.Ask && e.Call != "")
	},
	Record: func(e *event.Event) (event.Note, error) {
		p := e.Project()
		if !p.HasRecords() {
			return event.Note{}, nil
		}
		if e.Kind == gate.Ask {
			return event.Note{}, project.Amend(p, callsFile, func(calls *[]call) { *calls = latest(*calls, call{e.Call, e.Conversation}, callsKept) })
		}
		return event.Note{}, project.Amend(p, shelfOf(e.Conversation), func(s *shelf) { *s = shelf{Began: time.Now()} })
	},
}

type call struct {
	ID           string `json:"id"`
	Conversation string `json:"conversation"`
}

// ConversationOf returns the conversation in which the hook saw a tool call, or "".
func ConversationOf(p *project.Project, id string) string {
	calls, _ := project.Load[[]call](p, callsFile)
	if at := slices.IndexFunc(calls, func(c call) bool { return c.ID == id }); at >= 0 {
		return calls[at].Conversation
	}
	return ""
}

// latest puts an element first in a list of bounded length.
func latest[T any](list []T, element T, most int) []T {
	return append([]T{element}, list[:min(len(list), most-1)]...)
}
