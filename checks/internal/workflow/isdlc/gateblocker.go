package isdlc

import (
	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/state"
	"github.com/gatehouse/gatehouse/checks/internal/workflow/phase"
)

const gateBlockerName = "gate-blocker"

// GateBlocker (iSDLC's gate-blocker) blocks a request for the next phase while this one has unmet requirements.
var GateBlocker = event.Gate{
	Name:     gateBlockerName,
	Concerns: asksToAdvance,
	Check:    inPhase(unlessDelegation(blockUnmetRequirements)),
}

func blockUnmetRequirements(v *view) (gate.Verdict, error) {
	findings, err := v.checkRequirements()
	if len(findings.Unmet) == 0 {
		return gate.Verdict{Message: phase.MetMessage(v.Key()), Warnings: findings.Warnings}, err
	}
	message := phase.BlockedMessage(v.Key(), findings.Unmet)
	recordBlock := func(d *state.Draft) { d.RecordBlockedGate(v.Key(), findings.Unmet) }
	verdict := v.blockAndEscalate("gate_blocked", gateBlockerName, message, recordBlock)
	verdict.Warnings = findings.Warnings
	return verdict, nil
}
