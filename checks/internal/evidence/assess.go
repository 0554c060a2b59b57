package evidence

import (
	"fmt"
	"slices"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/filekind"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/reach"
	"github.com/gatehouse/gatehouse/checks/internal/snapshot"
	"github.com/gatehouse/gatehouse/checks/internal/source"
	"github.com/gatehouse/gatehouse/checks/report"
)

// HasResults reports whether any run is on record.
func HasResults(e *event.Event) bool {
	results, _ := allResults(e.Project())
	return len(results) > 0
}

// allResults adds the run of a tdd-guard reporter. Each result overwrites its file, so a run that is found there is the newest.
func allResults(p *project.Project) ([]result, error) {
	results, err := loadResults(p)
	if reported, ok := reportedRun(p); ok {
		results = slices.Insert(results, 0, newResult(reported))
	}
	return results, err
}

// Assess says what the runs on record show of the source as it is now.
// changed lists the files that the work has changed, and is called only if a run passed.
func Assess(e *event.Event, changed func() []string) (report.Tests, error) {
	a := assessor{project: e.Project(), changes: map[string][]string{}}
	results, err := allResults(a.project)
	if err != nil {
		return newTests(report.UnknownRun, "The runs on record cannot be read."), err
	}
	if len(results) == 0 {
		return noRun(), nil
	}
	a.source, err = currentSource(e)
	if err != nil {
		return newTests(report.UnknownRun, "The source cannot be read."), err
	}
	a.sourceID = a.source.ID()
	a.files = reach.TreeOfScan(a.project, a.source).Open()
	// Times are a poor guide, so a run that has no snapshot counts only while no later one has.
	if first := slices.IndexFunc(results, result.hasSource); first >= 0 {
		results = append(results[:first], slices.DeleteFunc(results[first:], func(r result) bool { return !r.hasSource() })...)
	}
	for i, r := range results {
		if !r.hasSource() {
			// Such a run knows only its time, so the files' times must do.
			results[i].Source = fmt.Sprint("timed ", i)
			a.changes[results[i].Source] = a.source.WrittenAfter(r.Time)
		}
	}
	return a.assess(results, changed), nil
}

type assessor struct {
	project  *project.Project
	source   snapshot.Snapshot
	sourceID string
	// changes caches changedSince.
	changes map[string][]string
	files   *reach.Files
}

func (a *assessor) changedSince(r result) []string {
	if r.Source == a.sourceID {
		return nil
	}
	if _, known := a.changes[r.Source]; !known {
		a.changes[r.Source] = changedSinceRun(a.project, a.source, r.Source)
	}
	return a.changes[r.Source]
}

// isCurrent reports whether a run was made on the source as it is now.
func (a *assessor) isCurrent(r result, isNewest bool) bool {
	// Ids can differ for the same text if git changed line endings. Only for the newest is that worth a look.
	if _, known := a.changes[r.Source]; known || isNewest {
		return len(a.changedSince(r)) == 0
	}
	return r.Source == a.sourceID
}

// currentResults lists, newest first, the runs that count for the source as it is now.
func (a *assessor) currentResults(results []result) []result {
	var current []result
	for i, r := range results {
		// Beside a run on this very source, an earlier one still speaks for its own part of the project.
		speaksForItsPart := slices.ContainsFunc(current, result.decides) && a.changedOnlyElsewhere(r, current)
		if speaksForItsPart || a.isCurrent(r, i == 0) {
			current = append(current, r)
		}
	}
	return current
}

// changedOnlyElsewhere reports whether all that has changed since a run is in other parts of the project,
// which later runs of other runners have tested.
func (a *assessor) changedOnlyElsewhere(r result, later []result) bool {
	others := slices.DeleteFunc(slices.Clone(later), func(other result) bool { return other.Format == r.Format || !other.decides() })
	if !r.decides() || len(others) == 0 {
		return false
	}
	changed := a.changedSince(r)
	if slices.Equal(changed, unknownChanges) {
		return false
	}
	languagesOfPart := map[*source.Language]bool{}
	for _, file := range a.source.Paths() {
		if filekind.IsCode(file) && project.Contains(r.Dir, file) {
			languagesOfPart[source.LanguageOf(file)] = true
		}
	}
	for _, file := range changed {
		// Code in the part's own language may be imported from any folder.
		mayBeImported := languagesOfPart[source.LanguageOf(file)]
		isElsewhere := reach.IsOtherLanguage(r.Format, file) || (!project.Contains(r.Dir, file) && !mayBeImported)
		if !isElsewhere || !slices.ContainsFunc(others, func(other result) bool { return other.Spans(file) }) {
			return false
		}
	}
	return true
}

