package mcpserver

import (
	"context"

	"github.com/gatehouse/gatehouse/checks"
	"github.com/gatehouse/gatehouse/checks/report"
)

var advancePhase = tool[dirArgument, report.Phase]{
	name:  "advance_phase",
	title: "Move to the next phase",
	description: "Call this when a workflow's phase is done. It moves to the next phase or completes the workflow, " +
		"or else lists what is unmet.",
	notIdempotent: true,
	call: func(ctx context.Context, w checks.Workspace, _ dirArgument) (report.Phase, error) {
		return w.AdvancePhase(ctx)
	},
	text: phaseText,
}
