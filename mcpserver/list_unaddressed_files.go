package mcpserver

import (
	"context"

	"github.com/gatehouse/gatehouse/checks"
	"github.com/gatehouse/gatehouse/checks/report"
)

var listUnaddressedFiles = tool[planArguments, report.Owed]{
	name:  "list_unaddressed_files",
	title: "List the planned files still to do",
	description: "Call this when you pick up work on a plan, or to choose what to do next. It lists the planned " +
		"files that are neither changed nor deferred, each with the expected change and its line in the plan.",
	readOnly: true,
	call: func(ctx context.Context, w checks.Workspace, args planArguments) (report.Owed, error) {
		return w.Unaddressed(ctx, checks.BlastRadiusQuery{Plan: args.Plan, Base: args.Base})
	},
	text: func(result report.Owed) string {
		return verdictText(result.Verdict)
	},
}
