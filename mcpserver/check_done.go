package mcpserver

import (
	"context"
	"strings"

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
		done, err := w.Done(ctx, checks.DoneQuery{Base: args.Base})
		done.Plan.Message = unlessIn(done.Message, done.Plan.Message)
		done.Tests.Message = unlessIn(done.Message, done.Tests.Message)
		return done, err
	},
	text: func(result report.Done) string {
		return verdictText(result.Verdict) + entriesText("Deferred", result.Plan.Deferred)
	},
}

// unlessIn returns a part's own message only if the whole does not have it, since a model reads every key.
func unlessIn(whole, part string) string {
	if strings.Contains(whole, part) {
		return ""
	}
	return part
}
