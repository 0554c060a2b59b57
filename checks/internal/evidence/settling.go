package evidence

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/reach"
	"github.com/gatehouse/gatehouse/checks/internal/runners"
	"github.com/gatehouse/gatehouse/checks/internal/snapshot"
	"github.com/gatehouse/gatehouse/checks/internal/testrun"
	"github.com/gatehouse/gatehouse/checks/internal/work"
	"github.com/gatehouse/gatehouse/checks/report"
)

// rememberFailures brings the failing tests up to date with a run, and returns those that it has shown to pass.
func rememberFailures(e *event.Event, record Record, run result, current snapshot.Snapshot) (settled []string, err error) {
	p := e.Project()
	hasNothingToDo := len(run.Failing) == 0 && !failingTests.Exists(p)
	if !run.decides() || hasNothingToDo {
		return nil, nil
	}
	run.Record = record
	failed := locateFailures(e, run, current)
	edits := editNoter{project: p, current: current, changed: map[string][]string{}}
	err = updateFailingTests(e, func(memory *failingRecord) {
		settled = nil
		memory.Edited = slices.DeleteFunc(memory.Edited, edits.isUnedited)
		var open []FailingTest
		for _, test := range memory.Tests {
			again := slices.IndexFunc(failed, test.isRepeatedBy)
			switch {
			case !test.isOfThisWork(e):
				open = append(open, test)
			case again >= 0:
				failed[again].continues(test)
				memory.Edited = edits.note(memory.Edited, test)
			case !test.isShownToPassBy(p, run):
				open = append(open, test)
			default:
				settled = append(settled, test.Title())
				memory.Edited = edits.note(memory.Edited, test)
				if tampering, ok := test.tampering(p); ok {
					memory.Tampered = prepend(memory.Tampered, tampering, maxTamperings)
				}
			}
		}
		memory.Tests = slices.Concat(failed, open)
		// A test may fail in two suites.
		for _, test := range memory.Tests {
			settled = slices.DeleteFunc(settled, func(title string) bool { return title == test.Title() && test.isOfThisWork(e) })
		}
	})
	return settled, err
}

func locateFailures(e *event.Event, run result, current snapshot.Snapshot) []FailingTest {
	failures := slices.DeleteFunc(run.Failures(), func(failure Failure) bool { return failure.Test.State != testrun.Failed })
	if len(failures) == 0 {
		return nil
	}
	run = run.withoutDetails()
	run.Failing = nil
	hasBegun := work.HasChangedSource(e)
	finder := testFinder{project: e.Project(), current: current, texts: map[string]string{}, settings: map[string]map[string]string{}}
	var failed []FailingTest
	for _, failure := range failures[:min(len(failures), maxFailingTests)] {
		test := finder.locate(failure, run)
		test.Symptom = fmt.Sprintf("%.8x", sha256.Sum256([]byte(Symptom(failure.Message))))
		test.Since = test.Time
		test.FailedBeforeWork = !hasBegun
		test.FailedInWork = hasBegun
		failed = append(failed, test)
	}
	return failed
}

