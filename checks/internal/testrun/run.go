package testrun

import "github.com/gatehouse/gatehouse/checks/report"

// Run is one run of a test command, as far as its output shows.
type Run struct {
	// Format names the reader, such as "go" or "junit"; it is empty if none knew the output.
	Format string           `json:"format,omitempty"`
	Status report.RunStatus `json:"status"`
	// Why is the reason for an unknown status, for a red one that no failed test explains, or for a run that reached no test.
	Why string `json:"why,omitempty"`
	// The counts leave out suites and parent tests. They may be higher than the number of tests in Modules.
	Passed  int      `json:"passed"`
	Failed  int      `json:"failed"`
	Skipped int      `json:"skipped"`
	Modules []Module `json:"modules,omitempty"`
	// Files is the number of files that ran, if the runner gives it.
	Files int `json:"files,omitempty"`
	// Errors happened outside any test or module: a failed build, an unhandled rejection.
	Errors []string `json:"errors,omitempty"`
	// Coverage is the percentage that the output gives, if it gives one.
	Coverage *float64 `json:"coverage,omitempty"`
	// Workspace is what the output shows about a run of several packages or tasks.
	Workspace Workspace `json:"workspace,omitempty"`

	// IsMistyped is set if the command failed only for naming something that is not there, beside tests that passed.
	IsMistyped bool `json:"-"`
	// Doubt, if set, says why only the exit code can confirm a green status.
	Doubt string `json:"-"`
	// IsCut is set if the host says that it left out a part of the output.
	IsCut bool `json:"-"`
	// CommandFailure is the line that made the run red, although its tests passed.
	CommandFailure string `json:"-"`
}

// Workspace says whether an output is that of several packages or tasks, and whether it speaks for all of them.
type Workspace string

const (
	// NoWorkspace means that the output has no sign of a workspace. A cut may have removed the signs.
	NoWorkspace Workspace = ""
	// WorkspaceUnproven means that a package may have failed in a part of the output that was cut off.
	// A green status holds only if the output is whole, or if the command exited with 0.
	WorkspaceUnproven Workspace = "unproven"
	// WorkspacePassed means that the task runner's own totals say that every task passed.
	WorkspacePassed Workspace = "passed"
)

// Module is a group of tests.
type Module struct {
	// ID is as the runner prints it: a file, a Go import path or a class. It is empty if the output names none.
	ID    string `json:"id"`
	Tests []Test `json:"tests,omitempty"`
	// Passed and Skipped count what the output shows of this module, named or not. Both are 0 for Go's "ok pkg" and
	// Jest's "PASS file". Some outputs name skips but no passes, so the counts are whole only if they add up to the run's.
	Passed  int `json:"passed,omitempty"`
	Skipped int `json:"skipped,omitempty"`
	// IsEmpty is set if the output says that no test ran in it, as with Go's "[no test files]".
	IsEmpty bool `json:"empty,omitempty"`
	// Error says why the module failed to build or load.
	Error string `json:"error,omitempty"`
}

// State is how one test ended.
type State string

// A test that errors has failed; one that is pending or ignored is skipped.
const (
	Passed  State = "passed"
	Failed  State = "failed"
	Skipped State = "skipped"
)

// Test is one test, not a suite or a parent of subtests.
type Test struct {
	// Name is the test's own name. FullName includes its suites, as the runner prints them.
	Name     string `json:"name"`
	FullName string `json:"full_name"`
	State    State  `json:"state"`
	// Message is what the runner printed about a failure, with the places that it names.
	Message string `json:"message,omitempty"`
}
