package report

// TestRun is the short account of a run.
type TestRun struct {
	Status       RunStatus `json:"status" jsonschema:"green, red, build_error, no_tests, or unknown when the output does not tell"`
	Passed       int       `json:"passed" jsonschema:"0 if the runner does not count them"`
	Failed       int       `json:"failed"`
	Skipped      int       `json:"skipped"`
	FailingTests []string  `json:"failing_tests"`
	Failures     []Failure `json:"failures" jsonschema:"the first failures and build errors, with their messages"`
	Message      string    `json:"message" jsonschema:"the result in a sentence"`
	Command      string    `json:"command,omitempty"`
	Dir          string    `json:"dir" jsonschema:"where it ran, from the project's root"`
}

// Failure is a failed test, or an error outside any.
type Failure struct {
	Name    string `json:"name"`
	Message string `json:"message"`
}