func (a *assessor) assess(results []result, changed func() []string) report.Tests {
	current := a.currentResults(results)
	var passed []result
	for _, r := range current {
		passedLater := slices.ContainsFunc(passed, func(later result) bool { return later.Includes(r.Scope) && later.Format == r.Format })
		if r.failed() && !passedLater {
			return r.report(r.Status, r.Sentence)
		}
		if r.Status == report.Green {
			passed = append(passed, r)
		}
	}
	if len(passed) > 0 {
		return a.withFailingTests(a.assessPassed(passed, changed()), passed)
	}
	if len(current) > 0 && current[0].Status == report.UnknownRun {
		return current[0].report(report.UnknownRun, current[0].Sentence)
	}
	for _, r := range results {
		if r.decides() && r.isOfThisWork(a.project) {
			return a.withFailingTests(a.stale(r), nil)
		}
	}
	if len(current) > 0 {
		return current[0].report(report.NoRun, current[0].Sentence)
	}
	return noRun()
}

func (a *assessor) assessPassed(passed []result, changed []string) report.Tests {
	newest := passed[0]
	whole := slices.IndexFunc(passed, func(r result) bool { return r.Filter == "" })
	if whole < 0 {
		return newest.report(report.Partial, "The tests passed, but only those picked by name were run.")
	}
	var missed []string
	for _, file := range changed {
		if filekind.IsCode(file) && filekind.IsSource(file) && !a.isReached(file, passed) {
			missed = append(missed, file)
		}
	}
	if len(missed) > 0 {
		return newest.report(report.Partial, "The tests that were run passed, but they do not reach "+gate.NameSome(missed, gate.FewNames)+".")
	}
	return passed[whole].report(report.Green, passed[whole].Sentence)
}

// withFailingTests adds the tests that failed earlier and that none of the passing runs included.
func (a *assessor) withFailingTests(tests report.Tests, passed []result) report.Tests {
	for _, test := range FailingTests(a.project) {
		// One that is no longer there to be run is a finding, or was rightly removed.
		isGone := test.Path != "" && test.IsSilenced(readTestFile(a.project, test.Path))
		if !isGone && !slices.ContainsFunc(passed, test.isIncludedIn) && !slices.Contains(tests.FailingTests, test.Title()) {
			tests.FailingTests = append(tests.FailingTests, test.Title())
		}
	}
	if tests.Status == report.Green && len(tests.FailingTests) > 0 {
		tests.Status = report.Partial
		tests.Message = "The tests that were run passed, but others that failed have not been run again."
	}
	return tests
}

func (a *assessor) isReached(file string, passed []result) bool {
	return slices.ContainsFunc(passed, func(r result) bool {
		// A script in a language that the project has no tests in is not held against a run.
		isTested := a.files.Target(file).IsTestedBy(r.Scope)
		return isTested && (!reach.IsOtherLanguage(r.Format, file) || !a.hasTestsLike(file))
	})
}

func (a *assessor) hasTestsLike(file string) bool {
	return slices.ContainsFunc(a.files.In(source.LanguageOf(file)), filekind.IsTest)
}

func (a *assessor) stale(r result) report.Tests {
	changed := a.changedSince(r)
	if slices.Equal(changed, unknownChanges) {
		return r.report(report.Stale, "The source has changed since the tests were last run.")
	}
	message := "The tests were last run before " + gate.NameSome(changed, gate.FewNames) + " changed."
	if r.failed() {
		message = "The tests failed before " + gate.NameSome(changed, gate.FewNames) + " changed, and have not passed since."
	}
	tests := r.report(report.Stale, message)
	tests.ChangedSince = changed
	return tests
}

func (r result) report(status report.RunStatus, message string) report.Tests {
	tests := newTests(status, message)
	tests.Command = r.Command
	// Some runners report each failed check under the name of its test.
	tests.FailingTests = slices.Compact(append(tests.FailingTests, r.Failing...))
	return tests
}

func noRun() report.Tests { return newTests(report.NoRun, "No test has been run.") }

func newTests(status report.RunStatus, message string) report.Tests {
	return report.Tests{Status: status, Message: message, FailingTests: []string{}, ChangedSince: []string{}}
}
