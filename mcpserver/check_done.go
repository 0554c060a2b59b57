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
		return withoutRepeats(done), err
	},
	text: func(result report.Done) string {
		return verdictText(result.Verdict) + entriesText("Deferred", result.Plan.Deferred)
	},
}

// withoutRepeats empties each part that the whole says, since a model reads every key.
func withoutRepeats(done report.Done) report.Done {
	for _, part := range []*string{&done.Plan.Message, &done.Tests.Message} {
		if strings.Contains(done.Message, *part) {
			*part = ""
		}
	}
	return done
}
