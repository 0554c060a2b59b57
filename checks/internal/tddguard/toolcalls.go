package tddguard

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/gatehouse/gatehouse/checks/gate"
)

// toolCall is how tdd-guard stores a tool call: as Claude Code's hook payload, whichever host made it.
type toolCall[Input any] struct {
	Session    string `json:"session_id"`
	Transcript string `json:"transcript_path"`
	Event      string `json:"hook_event_name"`
	Tool       string `json:"tool_name"`
	Input      Input  `json:"tool_input"`
}

func newToolCall[Input any](action gate.Action, tool string, input Input) toolCall[Input] {
	return toolCall[Input]{
		Session:    action.Conversation,
		Transcript: action.Transcript,
		Event:      "PreToolUse",
		Tool:       tool,
		Input:      input,
	}
}

// Todo is one item of the agent's task list.
type Todo struct {
	Content  string `json:"content"`
	Status   string `json:"status"`
	Priority string `json:"priority"`
	ID       string `json:"id"`
}

// todoInput is the tool's input in todos.json.
type todoInput struct {
	Todos []Todo `json:"todos"`
}

// Todos returns the saved task list. A file that cannot be read gives none.
func (d Data) Todos() []Todo {
	var saved toolCall[todoInput]
	_ = d.readJSON(todosFile, &saved)
	return saved.Input.Todos
}

// SaveTodos saves an action's tasks. A whole list replaces the saved one, and a single task is merged into it.
func (d Data) SaveTodos(action gate.Action) error {
	return d.project.Locked("tdd", func() error {
		todos := []Todo{}
		if action.Kind == gate.NoteTodo {
			todos = append(todos, d.Todos()...)
		}
		for _, update := range action.Todos {
			todos = mergeTodo(todos, update)
		}
		return d.writeJSON(todosFile, newToolCall(action, "TodoWrite", todoInput{Todos: todos}))
	})
}

// mergeTodo updates the task that has the same id, or adds one. An empty field changes nothing.
func mergeTodo(todos []Todo, update gate.Todo) []Todo {
	index := slices.IndexFunc(todos, func(todo Todo) bool { return todo.ID == update.ID })
	if index < 0 {
		index = len(todos)
		id := cmp.Or(update.ID, strconv.Itoa(index+1))
		todos = append(todos, Todo{ID: id, Status: "pending", Priority: "medium"})
	}
	todo := &todos[index]
	todo.Content = cmp.Or(update.Content, todo.Content)
	todo.Status = cmp.Or(update.Status, todo.Status)
	return todos
}

// editInput is the tool's input in modifications.json.
type editInput struct {
	Path string `json:"file_path"`
	// Content is for the tool Write, the replacement for Edit, and Edits for MultiEdit.
	Content *string `json:"content,omitempty"`
	replacement
	Edits []replacement `json:"edits,omitempty"`
}

type replacement struct {
	Old string `json:"old_string,omitempty"`
	New string `json:"new_string,omitempty"`
}

// SaveModification saves an action's edit for the tools that read tdd-guard's folder. gatehouse never reads it.
func (d Data) SaveModification(action gate.Action) error {
	if !d.Shared || len(action.Files) == 0 {
		return nil
	}
	file := action.Files[0]
	var edits []replacement
	for _, edit := range file.Replacements {
		edits = append(edits, replacement{Old: edit.Old, New: edit.New})
	}
	tool := "Write"
	input := editInput{Path: file.Path, Content: file.Content}
	switch {
	case len(edits) == 1:
		tool = "Edit"
		input.replacement = edits[0]
	case len(edits) > 1:
		tool = "MultiEdit"
		input.Edits = edits
	}
	return d.writeJSON(modificationsFile, newToolCall(action, tool, input))
}
