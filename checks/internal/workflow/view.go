// Package workflow holds the gates and recorders of a phased workflow: iSDLC's,
// or the small one that gatehouse starts itself.
package workflow

import (
	"fmt"
	"sync"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/state"
	"github.com/gatehouse/gatehouse/checks/report"
)

// Name is the gate's name for requests that belong to no one hook.
const Name = "workflow"

// Radius gives the blast radius of the active plan.
type Radius func(*event.Event) (report.Coverage, error)

// view is a state with its configuration, as every gate of one event sees it.
type view struct {
	state.State
	e      *event.Event
	file   *state.File
	active state.Workflow
	// phase is the path of the current phase's record.
	phase string

	// These are the zero value if iSDLC's file is missing.
	manifest     func() (gjson.Result, error)
	requirements func() (requirements, error)
}

func look(e *event.Event) *view {
	return event.Shared(e, func() *view { return newView(e, e.State()) })
}

func newView(e *event.Event, file *state.File) *view {
	v := &view{State: file.State, e: e, file: file, active: file.Workflow()}
	v.phase = v.PhasePath(v.active.Phase)
	v.manifest = sync.OnceValues(func() (gjson.Result, error) { return manifestFile.load(e.Project()) })
	v.requirements = sync.OnceValues(v.mergeRequirements)
	return v
}

// inISDLC makes a gate that acts only in a phase of one of iSDLC's workflows.
func inISDLC(name string, concerns func(*event.Event) bool, check func(*view) (gate.Verdict, error)) event.Gate {
	return event.Gate{Name: name, Concerns: concerns, Check: func(e *event.Event) (gate.Verdict, error) {
		v := look(e)
		if v.active.Phase == "" || v.active.Own {
			return gate.Verdict{}, v.file.Err
		}
		return check(v)
	}}
}

func (v *view) enforced() bool { return v.Enforces("iteration_enforcement") }

// record changes the state, unless another process has ended the phase meanwhile.
func (v *view) record(change func(*state.Draft)) error {
	return v.file.Change(func(d *state.Draft) {
		if d.Exists() && d.Workflow().Phase == v.active.Phase {
			change(d)
		}
	})
}

// say formats a message whose arguments may be other people's text.
func say(format string, args ...any) string {
	for i, arg := range args {
		if text, ok := arg.(string); ok {
			args[i] = gate.Printable(fmt.Sprintf("%.400s", text))
		}
	}
	return fmt.Sprintf(format, args...)
}
