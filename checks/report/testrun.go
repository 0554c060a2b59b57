package report

// RunStatus is how a test run ended.
type RunStatus string

// Green needs a test that passed, and none that failed.
const (
	Green      RunStatus = "green"
	Red        RunStatus = "red"
	BuildError RunStatus = "build_error"
	NoTests    RunStatus = "no_tests"
	UnknownRun RunStatus = "unknown"
)
