package isdlc

import (
	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/state"
	"github.com/gatehouse/gatehouse/checks/internal/workflow/phase"
	"github.com/gatehouse/gatehouse/checks/report"
)

const corridorName = "iteration-corridor"

// Corridor (iSDLC's iteration-corridor) blocks moving on or handing off while the tests fail or the constitutional validation is due.
var Corridor = event.Gate{
	Name:     corridorName,
	Concerns: asksToMoveOn,
	Check:    inPhase(unlessDelegation(blockUnfinishedIteration)),
}

func blockUnfinishedIteration(v *view) (gate.Verdict, error) {
	required, err := v.requirements()
	if err != nil || !v.State.EnforcesIterations() {
		return gate.Verdict{}, err
	}
	reason, unmet := unfinishedIteration(required, v.Record())
	if reason == "" {
		return gate.Verdict{}, nil
	}
	// An agent that asks for the next phase is told all that is missing at once.
	if asksToAdvance(v.Event) {
		all, _ := v.checkRequirements()
		if len(all.Unmet) > len(unmet) {
			unmet = all.Unmet
		}
	}
	heading := phase.SafeSprintf(
		"ITERATION CORRIDOR: in phase %s %s, so the work cannot move on or be handed off.\n", v.Key(), reason)
	return v.blockAndEscalate("corridor_blocked", corridorName, heading+phase.FormatUnmet(unmet)), nil
}

// unfinishedIteration returns an empty reason if the agent is free to move on.
func unfinishedIteration(required requirements, record state.Phase) (reason string, unmet []report.Requirement) {
	tests := record.Tests()
	unmetTests := checkTests(required, record)
	if required.Tests.Enabled && tests.IsOpen() && tests.LastResult() == state.Failed {
		return "the tests are failing", unmetTests
	}
	validation := record.Constitution()
	isDue := len(unmetTests) == 0 && (validation.Started() || tests.Completed())
	if required.Constitution.Enabled && isDue && validation.IsOpen() {
		return "the constitutional validation is not done", checkConstitution(required, record)
	}
	return "", nil
}
