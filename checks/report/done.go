package report

// The statuses that only [Tests] has.
const (
	// Stale means that the source differs from what the tests last ran on.
	Stale RunStatus = "stale"
	// Partial means that the tests passed, but with a name filter or short of a changed file.
	Partial RunStatus = "partial"
)

// Tests is what the runs on record show of the source as it is now.
type Tests struct {
	Status       RunStatus `json:"status" jsonschema:"green, red, build_error, stale, partial, no_run or unknown"`
	FailingTests []string  `json:"failing_tests"`
	ChangedSince []string  `json:"changed_since" jsonschema:"source changed since the last run"`
	Command      string    `json:"command,omitempty"`
	Message      string    `json:"message"`
}
