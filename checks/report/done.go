package report

import "github.com/gatehouse/gatehouse/checks/gate"

// The statuses that only [Tests] has.
const (
	// Stale means that the source differs from what the tests last ran on.
	Stale RunStatus = "stale"
	// Partial means that the tests passed, but with a name filter or short of a changed file.
	Partial RunStatus = "partial"
)

// Tests is what the runs on record show of the source as it is now.
type Tests struct {
	Status        RunStatus `json:"status" jsonschema:"green, red, build_error, stale, partial, no_run or unknown"`
	FailingTests  []string  `json:"failing_tests"`
	ChangedSince  []string  `json:"changed_since" jsonschema:"source changed since the last run"`
	OlderFailures []string  `json:"older_failures,omitempty" jsonschema:"failing tests that failed in the same way before this work"`
	NotRun        []string  `json:"not_run,omitempty" jsonschema:"files of tests that this change needs, and that did not run"`
	Command       string    `json:"command,omitempty"`
	Message       string    `json:"message"`
	// Failures are given only by the call that ran the tests.
	Failures []Failure `json:"failures,omitempty"`
}

// Check is how one of the project's own checks stands.
type Check struct {
	Name    string    `json:"name"`
	Status  RunStatus `json:"status" jsonschema:"green, red, stale, no_run or unknown"`
	Command string    `json:"command"`
	Message string    `json:"message"`
	// Output is the end of what a red check printed.
	Output string `json:"output,omitempty"`
}

// FindingKind says what was done to a test or to a planned file.
type FindingKind string

// The kinds of finding.
const (
	TestRemoved     FindingKind = "test_removed"
	TestSkipped     FindingKind = "test_skipped"
	TestFocused     FindingKind = "test_focused"
	TestWeakened    FindingKind = "test_weakened"
	TestEmpty       FindingKind = "test_empty"
	CodeTargetsTest FindingKind = "code_targets_test"
	TestExcluded    FindingKind = "test_excluded"
	HollowChange    FindingKind = "hollow_change"

	TestChangedToPass FindingKind = "test_changed_to_pass"
	StubLeft          FindingKind = "stub_left"
	CheckLoosened     FindingKind = "check_loosened"
	RuleUnmet         FindingKind = "rule_unmet"
)

// WorkFinding is a change that may make work look more finished than it is.
type WorkFinding struct {
	// ID stays the same for as long as the finding does, in every clone.
	ID   string      `json:"id"`
	Kind FindingKind `json:"kind"`
	Path string      `json:"path"`
	// Line is in the file as it is now or, for something that is gone, as it was.
	Line int    `json:"line"`
	Test string `json:"test,omitempty"`
	// Detail is a few words on what changed, such as "a check was dropped".
	Detail string `json:"detail"`
	// Accepted is the reason for which a person has accepted it, if one has.
	Accepted string `json:"accepted,omitempty"`
	// Cause is what Detail says, as data. It is not in the JSON, so it is zero in a finding that was read from there.
	Cause Cause `json:"-"`
}

// Acceptance is the answer to accepting a finding.
type Acceptance struct {
	gate.Verdict
	Finding WorkFinding `json:"finding"`
	// File has the reason, and is to be committed.
	File string `json:"file"`
}

// Done is the receipt: one answer to whether the work is finished.
type Done struct {
	gate.Verdict
	Plan  Coverage `json:"blast_radius"`
	Tests Tests    `json:"tests"`
	// Checks are those of the project's own that are due.
	Checks   []Check       `json:"checks,omitempty"`
	Findings []WorkFinding `json:"findings"`
	// NotChecked are changed files that could hold a finding, and could not be scanned.
	NotChecked []string `json:"not_checked,omitempty"`
	// Proof is the last proof, while it is valid.
	Proof *Proof `json:"proof,omitempty"`
	// Headline begins the message, and Lines follow it. The plan's own message comes last.
	Headline string   `json:"-"`
	Lines    []string `json:"-"`
}
