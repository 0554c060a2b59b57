package mcpserver

import (
	"context"

	"github.com/gatehouse/gatehouse/checks"
	"github.com/gatehouse/gatehouse/checks/report"
)

var listUnaddressedFiles = tool[planArguments, report.Owed]{
	name:  "list_unaddressed_files",
	title: "List the planned files still to do",
	description: "Call this to choose what to do next in a plan. It lists the planned files that are neither " +
		"changed nor deferred.",
	readOnly: true,
	call: func(ctx context.Context, w checks.Workspace, args planArguments) (report.Owed, error) {
		return w.Unaddressed(ctx, checks.BlastRadiusQuery{Plan: args.Plan, Base: args.Base})
	},
	text: func(result report.Owed) string {
		return verdictText(result.Verdict)
	},
}
