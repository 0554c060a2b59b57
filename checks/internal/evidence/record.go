// Package evidence stores the test runs that gates rely on. A run comes from one of the agent's shell commands
// (observe.go), from a report that a person gives (import.go), from one of tdd-guard's reporters,
// or from gatehouse running the tests itself (execute.go).
package evidence

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/runners"
	"github.com/gatehouse/gatehouse/checks/internal/testrun"
	"github.com/gatehouse/gatehouse/checks/report"
)

// Record is the result of a test run, with when and how it was run.
type Record struct {
	testrun.Run
	runners.Scope
	Suite runners.Suite `json:"suite,omitzero"`
	// Time is when the run ended.
	Time    time.Time `json:"time"`
	Command string    `json:"command,omitempty"`
	// ExitCode is the runner's own; nil if a pipe or a later command hides it.
	ExitCode *int `json:"exit_code,omitempty"`
	// start decides which source the run counts for.
	start runStart
}

// Failure is a failed test, a module that did not build, or another error.
type Failure struct {
	report.Failure
	// Module is empty for an error outside any module.
	Module string
	// Test is the zero value for an error outside any test.
	Test testrun.Test
}

// Failures lists the failures in the order of the run.
func (r Record) Failures() []Failure {
	var failures []Failure
	for _, module := range r.Modules {
		if module.Error != "" {
			failures = append(failures, Failure{
				Failure: report.Failure{Name: module.ID, Message: module.Error},
				Module:  module.ID,
			})
		}
		for _, test := range module.Tests {
			if test.State == testrun.Failed {
				failures = append(failures, Failure{
					Failure: report.Failure{Name: cmp.Or(test.FullName, test.Name), Message: test.Message},
					Module:  module.ID,
					Test:    test,
				})
			}
		}
	}
	for _, message := range r.Errors {
		failures = append(failures, Failure{Failure: report.Failure{Name: "error", Message: message}})
	}
	return failures
}

// Summary is the result in one sentence.
func (r Record) Summary() string {
	var counts []string
	addCount := func(count int, state string) {
		if count > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", count, state))
		}
	}
	addCount(r.Failed, "failed")
	addCount(r.Passed, "passed")
	addCount(r.Skipped, "skipped")

	text := describeStatus(r.Status)
	// Passes alone say nothing about a red run.
	if len(counts) > 0 && (r.Status != report.Red || r.Failed > 0) {
		text += " (" + strings.Join(counts, ", ") + ")"
	}
	if cause := cmp.Or(r.Why, r.loadError()); cause != "" {
		text += ": " + strings.TrimSuffix(cause, ".")
	}
	return gate.Printable(text) + "."
}

// loadError is the start of what the runner said of the first module that did not build or load.
func (r Record) loadError() string {
	failures := r.Failures()
	if r.Status != report.BuildError || len(failures) == 0 {
		return ""
	}
	return fmt.Sprintf("%.160s", strings.Join(strings.Fields(failures[0].Message), " "))
}

func describeStatus(status report.RunStatus) string {
	switch status {
	case report.Green:
		return "The tests are green"
	case report.Red:
		return "The tests are red"
	case report.BuildError:
		return "The tests did not build or load"
	case report.NoTests:
		return "No test ran"
	case report.UnknownRun:
		return "The result of the tests is unknown"
	default:
		return ""
	}
}

// Report is the run as the CLI and the MCP server show it.
func (r Record) Report() report.TestRun {
	const maxFailuresShown = 10
	result := report.TestRun{
		Status:       r.Status,
		Passed:       r.Passed,
		Failed:       r.Failed,
		Skipped:      r.Skipped,
		FailingTests: []string{},
		Failures:     []report.Failure{},
		Message:      r.Summary(),
		Command:      r.Command,
		Dir:          r.Dir,
	}
	for i, failure := range r.Failures() {
		if i < maxFailuresShown {
			result.Failures = append(result.Failures, failure.Failure)
		}
		if failure.Test.State == testrun.Failed {
			result.FailingTests = append(result.FailingTests, failure.Name)
		}
	}
	return result
}

// setExitCode stores the runner's exit code, which may change the status.
func (r *Record) setExitCode(code int) {
	r.Run = r.Exited(code)
	r.ExitCode = &code
}

// distrustGreen turns a green result into an unknown one, if there is a reason. Any other result stays.
func (r *Record) distrustGreen(why string) {
	if r.Status == report.Green && why != "" {
		r.Status = report.UnknownRun
		r.Why = why
	}
}
