// Package receipt gives one answer to "is it done?": what the plan is still owed, what the
// test runs show of the source as it is, and what was done to the tests. It needs no plan and no setting.
package receipt

import (
	"cmp"
	"errors"

	"github.com/gatehouse/gatehouse/checks/internal/blastradius/compare"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/report"
)

// Name is the gate's name in verdicts and the log.
const Name = "done"

// Receipt is how the tests stand, and what was done to them.
type Receipt struct {
	Tests report.Tests
	Findings
	// Source lists the changed files that could change what the tests do.
	Source []string
	// NoMergeBase is set if the branch may have commits that were not looked at.
	NoMergeBase error
}

// Check examines all the work on this branch. base is a revision, or "" for the usual base.
// covered are the planned files that count as changed. With an error, the result has what could be found.
func Check(e *event.Event, base string, covered []report.Entry) (Receipt, error) {
	return check(e, compare.Options{Base: base}, covered)
}

func check(e *event.Event, options compare.Options, covered []report.Entry) (Receipt, error) {
	p := e.Project()
	commit, baseErr := findBase(p, options, beganAt(e))
	if errors.Is(baseErr, project.ErrNoRepository) && options.Base == "" {
		baseErr = nil
	}
	w, workErr := allWork(p, commit)
	r := Receipt{Findings: w.findings(covered), Source: w.sourceFiles()}
	if options.Base == "" {
		r.NoMergeBase = whyNoMergeBase(p)
	}
	var testsErr error
	r.Tests, testsErr = evidence.Assess(e, w.sourceFiles)
	return r, cmp.Or(baseErr, workErr, testsErr)
}

// TestsHold reports whether the tests keep the work from being done.
func (r Receipt) TestsHold() bool {
	return r.Tests.Status == report.Red || r.Tests.Status == report.BuildError || r.Tests.Status == report.Stale
}

// VanishedTests is the cheap part of [Check]: with no failing test on record it reads nothing else.
func VanishedTests(e *event.Event) []report.WorkFinding {
	if len(evidence.FailingTests(e.Project())) == 0 {
		return nil
	}
	r, _ := Check(e, "", nil)
	return r.Vanished
}
