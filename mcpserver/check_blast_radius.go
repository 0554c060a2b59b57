package mcpserver

import (
	"context"

	"github.com/gatehouse/gatehouse/checks"
	"github.com/gatehouse/gatehouse/checks/report"
)

type baseArgument struct {
	Base string `json:"base,omitempty" jsonschema:"Branch or commit to compare with. Default: where the work began."`
}

type planArguments struct {
	Plan string `json:"plan,omitempty" jsonschema:"The plan's file. Default: the active plan."`
	baseArgument
	dirArgument
}

type checkBlastRadiusArguments struct {
	planArguments
	Committed bool `json:"committed,omitempty" jsonschema:"Count only committed changes, as a pull request would."`
}

var checkBlastRadius = tool[checkBlastRadiusArguments, report.Coverage]{
	name:  "check_blast_radius",
	title: "Check the plan against the changes",
	description: "Call this to compare the plan's files with what git shows as changed. It blocks while a planned " +
		"file is neither changed nor deferred, and says how to clear that.",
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
