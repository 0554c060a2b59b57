package workflow

import (
	"cmp"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
)

// Sequence blocks a delegation to any phase but the current one.
var Sequence = inISDLC("phase-sequence-guard", isTask, func(v *view) (gate.Verdict, error) {
	target, err := v.delegation()
	if target.phase == "" || target.worksIn(v.active.Phase) {
		return gate.Verdict{}, err
	}
	return gate.Verdict{Outcome: gate.Block, Message: say("OUT-OF-ORDER PHASE DELEGATION: %s belongs to phase %s, and the current phase is %s.\n"+
		"Delegate to an agent of the current phase, or finish it first: check_phase_gate lists what it needs.",
		cmp.Or(target.agent, "this task"), target.phase, v.active.Phase)}, nil
})

func isTask(e *event.Event) bool { return e.Kind == gate.Delegate }
