package mcpserver

import (
	"context"

	"github.com/gatehouse/gatehouse/checks"
	"github.com/gatehouse/gatehouse/checks/report"
)

var checkPhaseGate = tool[dirArgument, report.Phase]{
	name:  "check_phase_gate",
	title: "Check the phase's gate",
	description: "Call this when a workflow is active, to learn its current phase and before you say that the " +
		"phase is complete. It lists every unmet requirement with its remedy, and changes nothing.",
	readOnly: true,
	call: func(ctx context.Context, w checks.Workspace, _ dirArgument) (report.Phase, error) {
		return w.PhaseGate(ctx)
	},
	text: phaseText,
}
