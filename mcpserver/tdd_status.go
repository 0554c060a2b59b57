package mcpserver

import (
	"context"

	"github.com/gatehouse/gatehouse/checks"
	"github.com/gatehouse/gatehouse/checks/report"
)

var tddStatus = tool[dirArgument, report.TDD]{
	name:  "tdd_status",
	title: "Where the TDD cycle stands",
	description: "Call this before you start to change code, and after a blocked edit. It says whether " +
		"test-driven development is enforced here, whether the last run was red or green, and what is legal next. " +
		"It runs no test.",
	readOnly: true,
	call: func(ctx context.Context, w checks.Workspace, _ dirArgument) (report.TDD, error) {
		return w.TDDStatus(ctx)
	},
	text: func(result report.TDD) string {
		return result.Message + "\nNext: " + result.Next
	},
}
