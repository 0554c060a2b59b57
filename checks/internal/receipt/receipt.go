// Package receipt gives one answer to "is it done?": what the plan is still owed, what the
// test runs show of the source as it is, and what was done to the tests. It needs no plan and no setting.
//
// It has the one gate at a stop and the one at a hand-over. Checks give them problems, decide.go says
// which of those hold the agent or are told, and words.go words them.
package receipt

import (
	"cmp"

	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/runners"
	"github.com/gatehouse/gatehouse/checks/internal/work"
	"github.com/gatehouse/gatehouse/checks/report"
)

// Name is the gate's name in verdicts and the log.
const Name = "done"

// Receipt is how the tests stand, and what was done to them.
type Receipt struct {
	Tests evidence.Assessment
	// Checks are those of the project's own that are due.
	Checks []evidence.CheckAssessment
	// IsWatched is set if the hooks saw work being made here.
	IsWatched bool
	Findings
	Changes work.Changes
	// Doubt says why the work may have changes that were not looked at.
	Doubt error
}

// Check examines all the work on this branch. base is a revision, or "" for the usual base.
// covered are the planned files that count as changed. With an error, the result has what could be found.
func Check(e *event.Event, base string, covered []report.Entry) (Receipt, error) {
	return check(e, work.Options{Base: base}, covered, nil)
}

// CheckRuns is [Check] without the findings.
func CheckRuns(e *event.Event, base string) (Receipt, error) {
	return checkRuns(e, work.Options{Base: base}, nil)
}

func check(e *event.Event, options work.Options, covered []report.Entry, assumed []runners.Suite) (Receipt, error) {
	r, err := checkRuns(e, options, assumed)
	r.Findings = findingsOf(e, r.Changes, covered)
	return r, err
}

func checkRuns(e *event.Event, options work.Options, assumed []runners.Suite) (Receipt, error) {
	base, baseErr := work.FindBase(e, options)
	changes, changesErr := work.Since(e.Project(), base.Commit)
	question := evidence.Question{Changes: func() work.Changes { return changes }, Assumed: assumed, OwnTestsSuffice: options.IsHandOver}
	tests, testsErr := evidence.Assess(e, question)
	checks, checksErr := evidence.AssessChecks(e, changes)
	r := Receipt{Tests: tests, Checks: checks, Changes: changes, Doubt: base.Doubt}
	r.IsWatched = work.Owner(e) != ""
	return r, cmp.Or(baseErr, changesErr, testsErr, checksErr)
}

// isFreshClone reports whether no work was seen here, and no test run. What has not run then holds nothing.
func (r Receipt) isFreshClone() bool { return !r.IsWatched && r.Tests.Status == report.NoRun }

// TestsHold reports whether the tests keep the work from being done.
func (r Receipt) TestsHold() bool {
	tests := r.Tests
	switch {
	case tests.HasPassed():
		return false
	case tests.HasFailed(), tests.Status == report.Stale:
		return true
	case r.isFreshClone():
		return false
	case r.explainsSkips(tests):
		return false
	default:
		return tests.IsDueFor(r.Changes.Source())
	}
}

// VanishedTests is the cheap part of [Check]: with no failing test on record it reads nothing else.
func VanishedTests(e *event.Event) []report.WorkFinding {
	if len(evidence.FailingTests(e)) == 0 {
		return nil
	}
	r, _ := Check(e, "", nil)
	return r.Vanished
}
