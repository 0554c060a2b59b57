package isdlc

import (
	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/state"
	"github.com/gatehouse/gatehouse/checks/internal/workflow/phase"
)

// LeavingImplementation returns the gate that blocks a move out of iSDLC's implementation phase while planned files are unaddressed.
func LeavingImplementation(name string, planCoverage phase.PlanCoverage) event.Gate {
	check := func(v *view) (gate.Verdict, error) {
		if !v.isImplementingPlan() {
			return gate.Verdict{}, nil
		}
		coverage, err := planCoverage(v.Event)
		return coverage.Verdict, err
	}
	return event.Gate{
		Name:     name,
		Concerns: asksToAdvance,
		Check:    inPhase(unlessDelegation(check)),
	}
}

func (v *view) isImplementingPlan() bool {
	hasPlan := v.Workflow.Type == "feature" || v.Workflow.Type == "build"
	return hasPlan && v.Key() == state.ImplementationPhase
}
