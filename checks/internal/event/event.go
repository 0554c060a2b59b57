// Package event is what a gate is given: one action in one project, with
// everything costly loaded on first use and only once.
package event

import (
	"context"
	"errors"
	"sync"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/conversation"
	"github.com/gatehouse/gatehouse/checks/internal/edit"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
	"github.com/gatehouse/gatehouse/checks/internal/state"
)

// Explained is an error whose text spans lines and is already safe to show.
type Explained string

func (e Explained) Error() string { return string(e) }

// Event is one action, or one request from the CLI or the MCP server.
type Event struct {
	gate.Action
	Mode    Mode
	Context context.Context
	// Misplaced is set on an agent's request that was made in no project, where a pass would mean nothing.
	Misplaced bool

	// Elsewhere is the project's folder, for a prompt or a stop that the host sent to another.
	Elsewhere string

	// Project is the project of the first file that is edited, else that of the working directory.
	Project func() *project.Project
	// Commands are the simple commands in the action's shell text.
	Commands func() ([]shell.Command, error)
	// Changes are what an edit or a command is about to do to files.
	Changes func() []edit.Change
	// State is the workflow state of the folder being worked in.
	State func() *state.File

	openProjects []*project.Project
	openStates   []*state.File
	// memories are shared with the events that are derived from this one.
	memories map[memoryKey]*conversation.Memory
	// shared holds the values of [Shared], by their type.
	shared map[any]any
}

// New wraps an action. A request has an action with only Dir and Conversation.
func New(ctx context.Context, action gate.Action, mode Mode) *Event {
	e := &Event{Action: action, Mode: mode, Context: ctx, shared: map[any]any{}, memories: map[memoryKey]*conversation.Memory{}}
	e.Project = sync.OnceValue(func() *project.Project {
		if len(action.Files) > 0 {
			return e.openProject(action.Dir, action.Files[0].Path)
		}
		return e.openProject(action.Dir, "")
	})
	e.Commands = sync.OnceValues(func() ([]shell.Command, error) {
		return e.CommandsFrom(action.Dir)
	})
	e.Changes = sync.OnceValue(e.findChanges)
	e.State = sync.OnceValue(e.findState)
	return e
}

// CommandsFrom reads the action's shell text as if it started in dir.
func (e *Event) CommandsFrom(dir string) ([]shell.Command, error) {
	if e.InPowerShell {
		return shell.ParsePowerShell(e.Command, dir)
	}
	return shell.Parse(e.Command, dir)
}

func (e *Event) findChanges() []edit.Change {
	if e.Kind != gate.Run {
		return edit.OfFiles(e.Files)
	}
	commands, _ := e.Commands()
	return edit.OfCommands(commands)
}

func (e *Event) findState() *state.File {
	path, err := state.Locate(e.Project(), e.Dir)
	if err == nil && e.Project().LeadsOut(path) {
		err = e.Project().LeadsOutError(path)
	}
	if err != nil {
		return &state.File{Path: path, Err: err}
	}
	return e.StateAt(path)
}

// StateAt returns the state file at a path, which is read only once for the event.
func (e *Event) StateAt(path string) *state.File {
	path = project.Real(path)
	for _, file := range e.openStates {
		if file.Path == path {
			return file
		}
	}
	file := state.Open(e.Project(), path)
	e.openStates = append(e.openStates, file)
	return file
}

// Workflow returns the active workflow.
func (e *Event) Workflow() (state.Workflow, error) { return e.State().Workflow(), e.State().Err }

// SaveState writes what the gates have changed in the state.
func (e *Event) SaveState() error {
	var err error
	for _, file := range e.openStates {
		err = errors.Join(err, file.Save())
	}
	return err
}

// Shared returns the event's one value of a type, which load makes on first use.
// It lets several gates use the result of one costly step.
func Shared[T any](e *Event, load func() T) T {
	key := (*T)(nil)
	if _, loaded := e.shared[key]; !loaded {
		e.shared[key] = load()
	}
	return e.shared[key].(T)
}

// In returns the event as seen from another folder, where a command runs after a cd.
// If that folder is in the same project, the result is e itself.
func (e *Event) In(dir string) *Event {
	if dir == "" || dir == e.Dir {
		return e
	}
	other := e.openProject(dir, "")
	isPlainSubfolder := !other.Marked && !e.Project().Shallow && e.Project().Contains(dir)
	if other.Root == e.Project().Root || isPlainSubfolder {
		return e
	}
	moved := e.inProject(other)
	moved.Dir = dir
	moved.Changes = e.Changes
	return moved
}

func (e *Event) openProject(dir, file string) *project.Project {
	p := project.Open(e.Context, dir, file, e.Mode.access())
	e.openProjects = append(e.openProjects, p)
	return p
}

// Close ends the event.
func (e *Event) Close() {
	for _, p := range e.openProjects {
		p.Close()
	}
}
