package tdd

import (
	"errors"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
)

const briefing = "This project is developed test-first, and edits are checked: add one test, run it and see it fail, " +
	"write the least code that passes, run again, then refactor. tdd_status says what is legal next."

// Conversations tells the agent that the project is test-first, and clears the last conversation's TDD data.
var Conversations = event.Recorder{
	Name:     Name,
	Concerns: func(e *event.Event) bool { return e.Kind == gate.Started || e.Kind == gate.Resumed },
	Record:   startConversation,
}

func startConversation(e *event.Event) (event.Note, error) {
	c := checkerFor(e)
	var note event.Note
	if c.enabled {
		note.Warnings = []string{briefing}
	}
	// After compaction the same conversation goes on, and needs its data.
	if e.Compacted {
		return note, nil
	}
	err := errors.Join(c.data.ClearConversation(), c.data.CreateInstructions())
	if c.enabled && !c.hasJudge() {
		note.Notice = c.noJudgeNotice()
	}
	return note, err
}

// Todos saves the agent's task list, which the model judge reads.
var Todos = event.Recorder{
	Name:     Name,
	Concerns: func(e *event.Event) bool { return e.Kind == gate.ListTodos || e.Kind == gate.NoteTodo },
	Record:   saveTodos,
}

func saveTodos(e *event.Event) (event.Note, error) {
	c := checkerFor(e)
	if !c.enabled {
		return event.Note{}, nil
	}
	return event.Note{}, c.data.SaveTodos(e.Action)
}
