package event

import (
	"errors"

	"github.com/gatehouse/gatehouse/checks/internal/conversation"
)

type memoryKey struct{ root, conversation string }

// Memory is the conversation's record in the event's project.
func (e *Event) Memory() *conversation.Memory { return e.memoryOf(e.Conversation) }

// WorktreeMemory is the record of what belongs to no conversation.
func (e *Event) WorktreeMemory() *conversation.Memory { return e.memoryOf(conversation.Worktree) }

func (e *Event) memoryOf(id string) *conversation.Memory {
	key := memoryKey{root: e.Project().Root, conversation: id}
	if e.memories[key] == nil {
		e.memories[key] = conversation.Open(e.Project(), id)
	}
	return e.memories[key]
}

// SaveMemory writes what the event, and those derived from it, have changed in conversations' records.
func (e *Event) SaveMemory() error {
	var err error
	for _, memory := range e.memories {
		err = errors.Join(err, memory.Save())
	}
	return err
}
