package state

import (
	"fmt"
	"strings"
)

const testRunsKept = 100

// TestResult is how a test run ended.
type TestResult string

// The results of a test run.
const (
	Passed       TestResult = "passed"
	Failed       TestResult = "failed"
	Inconclusive TestResult = "inconclusive"
)

// Tests is the record of a phase's test runs.
type Tests struct{ Progress }

// Runs is how many runs the phase has had.
func (t Tests) Runs() int64 { return t.object.Get(t.RoundsKey).Int() }

// LastResult is how the last run ended.
func (t Tests) LastResult() TestResult { return TestResult(t.object.Get("last_test_result").Str) }

// IdenticalFailures is how many runs in a row have failed in the same way.
func (t Tests) IdenticalFailures() int64 { return t.object.Get("identical_failure_count").Int() }

// LastError is the error of the last run that was not inconclusive.
func (t Tests) LastError() string {
	return t.object.Get(`history|@reverse|#(result!="INCONCLUSIVE").error`).Str
}

// TestRun is one run, and what follows from it.
type TestRun struct {
	Command  string
	Result   TestResult
	Failures int
	// Error is the first error of a failed run.
	Error             string
	IdenticalFailures int64
	// MaxRuns is zero if there is no limit.
	MaxRuns int64
	// MeetsRequirement is set if the run passed with enough coverage.
	MeetsRequirement bool
	// EscalationReason is set if the run hands the tests to the user.
	EscalationReason string
}

type testHistoryEntry struct {
	Number    int64   `json:"iteration"`
	Timestamp string  `json:"timestamp"`
	Command   string  `json:"command"`
	Result    string  `json:"result"`
	Failures  int     `json:"failures"`
	Error     *string `json:"error"`
}

func (s State) testsPath(key string) string { return s.phasePath(key) + "." + TestsPath }

// AddTestRun adds a run to a phase's record.
func (d *Draft) AddTestRun(key string, run TestRun) {
	record := d.testsPath(key)
	before := d.Phase(key).Tests()
	entry := testHistoryEntry{
		Number:    before.Runs() + 1,
		Timestamp: d.now,
		Command:   fmt.Sprintf("%.500s", run.Command),
		Result:    strings.ToUpper(string(run.Result)),
		Failures:  run.Failures,
	}
	if run.Result == Failed {
		entry.Error = &run.Error
		d.set(record+".failures_count", before.object.Get("failures_count").Int()+1)
	}
	// An approval stands until the tests pass.
	keepsApproval := before.EscalationApproved() && !run.MeetsRequirement
	if run.Result == Inconclusive {
		// The status stays, but a new record must have this key.
		d.set(record+".completed", before.Completed())
	} else if !keepsApproval {
		d.setTestStatus(record, run)
	}
	d.set(record+".current_iteration", entry.Number)
	if run.MaxRuns != 0 {
		d.set(record+".max_iterations", run.MaxRuns)
	}
	d.set(record+".identical_failure_count", run.IdenticalFailures)
	d.set(record+".last_test_result", string(run.Result))
	d.set(record+".last_test_command", entry.Command)
	d.set(record+".last_test_at", entry.Timestamp)
	d.add(record+".history", entry)
	d.keepLast(record+".history", testRunsKept)
}

func (d *Draft) setTestStatus(record string, run TestRun) {
	d.remove(record + ".escalation_approved")
	d.remove(record + ".escalation_reason")
	status := InProgress
	if run.MeetsRequirement {
		status = "success"
	} else if run.EscalationReason != "" {
		status = "escalated"
		d.set(record+".escalation_reason", run.EscalationReason)
	}
	d.set(record+".completed", status != InProgress)
	d.set(record+".status", status)
}
