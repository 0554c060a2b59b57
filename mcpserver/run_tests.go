package mcpserver

import (
	"context"

	"github.com/gatehouse/gatehouse/checks"
	"github.com/gatehouse/gatehouse/checks/report"
)

type runTestsArguments struct {
	Target string `json:"target,omitempty" jsonschema:"A test file, a folder or a test's name. Leave out to run everything."`
	dirArgument
}

var runTests = tool[runTestsArguments, report.TestRun]{
	name:  "run_tests",
	title: "Run the tests",
	description: "Call this after you write a test or change code. It runs the project's tests, records the result " +
		"as evidence, and returns the counts and the failures.",
	runsProgram: true,
	call: func(ctx context.Context, w checks.Workspace, args runTestsArguments) (report.TestRun, error) {
		return w.RunTests(ctx, checks.TestRequest{Target: args.Target})
	},
	text: func(result report.TestRun) string { return result.Message + failuresText(result.Failures) },
}

func failuresText(failures []report.Failure) string {
	text := ""
	for _, failure := range failures {
		text += "\n\n" + failure.Name + "\n" + failure.Message
	}
	return text
}
