package mcpserver

import (
	"context"

	"github.com/gatehouse/gatehouse/checks"
	"github.com/gatehouse/gatehouse/checks/report"
)

var checkPhaseGate = tool[dirArgument, report.Phase]{
	name:  "check_phase_gate",
	title: "Check the phase's gate",
	description: "Call this in a workflow to learn the current phase and its unmet requirements, each with its " +
		"remedy.",
	readOnly: true,
	call: func(ctx context.Context, w checks.Workspace, _ dirArgument) (report.Phase, error) {
		return w.PhaseGate(ctx)
	},
	text: phaseText,
}
