package report

// RunStatus is how a test run ended.
type RunStatus string

// A run is Green only if at least one test passed and none failed.
const (
	Green      RunStatus = "green"
	Red        RunStatus = "red"
	BuildError RunStatus = "build_error"
	NoTests    RunStatus = "no_tests"
	UnknownRun RunStatus = "unknown"
)

// TestRun summarises a test run.
type TestRun struct {
	Status       RunStatus `json:"status" jsonschema:"green, red, build_error, no_tests, unknown when the output does not tell, or no_run when there is none"`
	Passed       int       `json:"passed" jsonschema:"0 if the runner does not count them"`
	Failed       int       `json:"failed"`
	Skipped      int       `json:"skipped"`
	FailingTests []string  `json:"failing_tests"`
	Failures     []Failure `json:"failures" jsonschema:"the first failures and build errors, with their messages"`
	Message      string    `json:"message" jsonschema:"the result in a sentence"`
	Command      string    `json:"command,omitempty"`
	Dir          string    `json:"dir" jsonschema:"where it ran, from the project's root"`
}

// Failure is a failed test, or an error that belongs to no test.
type Failure struct {
	Name    string `json:"name"`
	Message string `json:"message"`
}

// NoRun is the status of [TDD] before any test has been run.
const NoRun RunStatus = "no_run"

// TDD is the state of the TDD gate: its settings, the last run and the next allowed step.
type TDD struct {
	Enabled bool `json:"enabled"`
	TestRun
	Next   string `json:"next" jsonschema:"what is legal next"`
	Judge  string `json:"judge" jsonschema:"cli, api or off"`
	Linter string `json:"linter" jsonschema:"its name, or off"`
}
