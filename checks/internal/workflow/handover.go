package workflow

import (
	"github.com/gatehouse/gatehouse/checks/advice"
	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/catches"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/handover"
	"github.com/gatehouse/gatehouse/checks/internal/problem"
	"github.com/gatehouse/gatehouse/checks/internal/receipt"
	"github.com/gatehouse/gatehouse/checks/internal/workflow/phase"
)

// AtHandOver returns the check that blocks a hand-over while a phase of the built-in workflow is unfinished.
func AtHandOver(planCoverage phase.PlanCoverage) receipt.HandOverCheck {
	return func(e *event.Event, h handover.HandOver) (problem.Found, error) {
		return checkHandOver(handover.EventOf(e, h), h, planCoverage)
	}
}

func checkHandOver(e *event.Event, h handover.HandOver, planCoverage phase.PlanCoverage) (problem.Found, error) {
	var found problem.Found
	active, _ := e.Workflow()
	if !active.BuiltIn || active.Phase == "" || !h.IsOfCheckedOutBranch(e.Project()) {
		return found, nil
	}
	if h.IsDraft {
		found.AddNews(phase.SafeSprintf("This draft is opened in the workflow's phase %s.", active.Phase))
		return found, nil
	}
	checked, err := Check(e, planCoverage)
	phases := active.Phases()
	isLastPhase := len(phases) == 0 || phases[len(phases)-1] == active.Phase
	if isLastPhase && checked.Outcome != gate.Block {
		if checked.Outcome == gate.Pass && err == nil {
			catches.PhaseFinished(e, catches.OfPhase(e))
		}
		return found, err
	}
	message := phase.SafeSprintf("The workflow is in its phase %s, so the work cannot be handed over yet.", active.Phase)
	if checked.Outcome == gate.Block {
		message += "\n" + checked.Message
	}
	message += "\nFinish each phase and call advance_phase. To give the workflow up, the user can run: " + advice.Command("workflow cancel")
	found.Add(problem.Problem{Kind: problem.Workflow, Key: active.Phase, Hold: problem.Always, Block: message})
	return found, nil
}
