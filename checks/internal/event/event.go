// Package event is what a gate is given: one action in one project, with
// everything costly loaded on first use and only once.
package event

import (
	"context"
	"sync"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
	"github.com/gatehouse/gatehouse/checks/internal/state"
)

// Gate is one check. It prints nothing and knows no host.
type Gate struct {
	Name string
	// Concerns says, without touching the disk, whether Check has anything to do.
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
	Workflow func() (state.Workflow, error)

	dryRun bool
	opened []*project.Project
}

// New wraps an action. With dryRun, nothing is written.
func New(ctx context.Context, action gate.Action, dryRun bool) *Event {
	e := &Event{Action: action, Context: ctx, dryRun: dryRun}
	e.Project = sync.OnceValue(func() *project.Project {
		if len(action.Files) > 0 {
			return e.open(action.Dir, action.Files[0].Path)
		}
		return e.open(action.Dir, "")
	})
	e.Commands = sync.OnceValues(func() ([]shell.Command, error) { return shell.Parse(action.Command, action.Dir) })
	e.Workflow = sync.OnceValues(func() (state.Workflow, error) { return state.ReadWorkflow(e.Project()) })
	return e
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
	moved.Dir, moved.Commands = dir, e.Commands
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
