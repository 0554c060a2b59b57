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
	description: "Call this when you start work from a plan or task list in a file. Your work is then checked " +
		"against it. It returns the files that it read; if one is missing, call again with add.",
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
