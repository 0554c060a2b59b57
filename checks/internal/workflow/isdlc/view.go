// Package isdlc holds the gates and requirements of the workflows that iSDLC runs.
// They are configured by iSDLC's own JSON files.
package isdlc

import (
	"sync"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/state"
	"github.com/gatehouse/gatehouse/checks/internal/workflow/phase"
)

// view adds iSDLC's configuration, loaded on first use, to a view of the state.
type view struct {
	*phase.View
	agents       func() ([]agent, error)
	requirements func() (requirements, error)
}

// withConfig returns the same value each time for a view, so that an event loads the configuration once.
func withConfig(base *phase.View) *view {
	views := event.Shared(base.Event, func() map[*phase.View]*view { return map[*phase.View]*view{} })
	if v, ok := views[base]; ok {
		return v
	}
	v := &view{View: base}
	v.agents = sync.OnceValues(func() ([]agent, error) { return loadAgents(base.Event.Project()) })
	v.requirements = sync.OnceValues(func() (requirements, error) { return loadRequirements(base) })
	views[base] = v
	return v
}

// viewCheck is the body of a gate.
type viewCheck func(*view) (gate.Verdict, error)

// inPhase runs a check only while one of iSDLC's workflows is in a phase.
func inPhase(check viewCheck) func(*event.Event) (gate.Verdict, error) {
	return func(e *event.Event) (gate.Verdict, error) {
		v := phase.LoadView(e)
		if !v.InISDLC() {
			return gate.Verdict{}, v.File.Err
		}
		return check(withConfig(v))
	}
}

// unlessDelegation skips a check for a delegation to a phase, whose prompt may well mention gates.
func unlessDelegation(check viewCheck) viewCheck {
	return func(v *view) (gate.Verdict, error) {
		target, err := v.delegationTarget()
		if err != nil || target.phase != "" {
			return gate.Verdict{}, err
		}
		return check(v)
	}
}

// blockAndEscalate blocks, and records an escalation after any other changes.
// The block stands even if the state cannot be changed.
func (v *view) blockAndEscalate(kind, gateName, message string, changes ...func(*state.Draft)) gate.Verdict {
	verdict := gate.Verdict{Outcome: gate.Block, Message: message}
	err := v.ChangeIfCurrent(func(d *state.Draft) {
		for _, change := range changes {
			change(d)
		}
		d.AddEscalation(state.Escalation{Type: kind, Hook: gateName, Phase: v.Key(), Detail: message})
	})
	if err != nil {
		verdict.Notice = phase.SafeSprintf("The block was not recorded: %s", err.Error())
	}
	return verdict
}
