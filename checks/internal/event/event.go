// Package event is what a gate is given: one action in one project, with
// everything costly loaded on first use and only once.
package event

import (
	"context"
	"errors"
	"sync"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/edit"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
	"github.com/gatehouse/gatehouse/checks/internal/state"
)

// Gate is one check. It prints nothing and knows no host.
type Gate struct {
	Name string
	// Concerns says, without reading a file, whether Check has anything to do.
	Concerns func(*Event) bool
	// Check gives a finding as a verdict; the zero verdict is a silent pass. An
	// error means that the check itself could not be made.
	Check func(*Event) (gate.Verdict, error)
	// Observes marks a gate that only keeps records. Its failure never blocks.
	Observes bool
}

// Explained is an error whose text spans lines and is already safe to show.
type Explained string

func (e Explained) Error() string { return string(e) }

// Event is one action, or one request from the CLI or the MCP server.
type Event struct {
	gate.Action
	Context  context.Context
	Project  func() *project.Project
	Commands func() ([]shell.Command, error)
	// Changes are what an edit or a command is about to do to files.
	Changes func() []edit.Change
	// State is the state file of the folder being worked in.
	State func() *state.File

	// Rehearses marks a dry run of an action that is expected to follow, for which a costly answer is worth keeping.
	Rehearses bool

	dryRun bool
	opened []*project.Project
	states []*state.File
	shared map[any]any
}

// New wraps an action. With dryRun, nothing is written.
func New(ctx context.Context, action gate.Action, dryRun bool) *Event {
	e := &Event{Action: action, Context: ctx, dryRun: dryRun, shared: map[any]any{}}
	e.Project = sync.OnceValue(func() *project.Project {
		if len(action.Files) > 0 {
			return e.open(action.Dir, action.Files[0].Path)
		}
		return e.open(action.Dir, "")
	})
	e.Commands = sync.OnceValues(func() ([]shell.Command, error) { return shell.Parse(action.Command, action.Dir) })
	e.Changes = sync.OnceValue(func() []edit.Change {
		if e.Kind != gate.Run {
			return edit.OfFiles(e.Files)
		}
		commands, _ := e.Commands()
		return edit.OfCommands(commands)
	})
	e.State = sync.OnceValue(func() *state.File {
		path, err := state.Locate(e.Project(), e.Dir)
		if err != nil {
			return &state.File{Path: path, Err: err}
		}
		return e.StateAt(path)
	})
	return e
}

// StateAt returns the state file at a path.
func (e *Event) StateAt(path string) *state.File {
	path = project.Real(path)
	for _, file := range e.states {
		if file.Path == path {
			return file
		}
	}
	e.states = append(e.states, state.Open(e.Project(), path))
	return e.states[len(e.states)-1]
}

// Workflow returns the active workflow.
func (e *Event) Workflow() (state.Workflow, error) { return e.State().Workflow(), e.State().Err }

// SaveState writes what the gates have changed in the state.
func (e *Event) SaveState() (err error) {
	for _, file := range e.states {
		err = errors.Join(err, file.Save())
	}
	return err
}

// Shared returns the event's one value of a type, which load makes on first use.
func Shared[T any](e *Event, load func() T) T {
	key := (*T)(nil)
	if _, loaded := e.shared[key]; !loaded {
		e.shared[key] = load()
	}
	return e.shared[key].(T)
}

// In returns the event as seen from another folder, where a command runs after a cd.
func (e *Event) In(dir string) *Event {
	if dir == "" || dir == e.Dir {
		return e
	}
	other := e.open(dir, "")
	if other.Root == e.Project().Root || !other.Marked && e.Project().Holds(dir) {
		return e
	}
	moved := New(e.Context, e.Action, e.dryRun)
	moved.Dir, moved.Commands, moved.Changes = dir, e.Commands, e.Changes
	moved.Project = func() *project.Project { return other }
	return moved
}

func (e *Event) open(dir, file string) *project.Project {
	p := project.Open(e.Context, dir, file)
	p.DryRun = e.dryRun
	e.opened = append(e.opened, p)
	return p
}

// Close ends the event.
func (e *Event) Close() {
	for _, p := range e.opened {
		p.Close()
	}
}
