package mcpserver

import (
	"context"

	"github.com/gatehouse/gatehouse/checks"
	"github.com/gatehouse/gatehouse/checks/report"
)

type deferralArguments struct {
	Path   string   `json:"path,omitempty" jsonschema:"The planned file. Give this or paths."`
	Paths  []string `json:"paths,omitempty" jsonschema:"Several planned files or folders that share the reason."`
	Reason string   `json:"reason" jsonschema:"Why the file can wait or needs no change. The user and reviewers read this."`
	Plan   string   `json:"plan,omitempty" jsonschema:"The plan's file. Default: the active plan."`
	dirArgument
}

var recordDeferral = tool[deferralArguments, report.Deferral]{
	name:  "record_deferral",
	title: "Defer a planned file",
	description: "Call this when a planned file should not change in this work. The file stops blocking, and the " +
		"user is shown your reason. Do not use it to skip work that you were asked to do.",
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
