package tdd

import (
	"cmp"

	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/tdd/lint"
	"github.com/gatehouse/gatehouse/checks/internal/tdd/rules"
	"github.com/gatehouse/gatehouse/checks/report"
)

// Status says what the newest run shows, and what is legal next.
func Status(e *event.Event) (report.TDD, error) {
	g := open(e)
	runs, err := g.runs()
	status := report.TDD{Enabled: g.on, Judge: cmp.Or(g.judgeSettings().Client, "off"), Linter: "off"}
	if _, chosen := lint.Named(g.linterName()); chosen {
		status.Linter = g.linterName()
	}
	status.TestRun = report.TestRun{Status: report.NoRun, FailingTests: []string{}, Failures: []report.Failure{}, Message: "No test has been run."}
	if len(runs) > 0 {
		status.TestRun = runs[0].Report()
	}
	switch {
	case !g.on:
		status.Next = "Any edit: the TDD gate is off."
	case status.Status == report.Green:
		status.Next = "Add one test for the next behaviour, or refactor without changing behaviour."
	case status.Status == report.UnknownRun:
		status.Next = "Run the tests again, with their whole output."
	case status.Status == report.NoRun, status.Status == report.NoTests:
		status.Next = "Add one test if there is none for the next behaviour, and run the tests."
	case rules.FailsOnAssertion(runs[0]):
		status.Next = "Write the least code that makes the failing test pass, and run the tests."
	default:
		status.Next = "Add only a stub for what the test cannot resolve, or repair the build, and run the tests."
	}
	return status, cmp.Or(g.configErr, err)
}
