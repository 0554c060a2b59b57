// Package evidence keeps the test runs that gates rest on: it sees them in the
// agent's shell commands, takes them from a person or a reporter, or makes them.
package evidence

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
	"github.com/gatehouse/gatehouse/checks/internal/testrun"
	"github.com/gatehouse/gatehouse/checks/report"
)

// Record is a run, and what is known of its circumstances.
type Record struct {
	testrun.Run
	Scope
	// Time is when the run ended.
	Time    time.Time `json:"time"`
	Command string    `json:"command,omitempty"`
	// ExitCode is the runner's own; nil if a pipe or a later command hides it.
	ExitCode *int `json:"exit_code,omitempty"`
}

// Scope is what a run's command asked for. Paths are from the project's root.
type Scope struct {
	Dir string `json:"dir"`
	// Targets are the files and folders that it named; with none, it ran all of Dir.
	Targets []string `json:"targets,omitempty"`
	// Filter is set if it picked tests by name.
	Filter string `json:"filter,omitempty"`
}

func (s Scope) equal(other Scope) bool {
	return s.Dir == other.Dir && s.Filter == other.Filter && slices.Equal(s.Targets, other.Targets)
}

// Spans reports whether the command asked for all the tests that a file could have.
func (s Scope) Spans(file string) bool {
	return slices.ContainsFunc(s.Places(), func(place string) bool {
		// A folder of tests stands for the code beside it.
		if among("test tests spec specs __tests__", path.Base(place)) {
			place = path.Dir(place)
		}
		return project.Contains(place, file)
	})
}

// IsIdle reports whether a command's options keep it from doing its work, as --help and --collect-only do.
func IsIdle(command shell.Command) bool {
	in, _ := recognise(command)
	return in.HasOption(words(idleOptions, in.runner.idle)...)
}

// Failure is a failed test, a module that did not build, or another error.
type Failure struct {
	report.Failure
	// Module is empty for an error outside any, and Test the zero value outside a test.
	Module string
	Test   testrun.Test
}

// Failures lists them in the order of the run.
func (r Record) Failures() (failures []Failure) {
	add := func(name, message, module string, test testrun.Test) {
		failures = append(failures, Failure{report.Failure{Name: name, Message: message}, module, test})
	}
	for _, module := range r.Modules {
		if module.Error != "" {
			add(module.ID, module.Error, module.ID, testrun.Test{})
		}
		for _, test := range module.Tests {
			if test.State == testrun.Failed {
				add(cmp.Or(test.FullName, test.Name), test.Message, module.ID, test)
			}
		}
	}
	for _, message := range r.Errors {
		add("error", message, "", testrun.Test{})
	}
	return failures
}

// Summary is the result in one sentence.
func (r Record) Summary() string {
	var counts []string
	for i, count := range []int{r.Failed, r.Passed, r.Skipped} {
		if count > 0 {
			counts = append(counts, fmt.Sprint(count, []string{" failed", " passed", " skipped"}[i]))
		}
	}
	text := map[report.RunStatus]string{
		report.Green: "The tests are green", report.Red: "The tests are red", report.BuildError: "The tests did not build or load",
		report.NoTests: "No test ran", report.UnknownRun: "The result of the tests is unknown",
	}[r.Status]
	if len(counts) > 0 {
		text += " (" + strings.Join(counts, ", ") + ")"
	}
	if r.Why != "" {
		text += ": " + strings.TrimSuffix(r.Why, ".")
	}
	return gate.Printable(text) + "."
}

// Report is the run as the doors show it.
func (r Record) Report() report.TestRun {
	const failuresShown = 10
	result := report.TestRun{
		Status: r.Status, Passed: r.Passed, Failed: r.Failed, Skipped: r.Skipped, FailingTests: []string{},
		Failures: []report.Failure{}, Message: r.Summary(), Command: r.Command, Dir: r.Dir,
	}
	for i, failure := range r.Failures() {
		if i < failuresShown {
			result.Failures = append(result.Failures, failure.Failure)
		}
		if failure.Test.State == testrun.Failed {
			result.FailingTests = append(result.FailingTests, failure.Name)
		}
	}
	return result
}

// doubt withdraws a green that cannot be trusted.
func (r *Record) doubt(why string) {
	if r.Status == report.Green {
		r.Status, r.Why = report.UnknownRun, why
	}
}

// brief drops what no gate reads, because hooks load the records on every edit.
func (r Record) brief() Record {
	const failuresKept = 30
	room := failuresKept
	r.Command, r.Modules = fmt.Sprintf("%.500s", r.Command), slices.Clone(r.Modules)
	for i, module := range r.Modules {
		r.Modules[i].Tests = slices.DeleteFunc(slices.Clone(module.Tests), func(test testrun.Test) bool {
			if test.State == testrun.Failed {
				room--
			}
			return test.State != testrun.Failed || room < 0
		})
	}
	return r
}
