package mcpserver

import (
	"context"

	"github.com/gatehouse/gatehouse/checks"
	"github.com/gatehouse/gatehouse/checks/report"
)

var runChecks = tool[checkDoneArguments, report.Done]{
	name:  "run_checks",
	title: "Run what is due, and check the work",
	description: "Call this when you have finished changing code. It runs the tests and the project's lint and type checks, " +
		"unless they have passed on this code, and then answers as check_done does.",
	runsProgram: true,
	call: func(ctx context.Context, w checks.Workspace, args checkDoneArguments) (report.Done, error) {
		done, err := w.Done(ctx, checks.DoneQuery{Base: args.Base, Run: true})
		return withoutRepeats(done), err
	},
	text: func(result report.Done) string {
		text := checkDone.text(result) + failuresText(result.Tests.Failures)
		for _, check := range result.Checks {
			if check.Output != "" {
				text += "\n\n" + check.Name + "\n" + check.Output
			}
		}
		return text
	},
}
