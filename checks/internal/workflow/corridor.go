package workflow

import (
	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/state"
)

const corridor = "iteration-corridor"

// Corridor keeps the agent at failing tests, and then at the constitutional validation, until each is done.
var Corridor = inISDLC(corridor, func(e *event.Event) bool {
	return seemsToAdvance(e) || taskSays(e, advancementWords...) || taskSays(e, "delegate", "hand off", "hand-off", "handoff", "phase complete", "declare complete")
}, unlessDelegation(holdInCorridor))

func holdInCorridor(v *view) (gate.Verdict, error) {
	r, err := v.requirements()
	if err != nil || !v.enforced() {
		return gate.Verdict{}, err
	}
	tests, validation := v.Get(v.phase+state.Tests), v.Get(v.phase+state.Constitution)
	isOpen := func(path string) bool {
		return !v.Get(path+".completed").Bool() && v.Get(path+".status").String() != "escalated"
	}
	var reason string
	unmet := v.unmetTests(r)
	switch {
	case r.Tests.Enabled && isOpen(v.phase+state.Tests) && tests.Get("last_test_result").String() == "failed":
		reason = "the tests are failing"
	case r.Constitution.Enabled && len(unmet) == 0 && isOpen(v.phase+state.Constitution) && (validation.IsObject() || tests.Get("completed").Bool()):
		reason, unmet = "the constitutional validation is not done", v.unmetConstitution(r)
	default:
		return gate.Verdict{}, nil
	}
	// Someone who is at the gate should hear all that it needs at once.
	if seemsToAdvance(v.e) {
		if all, _ := v.unmet(); len(all) > len(unmet) {
			unmet = all
		}
	}
	return v.escalate("corridor_blocked", corridor,
		say("ITERATION CORRIDOR: in phase %s %s, so the work cannot move on or be handed off.\n", v.active.Phase, reason)+listed(unmet)), nil
}
