package mcpserver

import (
	"context"

	"github.com/gatehouse/gatehouse/checks"
	"github.com/gatehouse/gatehouse/checks/report"
)

type checkDoneArguments struct {
	baseArgument
	dirArgument
}

var checkDone = tool[checkDoneArguments, report.Done]{
	name:  "check_done",
	title: "Check whether the work is done",
	description: "Call this before you say that work is done or open a pull request. It says whether the tests " +
		"passed on the code as it is now, which were removed, skipped or weakened, and which planned files are " +
		"still to do. It needs no plan.",
	readOnly: true,
	call: func(ctx context.Context, w checks.Workspace, args checkDoneArguments) (report.Done, error) {
		return w.Done(ctx, checks.DoneQuery{Base: args.Base})
	},
	text: func(result report.Done) string {
		return verdictText(result.Verdict) + entriesText("Deferred", result.Plan.Deferred)
	},
}
