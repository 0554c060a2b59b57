package mcpserver

import (
	"context"

	"github.com/gatehouse/gatehouse/checks"
	"github.com/gatehouse/gatehouse/checks/report"
)

type setPlanArguments struct {
	Plan string   `json:"plan" jsonschema:"Path of the plan's Markdown file, inside the project."`
	Add  []string `json:"add,omitempty" jsonschema:"Paths that the plan means to change but that were not read from it."`
	dirArgument
}

var setPlan = tool[setPlanArguments, report.ActivePlan]{
	name:  "set_plan",
	title: "Set the active plan",
	description: "Call this when you start work from a plan, task list or impact analysis in a file. It makes " +
		"that the plan your work is checked against, and returns the files that were read from it. If one is " +
		"missing, call it again with add. It never removes a file; use record_deferral for one that should not " +
		"change.",
	call: func(ctx context.Context, w checks.Workspace, args setPlanArguments) (report.ActivePlan, error) {
		return w.SetPlan(ctx, args.Plan, args.Add)
	},
	text: func(result report.ActivePlan) string {
		return verdictText(result.Verdict) +
			entriesText("Files", result.Files) +
			entriesText("Possible, and never blocking", result.Possible) +
			suggestionsText(result.Suggestions)
	},
}
