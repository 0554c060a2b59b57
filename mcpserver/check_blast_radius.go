package mcpserver

import (
	"context"

	"github.com/gatehouse/gatehouse/checks"
	"github.com/gatehouse/gatehouse/checks/report"
)

type planArguments struct {
	Plan string `json:"plan,omitempty" jsonschema:"Path of the plan's Markdown file. Leave out to use the active plan."`
	Base string `json:"base,omitempty" jsonschema:"Branch or commit to compare with. Leave out to use the point at which this work began."`
	dirArgument
}

type checkBlastRadiusArguments struct {
	planArguments
	Committed bool `json:"committed,omitempty" jsonschema:"Count only committed changes, as a pull request would."`
}

var checkBlastRadius = tool[checkBlastRadiusArguments, report.Coverage]{
	name:  "check_blast_radius",
	title: "Check the plan against the changes",
	description: "Call this before you say that work is done, open a pull request, or leave the implementation " +
		"phase. It compares the files that the plan names with what git shows as changed. The verdict is block " +
		"while any planned file is neither changed nor deferred, and the message says how to clear it.",
	readOnly: true,
	call: func(ctx context.Context, w checks.Workspace, args checkBlastRadiusArguments) (report.Coverage, error) {
		return w.BlastRadius(ctx, checks.BlastRadiusQuery{Plan: args.Plan, Base: args.Base, Committed: args.Committed})
	},
	text: func(result report.Coverage) string {
		return verdictText(result.Verdict) +
			entriesText("Done at another path", doneElsewhere(result.Covered)) +
			entriesText("Deferred", result.Deferred) +
			entriesText("Changed but not planned", result.Unplanned) +
			entriesText("Possible and not changed (information only)", result.Possible) +
			suggestionsText(result.Suggestions)
	},
}
