package evidence

import (
	"fmt"
	"path"
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/filekind"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/reach"
	"github.com/gatehouse/gatehouse/checks/internal/runners"
	"github.com/gatehouse/gatehouse/checks/internal/source"
	"github.com/gatehouse/gatehouse/checks/report"
)

// This file finds the runs that speak for the source as it is now.

// allResults adds the run of a tdd-guard reporter. Each result overwrites its file, so a run that is found there is the newest.
func allResults(p *project.Project) ([]result, error) {
	results, err := loadResults(p)
	if reported, ok := reportedRun(p); ok {
		results = slices.Insert(results, 0, newResult(reported))
	}
	return results, err
}

// believable leaves out the runs that say nothing, and gives the others a source.
func (a *assessor) believable(all []result) []result {
	a.failing = slices.DeleteFunc(a.failing, func(test FailingTest) bool { return test.Run.isOfWrongRunner(all) })
	var results []result
	for i, r := range all {
		// Times are a poor guide, so a run that has no snapshot counts only while no later one has.
		if r.isOfWrongRunner(all) || (!r.hasSource() && slices.ContainsFunc(all[:i], result.hasSource)) {
			continue
		}
		if !r.hasSource() {
			r.Source = fmt.Sprint("timed ", i)
			a.changes[r.Source] = a.source.WrittenAfter(r.Time)
		}
		results = append(results, r)
	}
	return results
}

func (a *assessor) changedSince(r result) []string {
	if r.Source == a.sourceID {
		return nil
	}
	if _, known := a.changes[r.Source]; !known {
		a.changes[r.Source] = changedSinceRun(a.event.Project(), a.source, r.Source)
	}
	return a.changes[r.Source]
}

// isCurrent reports whether a run was made on the source as it is now.
func (a *assessor) isCurrent(r result, later []result) bool {
	// Ids can differ for the same code, as after formatting. Only for the latest few, and each suite's latest, is that worth a look.
	const mostCompared = 6
	_, isCompared := a.changes[r.Source]
	isLatest := !slices.ContainsFunc(later, func(other result) bool { return other.decides() && r.isSameSuite(other) })
	if isCompared || isLatest || len(a.changes) < mostCompared {
		return len(a.changedSince(r)) == 0
	}
	return r.Source == a.sourceID
}

// currentResults lists, newest first, the runs that count for the source as it is now.
func (a *assessor) currentResults(results []result) []result {
	var current []result
	for i, r := range results {
		// Beside a run on this very source, an earlier one still speaks for its own part of the project.
		speaksForItsPart := slices.ContainsFunc(current, result.decides) && (a.changedOnlyElsewhere(r, current) || a.changedOnlyOtherTests(r))
		if speaksForItsPart || a.isCurrent(r, results[:i]) {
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

// changedOnlyOtherTests reports whether all that has changed since a run are tests that it could not have loaded.
func (a *assessor) changedOnlyOtherTests(r result) bool {
	if r.Status != report.Green {
		return false
	}
	c := coverage{files: a.files(), passed: []result{r}}
	mayLoad := func(test string) bool {
		return c.anyStep(func(_ result, step runners.Step) bool {
			return step.Holds(test) && (step.Kind != runners.RunnerStep || step.CanBuild(test, c.files.Text(test)))
		})
	}
	changed := a.changedSince(r)
	for _, file := range changed {
		if !c.holdsTests(file) || mayLoad(file) {
			return false
		}
	}
	// One file of tests may import another. In Go, only the tests of one package are built together.
	return !slices.ContainsFunc(changed, func(file string) bool {
		return path.Ext(file) != ".go" && slices.ContainsFunc(slices.Collect(c.files.Target(file).Tests()), mayLoad)
	})
}
