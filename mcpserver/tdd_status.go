package mcpserver

import (
	"context"

	"github.com/gatehouse/gatehouse/checks"
	"github.com/gatehouse/gatehouse/checks/report"
)

var tddStatus = tool[dirArgument, report.TDD]{
	name:  "tdd_status",
	title: "Where the TDD cycle stands",
	description: "Call this before you change code, and after a blocked edit. It says whether test-driven " +
		"development is enforced, how the last run ended, and what is legal next.",
	readOnly: true,
	call: func(ctx context.Context, w checks.Workspace, _ dirArgument) (report.TDD, error) {
		return w.TDDStatus(ctx)
	},
	text: func(result report.TDD) string {
		return result.Message + "\nNext: " + result.Next
	},
}
