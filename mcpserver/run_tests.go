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
	description: "Call this to see whether the tests are red or green: after you write a test, and after you " +
		"change the code. It runs the project's own test command, records the result as evidence for the gates, " +
		"and returns the counts and the failing tests with their messages.",
	runsProgram: true,
	call: func(ctx context.Context, w checks.Workspace, args runTestsArguments) (report.TestRun, error) {
		return w.RunTests(ctx, checks.TestRequest{Target: args.Target})
	},
	text: func(result report.TestRun) string {
		text := result.Message
		for _, failure := range result.Failures {
			text += "\n\n" + failure.Name + "\n" + failure.Message
		}
		return text
	},
}
