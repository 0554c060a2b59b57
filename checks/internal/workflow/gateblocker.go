package workflow

import (
	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/state"
	"github.com/gatehouse/gatehouse/checks/report"
)

const gateBlocker = "gate-blocker"

// GateBlocker blocks a request for the next phase while this one has unmet requirements.
var GateBlocker = inISDLC(gateBlocker, seemsToAdvance, unlessDelegation(blockAtGate))

type gateValidation struct {
	Status   string               `json:"status"`
	At       string               `json:"blocked_at"`
	Blocking []string             `json:"blocking_requirements"`
	Details  []report.Requirement `json:"details"`
}

func blockAtGate(v *view) (gate.Verdict, error) {
	unmet, err := v.unmet()
	r, _ := v.requirements()
	if len(unmet) == 0 {
		return gate.Verdict{Message: v.metMessage(), Warnings: r.warnings}, err
	}
	validation := gateValidation{Status: "blocked", At: state.Now(), Details: unmet}
	for _, requirement := range unmet {
		validation.Blocking = append(validation.Blocking, requirement.Name)
	}
	verdict := v.escalate("gate_blocked", gateBlocker, v.blockedMessage(unmet), func(d *state.Draft) { d.Set(v.phase+".gate_validation", validation) })
	verdict.Warnings = r.warnings
	return verdict, nil
}

func (v *view) metMessage() string { return say("The gate of phase %s is met.", v.active.Phase) }

func (v *view) blockedMessage(unmet []report.Requirement) string {
	return say("GATE BLOCKED: phase %s cannot end yet.\n", v.active.Phase) + listed(unmet) + "\n\nThen call check_phase_gate to see what is left."
}
