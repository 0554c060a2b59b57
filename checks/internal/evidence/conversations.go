package evidence

import (
	"time"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
)

const (
	callsFile      = "calls.json"
	maxStoredCalls = 32
)

// Conversations keeps the runs of different conversations apart.
var Conversations = event.Recorder{
	Name:     recorderName,
	Doc:      "Starts each conversation with no test runs, and notes which conversation makes each MCP call.",
	Concerns: startsConversationOrCallsServer,
	Record:   recordConversation,
}

// serverCall is a call to the MCP server. Only the hook can tell which conversation makes it.
type serverCall struct {
	ID           string `json:"id"`
	Conversation string `json:"conversation"`
}

func startsConversationOrCallsServer(e *event.Event) bool {
	if e.Conversation == "" {
		return false
	}
	switch e.Kind {
	case gate.Started:
		return true
	case gate.Resumed:
		return !e.Compacted
	case gate.Ask:
		return e.Call != ""
	default:
		return false
	}
}

func recordConversation(e *event.Event) (event.Note, error) {
	p := e.Project()
	if !p.HasRecords() {
		return event.Note{}, nil
	}
	if e.Kind == gate.Ask {
		return event.Note{}, saveCall(p, serverCall{ID: e.Call, Conversation: e.Conversation})
	}
	return event.Note{}, resetHistory(p, e.Conversation)
}

func saveCall(p *project.Project, call serverCall) error {
	return project.Amend(p, callsFile, func(calls *[]serverCall) {
		*calls = prepend(*calls, call, maxStoredCalls)
	})
}

func resetHistory(p *project.Project, conversation string) error {
	return project.Amend(p, historyFile(conversation), func(history *runHistory) {
		*history = runHistory{Began: time.Now()}
	})
}

// ConversationOf returns the conversation in which the hook saw a tool call, or "".
func ConversationOf(p *project.Project, callID string) string {
	calls, _ := project.Load[[]serverCall](p, callsFile)
	for _, call := range calls {
		if call.ID == callID {
			return call.Conversation
		}
	}
	return ""
}
