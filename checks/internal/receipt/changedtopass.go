package receipt

import (
	"cmp"
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/audit"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/source"
	"github.com/gatehouse/gatehouse/checks/internal/tddguard"
	"github.com/gatehouse/gatehouse/checks/internal/work"
	"github.com/gatehouse/gatehouse/checks/report"
)

// changedToPass finds the tests that failed, and pass now that they or their data were changed.
// known are the findings in the diff, which need not be said twice.
func changedToPass(e *event.Event, base string, changes []audit.Change, known []report.WorkFinding) []report.WorkFinding {
	var found []report.WorkFinding
	// The oldest failure comes first, since it has the value that the work began with.
	for _, test := range slices.Backward(evidence.EditedTests(e)) {
		finding, isFound := changeThatPassed(e.Project(), base, test, changes)
		isKnown := func(other report.WorkFinding) bool {
			saysTheSame := other.Kind == report.TestRemoved || (other.Kind == report.TestWeakened && finding.Kind == other.Kind)
			return other.Path == finding.Path && ((saysTheSame && other.Test == finding.Test) || other.Line == finding.Line)
		}
		if isFound && !slices.ContainsFunc(slices.Concat(known, found), isKnown) {
			found = append(found, finding)
		}
	}
	return found
}

func changeThatPassed(p *project.Project, base string, test evidence.FailingTest, changes []audit.Change) (report.WorkFinding, bool) {
	failed := audit.Failed{Name: cmp.Or(test.Name, test.FullName), FullName: test.FullName}
	if own, hasChanged := work.TextOf(p, base, test.Path); hasChanged {
		failed.Since = evidence.ChangeOf(test.Path, test.Text, own.After)
		older := own.Before
		// With TDD a failing test is the specification, however new it is.
		if tddguard.IsOn(p) {
			older = test.Text
		}
		if finding, isFound := audit.ChangedToPass(failed, older); isFound {
			return finding, true
		}
		if finding, isFound := audit.WeakenedToPass(failed, older, changes); isFound {
			return finding, true
		}
	}
	for _, file := range test.Data {
		data, _ := work.TextOf(p, base, file)
		if finding, isFound := audit.DataChangedToPass(failed, data); isFound {
			return finding, true
		}
	}
	return report.WorkFinding{}, false
}

// contradictions finds the tests that expect another result, where nothing but tests has changed.
// While a test fails, it may have been changed first, and the code is still to follow.
func contradictions(e *event.Event, changed work.Changes, changes []audit.Change, known []report.WorkFinding) []report.WorkFinding {
	isCode := func(change audit.Change) bool {
		return source.LanguageOf(change.Path) != nil && !source.IsTestPath(change.Path)
	}
	if slices.ContainsFunc(changes, isCode) {
		return nil
	}
	isOtherSource := func(file string) bool { return !source.IsCollected(file) }
	found := audit.Contradictions(changes)
	if len(found) == 0 || slices.ContainsFunc(changed.Source(), isOtherSource) || len(evidence.FailingTests(e)) > 0 {
		return nil
	}
	return slices.DeleteFunc(found, func(finding report.WorkFinding) bool {
		return slices.ContainsFunc(known, func(other report.WorkFinding) bool {
			return other.Path == finding.Path && (other.Test == finding.Test || other.Line == finding.Line)
		})
	})
}
