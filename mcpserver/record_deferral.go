package mcpserver

import (
	"context"

	"github.com/gatehouse/gatehouse/checks"
	"github.com/gatehouse/gatehouse/checks/report"
)

type deferralArguments struct {
	Path   string   `json:"path,omitempty" jsonschema:"The planned file, as check_blast_radius lists it. Give this or paths."`
	Paths  []string `json:"paths,omitempty" jsonschema:"Several planned files that share the reason. A folder stands for the owed files in it."`
	Reason string   `json:"reason" jsonschema:"Why the file can wait or needs no change, in a sentence or two. The user and reviewers read this."`
	Plan   string   `json:"plan,omitempty" jsonschema:"Path of the plan's Markdown file. Leave out to use the active plan."`
	dirArgument
}

var recordDeferral = tool[deferralArguments, report.Deferral]{
	name:  "record_deferral",
	title: "Defer a planned file",
	description: "Call this when a file that the plan names should not be changed in this piece of work. It " +
		"writes your reason to the plan's coverage file, so that the file no longer blocks, and shows it to the " +
		"user. Do not use it to skip work that you were asked to do. Calling it again for the same file replaces " +
		"the reason.",
	call: func(ctx context.Context, w checks.Workspace, args deferralArguments) (report.Deferral, error) {
		paths := args.Paths
		if args.Path != "" {
			paths = append([]string{args.Path}, paths...)
		}
		return w.DeferAll(ctx, args.Plan, paths, args.Reason)
	},
	text: func(result report.Deferral) string {
		return verdictText(result.Verdict)
	},
}
