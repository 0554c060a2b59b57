package tdd

import (
	"cmp"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/tdd/rules"
	"github.com/gatehouse/gatehouse/checks/report"
)

// Status says what the newest run shows, and which edit is allowed next.
func Status(e *event.Event) (report.TDD, error) {
	c := checkerFor(e)
	runs, runsErr := c.runs()
	status := report.TDD{
		Enabled: c.enabled,
		Judge:   c.judgeClient().String(),
		Linter:  c.linter().String(),
		TestRun: newestRunReport(runs),
		Next:    "Any edit: the TDD gate is off.",
	}
	if c.enabled {
		status.Next = nextStep(status.Status, runs)
	}
	return status, cmp.Or(c.configErr, runsErr)
}

func newestRunReport(runs []evidence.Record) report.TestRun {
	if len(runs) > 0 {
		return runs[0].Report()
	}
	return report.TestRun{
		Status:       report.NoRun,
		FailingTests: []string{},
		Failures:     []report.Failure{},
		Message:      "No test has been run.",
	}
}

func nextStep(status report.RunStatus, runs []evidence.Record) string {
	if status == report.NoTests && runs[0].Why != "" {
		return "Put right what kept the tests from running (" + gate.Printable(runs[0].Why) + "), and run them again."
	}
	switch status {
	case report.Green:
		return "Add one test for the next behaviour, or refactor without changing behaviour."
	case report.UnknownRun:
		return "Run the tests again, with their whole output."
	case report.NoRun, report.NoTests:
		return "Add one test if there is none for the next behaviour, and run the tests."
	}
	if rules.FailsOnAssertion(runs[0]) {
		return "Write the least code that makes the failing test pass, and run the tests."
	}
	if rules.NamesNoFailure(runs[0]) {
		return "The output names no failing test. Run the failing file alone, with its whole output."
	}
	return "Add only a stub for what the test cannot resolve, or repair the build, and run the tests."
}
