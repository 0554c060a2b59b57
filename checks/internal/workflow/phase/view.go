// Package phase is what iSDLC's workflows and the built-in one share: a view of
// the current phase, and the terms in which its requirements are reported.
package phase

import (
	"errors"

	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/state"
)

// View is the state as it was when an event first read it. Later changes show only in File.
type View struct {
	Event    *event.Event
	File     *state.File
	State    state.State
	Workflow state.Workflow
}

// LoadView returns the view that all gates of an event share.
func LoadView(e *event.Event) *View {
	return event.Shared(e, func() *View { return NewView(e, e.State()) })
}

// NewView returns a view of any state file.
func NewView(e *event.Event, file *state.File) *View {
	return &View{Event: e, File: file, State: file.State, Workflow: file.Workflow()}
}

// Key is the current phase's key. It is empty if no workflow is active.
func (v *View) Key() string { return v.Workflow.Phase }

// Record is what the state holds about the current phase.
func (v *View) Record() state.Phase { return v.State.Phase(v.Key()) }

// InISDLC reports whether one of iSDLC's workflows is in a phase.
func (v *View) InISDLC() bool { return v.Key() != "" && !v.Workflow.BuiltIn }

// ChangeIfCurrent changes the state. The change is dropped if another process has ended the phase.
func (v *View) ChangeIfCurrent(change func(*state.Draft)) error {
	return v.File.Change(func(d *state.Draft) {
		if d.Exists() && d.Workflow().Phase == v.Key() {
			change(d)
		}
	})
}

// ChangeOrFail changes the state. It is an error if another process has moved the workflow.
func (v *View) ChangeOrFail(change func(*state.Draft)) error {
	return v.File.Change(func(d *state.Draft) {
		latest := d.Workflow()
		if latest.Exists() != v.Workflow.Exists() || latest.Phase != v.Key() {
			d.Refuse(errors.New("another process has just moved the workflow; look at it again"))
			return
		}
		change(d)
	})
}
