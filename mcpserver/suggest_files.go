package mcpserver

import (
	"context"
	"strings"

	"github.com/gatehouse/gatehouse/checks"
	"github.com/gatehouse/gatehouse/checks/report"
)

type suggestFilesArguments struct {
	Files []string `json:"files,omitempty" jsonschema:"The files that will change. Leave out for the active plan's and those already changed."`
	Limit int      `json:"limit,omitempty" jsonschema:"How many to return; 10 if left out."`
	dirArgument
}

var suggestFiles = tool[suggestFilesArguments, report.Suggestions]{
	name:  "suggest_files",
	title: "Find files that the plan forgot",
	description: "Call this when you write a plan or finish work. From history, it ranks other files that usually " +
		"change with yours. They are hints and never block.",
	readOnly: true,
	call: func(ctx context.Context, w checks.Workspace, args suggestFilesArguments) (report.Suggestions, error) {
		return w.Suggest(ctx, checks.SuggestQuery{Files: args.Files, Limit: args.Limit})
	},
	text: func(result report.Suggestions) string {
		if len(result.Suggestions) == 0 && result.Message == "" {
			return "No other file usually changes with these."
		}
		return strings.TrimSpace(result.Message + suggestionsText(result.Suggestions))
	},
}
