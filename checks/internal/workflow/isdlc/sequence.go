package isdlc

import (
	"cmp"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/workflow/phase"
)

// Sequence (iSDLC's phase-sequence-guard) blocks a delegation to any phase but the current one.
var Sequence = event.Gate{
	Name:     "phase-sequence-guard",
	Concerns: isTask,
	Check:    inPhase(blockOtherPhases),
}

func blockOtherPhases(v *view) (gate.Verdict, error) {
	target, err := v.delegationTarget()
	if target.phase == "" || target.worksIn(v.Key()) {
		return gate.Verdict{}, err
	}
	message := phase.SafeSprintf("OUT-OF-ORDER PHASE DELEGATION: %s belongs to phase %s, and the current phase is %s.\n"+
		"Delegate to an agent of the current phase, or finish it first: check_phase_gate lists what it needs.",
		cmp.Or(target.name, "this task"), target.phase, v.Key())
	return gate.Verdict{Outcome: gate.Block, Message: message}, nil
}
