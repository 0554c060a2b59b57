package workflow

import (
	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/handover"
	"github.com/gatehouse/gatehouse/checks/internal/workflow/phase"
)

// HandOver returns the built-in workflow's gate at a pull request.
func HandOver(planCoverage phase.PlanCoverage) event.Gate {
	return event.Gate{
		Name:     phase.GateName,
		Doc:      "Blocks a hand-over while a phase of the built-in workflow is unfinished.",
		Concerns: handover.MayBeIn,
		Check:    func(e *event.Event) (gate.Verdict, error) { return checkHandOver(e, planCoverage) },
	}
}

func checkHandOver(e *event.Event, planCoverage phase.PlanCoverage) (gate.Verdict, error) {
	// The plan gate reports a command line or a configuration that cannot be read.
	handOvers, _ := handover.Find(e)
	if len(handOvers) == 0 {
		return gate.Verdict{}, nil
	}
	h := handOvers[len(handOvers)-1]
	e = handover.EventOf(e, h)
	active, _ := e.Workflow()
	if !active.BuiltIn || active.Phase == "" || !h.IsOfCheckedOutBranch(e.Project()) {
		return gate.Verdict{}, nil
	}
	if h.IsDraft {
		return gate.Verdict{Notice: phase.SafeSprintf("This draft is opened in the workflow's phase %s.", active.Phase)}, nil
	}
	checked, err := Check(e, planCoverage)
	phases := active.Phases()
	isLastPhase := len(phases) == 0 || phases[len(phases)-1] == active.Phase
	if isLastPhase && checked.Outcome != gate.Block {
		return gate.Verdict{}, err
	}
	message := phase.SafeSprintf("The workflow is in its phase %s, so the work cannot be handed over yet.", active.Phase)
	if checked.Outcome == gate.Block {
		message += "\n" + checked.Message
	}
	message += "\nFinish each phase and call advance_phase. To give the workflow up, the user can run: gatehouse workflow cancel"
	return gate.Verdict{Outcome: gate.Block, Message: message}, nil
}