// varyingDetails matches what differs between two runs of one failure:
// quoted source, dates, temporary files, line numbers, addresses and durations.
var varyingDetails = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^[\s>]*\d*\s*\|.*|\d{4}-\d\d-\d\d\S*|/tmp/\S+|:\d+|\bline \d+|0x[0-9a-fA-F]+|[\d.]+ ?m?s\b`)
})

// Symptom is the same for two messages of the same failure.
func Symptom(message string) string {
	return strings.Join(strings.Fields(varyingDetails().ReplaceAllString(message, "")), " ")
}

// isRepeatedBy reports whether a later failure takes this one's place.
func (t FailingTest) isRepeatedBy(later FailingTest) bool {
	return t.Title() == later.Title() && t.isOfModule(later.Module) && later.Run.meetsConditionsOf(t.Run)
}

func (t FailingTest) isOfModule(id string) bool {
	return id == "" || t.Module == "" || namesFile(id, t.Module)
}

// continues keeps what is known of a failure that has not changed.
func (t *FailingTest) continues(earlier FailingTest) {
	if t.Symptom != earlier.Symptom {
		return
	}
	t.Since = earlier.Since
	// Work that has been committed since is not gone, as work that was stashed is.
	wasPutAside := t.FailedBeforeWork && t.Run.Commit == earlier.Run.Commit
	t.FailedBeforeWork = earlier.FailedBeforeWork || wasPutAside
	t.FailedInWork = t.FailedInWork || earlier.FailedInWork
}

// meetsConditionsOf reports whether a test that passes in this run would have no easier time than in a failed one.
func (r result) meetsConditionsOf(failed result) bool {
	if len(r.Suite.Steps) == 0 || len(failed.Suite.Steps) == 0 {
		return true
	}
	return slices.ContainsFunc(failed.stepsOfFormat(), func(step runners.Step) bool {
		return slices.ContainsFunc(r.Suite.TestSteps(), func(own runners.Step) bool { return own.Repeats(step.Conditions) })
	})
}

// isShownToPassBy takes a run with all its details.
func (t FailingTest) isShownToPassBy(p *project.Project, run result) bool {
	for _, module := range run.Modules {
		for _, test := range module.Tests {
			if t.isOfModule(module.ID) && cmp.Or(test.FullName, test.Name) == t.Title() {
				isGone := test.State == testrun.Skipped && t.Path == ""
				return (test.State == testrun.Passed || isGone) && run.meetsConditionsOf(t.Run)
			}
		}
	}
	// Most runners do not name the tests that pass. A run that included this one shows that it did,
	// if it names all of its failures and the test is still there to be run.
	ranToItsEnd := run.Status == report.Green || (run.NamesAllFailures && run.Passed > 0 && !run.mayHaveStoppedEarly())
	if !ranToItsEnd || !t.isIncludedIn(run) {
		return false
	}
	return t.Path == "" || !t.IsSilenced(readTestFile(p, t.Path))
}

// isIncludedIn reports whether a run asked for the test, in the way in which it failed.
func (t FailingTest) isIncludedIn(run result) bool {
	if t.Path != "" && (reach.IsOtherLanguage(run.Format, t.Path) || run.surelyLacks(t.Path)) {
		return false
	}
	isUnknown := len(run.Suite.Steps) == 0 || len(t.Run.Suite.Steps) == 0
	for _, failed := range t.stepsThatRanIt() {
		for _, own := range slices.Concat(run.testSteps(), run.passedMembers()) {
			runsAlike := isUnknown || run.comparable(own, failed, t.Run).RunsLike(failed)
			if runsAlike && t.isPickedBy(own.Filter, failed.Filter) && t.isInPlacesOf(own, failed, run) {
				return true
			}
		}
	}
	return false
}

// stepsThatRanIt lists the steps of the test's run in which it may have failed.
func (t FailingTest) stepsThatRanIt() []runners.Step {
	if len(t.Run.Suite.Steps) == 0 {
		return t.Run.testSteps()
	}
	// Of several such steps nothing says which it was, so the most demanding must do.
	steps := t.Run.stepsOfFormat()
	return slices.DeleteFunc(slices.Clone(steps), func(step runners.Step) bool {
		return slices.ContainsFunc(steps, func(other runners.Step) bool { return other.Includes(step) && !step.Includes(other) })
	})
}

// isPickedBy takes a filter for plain text. Any other is likely meant for this test too, but may not be.
func (t FailingTest) isPickedBy(filter, failedWith string) bool {
	if filter == "" || filter == failedWith {
		return true
	}
	excludes := strings.Contains(filter, "not ") || strings.ContainsAny(filter, "!~")
	return !excludes && containsEither(t.Title(), filter)
}

func (t FailingTest) isInPlacesOf(own, failed runners.Step, run result) bool {
	own.Filter = ""
	switch {
	case own.HoldsPlacesOf(failed):
		return true
	case t.Path != "":
		return own.Holds(t.Path)
	default:
		return slices.ContainsFunc(run.Modules, func(module testrun.Module) bool { return module.ID != "" && module.ID == t.Module })
	}
}
