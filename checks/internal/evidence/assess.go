package evidence

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gatehouse/gatehouse/checks/advice"
	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/filekind"
	"github.com/gatehouse/gatehouse/checks/internal/reach"
	"github.com/gatehouse/gatehouse/checks/internal/runners"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
	"github.com/gatehouse/gatehouse/checks/internal/snapshot"
	"github.com/gatehouse/gatehouse/checks/internal/work"
	"github.com/gatehouse/gatehouse/checks/report"
)

// Question says what the runs are to be judged for.
type Question struct {
	// Changes are the work's. They are looked up only if a run has passed.
	Changes func() work.Changes
	// AlsoChanged are more files that the tests must reach.
	AlsoChanged []string
	// Assumed are suites that are about to run on this source, and whose failure would stop what follows.
	Assumed []runners.Suite
	// Uncommitted are files to take as the last commit has them.
	Uncommitted []string
	// OwnTestsSuffice does without the tests that reach changed code only through other code, if its own have run.
	OwnTestsSuffice bool
}

// Assessment is what the runs on record show of the source as it is now.
type Assessment struct {
	report.Tests
	// Rerun is the command that would settle it. It is empty if the tests are green.
	Rerun string
	// Skipped is set if new or changed tests that were skipped are all that keeps the tests from being green.
	Skipped []SkippedTest
	// NeedsUnskipping is set if running them again as they are would not help.
	NeedsUnskipping bool
	// HasOpenFailure is set if they are partial or stale, and a run that failed has not been made again.
	HasOpenFailure bool
	// FailedEarlier are those of the failing tests that the run itself does not name.
	FailedEarlier []string
	// LastRun is when the run ended that the status comes from.
	LastRun time.Time
	// FailingSince is when the latest of the failing tests first failed.
	FailingSince time.Time

	testable func(files []string) []string
}

// RunTheTests is the command that runs the project's own tests, and those of its checks that are due.
func RunTheTests() string { return advice.Command("done --run") }

// IsDueFor reports whether some of the files are code that a test could reach.
func (a Assessment) IsDueFor(files []string) bool { return len(a.Testable(files)) > 0 }

// Testable returns those of the files that are code that a test could reach.
func (a Assessment) Testable(files []string) []string { return a.testable(files) }

// HasFailed reports whether a failure of this work stands.
func (a Assessment) HasFailed() bool {
	return a.HasOpenFailure || (!a.HasPassed() && (a.Status == report.Red || a.Status == report.BuildError))
}

// HasPassed is also true where only tests fail that failed in the same way before the work began.
func (a Assessment) HasPassed() bool {
	return a.Status == report.Green || (a.Status == report.Red && len(a.FailingTests) > 0 && len(a.FailingTests) == len(a.OlderFailures))
}

// Assess judges the runs on record.
func Assess(e *event.Event, q Question) (Assessment, error) {
	a := &assessor{event: e, question: q, changes: map[string][]string{}}
	a.files = sync.OnceValue(func() *reach.Files {
		if a.sourceID == "" {
			return reach.TreeOf(e.Project(), "").Open()
		}
		return reach.TreeOfScan(e.Project(), a.source).Open()
	})
	assessment, err := a.assess()
	assessment.testable = a.testable
	return assessment, err
}

type assessor struct {
	event    *event.Event
	question Question
	source   snapshot.Snapshot
	sourceID string
	// changes caches changedSince.
	changes map[string][]string
	files   func() *reach.Files
	// latest is the newest run that says anything.
	latest result
	// failing are the tests that failed and have not been seen to pass.
	failing []FailingTest
}

func (a *assessor) assess() (Assessment, error) {
	results, err := allResults(a.event.Project())
	if err != nil {
		return newAssessment(report.UnknownRun, "The runs on record cannot be read."), err
	}
	if len(results) == 0 && len(a.question.Assumed) == 0 {
		return noRun(), nil
	}
	a.source, err = currentSource(a.event)
	if err == nil && len(a.question.Uncommitted) > 0 {
		a.source, err = a.source.AsCommitted(work.Head(a.event.Project()).Commit, a.question.Uncommitted)
	}
	if err != nil {
		return newAssessment(report.UnknownRun, "The source cannot be read."), err
	}
	a.sourceID = a.source.ID()
	a.failing = FailingTests(a.event)
	if i := slices.IndexFunc(results, result.decides); i >= 0 {
		a.latest = results[i]
	}
	for _, suite := range a.question.Assumed {
		results = slices.Insert(results, 0, a.assumedToPass(suite))
	}
	return a.judge(a.believable(results)), nil
}

func (a *assessor) testable(files []string) []string {
	tests := slices.DeleteFunc(slices.Clone(files), func(file string) bool { return !filekind.IsTest(file) })
	return slices.DeleteFunc(slices.Clone(files), func(file string) bool { return !a.isTestable(file, tests) })
}

// isTestable reports whether a file is code that some test could reach. The tests that are known may spare a search.
func (a *assessor) isTestable(file string, known []string) bool {
	if !filekind.IsCode(file) {
		return false
	}
	if a.files().HasTestsAtHand(file, known) {
		return true
	}
	if a.files().HasTests() {
		return a.files().HasTestsFor(file)
	}
	// The project's tests may be in no form that is known, such as a script.
	config, _ := a.event.Project().Config()
	hasTests := a.latest.decides() || config.Test.Command != ""
	return hasTests && !reach.IsOtherLanguage(a.latest.Format, file)
}

func (a *assessor) assumedToPass(suite runners.Suite) result {
	assumed := result{Source: a.sourceID}
	assumed.Status = report.Green
	assumed.Suite = suite
	assumed.Dir = "."
	a.failing = slices.DeleteFunc(a.failing, func(test FailingTest) bool { return test.isIncludedIn(assumed) })
	return assumed
}

// judge takes the runs newest first.
func (a *assessor) judge(results []result) Assessment {
	current := a.currentResults(results)
	var passed []result
	for i, r := range current {
		switch {
		case r.Status == report.Green:
			passed = append(passed, r)
		case !r.failed() || r.isCleared(current[:i]):
		case a.hasOnlyOlderFailures(r):
			passed = append(passed, r)
		default:
			return a.withFailingTests(r.assessment(r.Status, r.Sentence, a.rerun(r)))
		}
	}
	if len(passed) > 0 {
		return a.judgePassed(passed, results)
	}
	if len(current) > 0 && current[0].Status == report.UnknownRun {
		return a.withFailingTests(current[0].assessment(report.UnknownRun, current[0].Sentence, RunTheTests()))
	}
	for _, r := range results {
		if r.decides() && r.isOfThisWork(a.event.Project()) {
			return a.withFailingTests(a.stale(r))
		}
	}
	if len(current) > 0 {
		return current[0].assessment(report.NoRun, current[0].Sentence, RunTheTests())
	}
	return noRun()
}

// judgePassed is for a source on which nothing new has failed.
func (a *assessor) judgePassed(passed, all []result) Assessment {
	newest := passed[0]
	// The change that made a test fail may have been undone since.
	a.failing = slices.DeleteFunc(a.failing, func(test FailingTest) bool {
		return slices.ContainsFunc(passed, func(r result) bool { return r.isGreenBefore(test.Run) && test.isIncludedIn(r) })
	})
	if open, ok := a.openFailure(all, passed); ok {
		cause := "The tests that were run passed, but others that failed have not been run again."
		partial := newest.assessment(report.Partial, cause, a.rerun(open))
		partial.FailingTests = []string{}
		partial.HasOpenFailure = true
		return a.withFailingTests(partial)
	}
	complete := slices.DeleteFunc(slices.Clone(passed), result.mayHaveStoppedEarly)
	if partial, ok := a.judgeCoverage(newest, coverage{files: a.files(), passed: complete, ownTestsSuffice: a.question.OwnTestsSuffice}); ok {
		partial.FailingTests = []string{}
		return partial
	}
	if i := slices.IndexFunc(passed, result.failed); i >= 0 {
		const cause = "The only tests that fail did so in the same way before this work began."
		return a.withFailingTests(passed[i].assessment(report.Red, cause, ""))
	}
	whole := passed[max(0, slices.IndexFunc(passed, result.isWhole))]
	return whole.assessment(report.Green, whole.Sentence, "")
}

// openFailure finds a run of this work that failed on earlier source, and has not been put right.
func (a *assessor) openFailure(results, passed []result) (result, bool) {
	for _, test := range a.stillFailing() {
		if !test.IsOlder() {
			return test.Run, true
		}
	}
	for i, r := range results {
		// A test that is named is remembered by itself.
		if !r.failed() || len(r.Failing) > 0 {
			continue
		}
		if !r.isCleared(slices.Concat(results[:i], passed)) && r.isOpenIn(a.event) {
			return r, true
		}
	}
	return result{}, false
}

// stillFailing leaves out a test that is no longer there to be run. That is a finding, or it was rightly removed.
func (a *assessor) stillFailing() []FailingTest {
	return slices.DeleteFunc(slices.Clone(a.failing), func(test FailingTest) bool {
		return test.Path != "" && test.IsSilenced(readTestFile(a.event.Project(), test.Path))
	})
}

func (a *assessor) hasOnlyOlderFailures(r result) bool {
	isNew := func(title string) bool {
		return !slices.ContainsFunc(a.failing, func(test FailingTest) bool { return test.Title() == title && test.IsOlder() })
	}
	return r.NamesAllFailures && len(r.Failing) == r.Failed && !slices.ContainsFunc(r.Failing, isNew)
}

// withFailingTests adds the tests that failed in other runs, and tells the older ones apart.
func (a *assessor) withFailingTests(assessment Assessment) Assessment {
	for _, test := range a.stillFailing() {
		if !slices.Contains(assessment.FailingTests, test.Title()) {
			assessment.FailingTests = append(assessment.FailingTests, test.Title())
			assessment.FailedEarlier = append(assessment.FailedEarlier, test.Title())
		}
		if test.IsOlder() && !slices.Contains(assessment.OlderFailures, test.Title()) {
			assessment.OlderFailures = append(assessment.OlderFailures, test.Title())
		}
		if test.Since.After(assessment.FailingSince) {
			assessment.FailingSince = test.Since
		}
	}
	return assessment
}

func (a *assessor) stale(r result) Assessment {
	changed := a.changedSince(r)
	if slices.Equal(changed, unknownChanges) {
		return r.assessment(report.Stale, "The source has changed since the tests were last run.", RunTheTests())
	}
	names := gate.NameSome(changed, gate.FewNames)
	stale := r.assessment(report.Stale, "The tests were last run before "+names+" changed.", RunTheTests())
	if r.failed() && !a.hasOnlyOlderFailures(r) {
		stale = r.assessment(report.Stale, "The tests failed before "+names+" changed, and have not passed here since.", a.rerun(r))
		stale.HasOpenFailure = true
	}
	stale.ChangedSince = changed
	return stale
}

func (r result) assessment(status report.RunStatus, message, rerun string) Assessment {
	assessment := newAssessment(status, message)
	assessment.Command = r.Command
	assessment.Rerun = rerun
	assessment.LastRun = r.Time
	// Some runners report each failed check under the name of its test.
	assessment.FailingTests = slices.Compact(append(assessment.FailingTests, r.Failing...))
	return assessment
}

// rerun is the command that runs a failed suite again.
func (a *assessor) rerun(r result) string {
	isOther := func(step runners.Step) bool { return !step.IsProjects || step.Dir != "." }
	if r.Command == "" || !slices.ContainsFunc(r.Suite.TestSteps(), isOther) {
		return RunTheTests()
	}
	root := a.event.Project().Root
	// What else the line did, such as an edit or a commit, must not be done again.
	pipelines := slices.DeleteFunc(shell.Pipelines(r.Command), func(pipeline string) bool {
		commands, _ := shell.Parse(pipeline, root)
		return len(commands) > 0 && !slices.ContainsFunc(commands, isNeededForTests)
	})
	command := strings.TrimPrefix(strings.Join(pipelines, " && "), "cd "+root+" && ")
	return cmp.Or(gate.Printable(strings.Replace(command, "cd "+root+"/", "cd ", 1)), RunTheTests())
}

func isNeededForTests(command shell.Command) bool {
	inv, runsTests := runners.Read(command)
	return (runsTests && inv.Name != "git") || shell.WordList("cd export source .").Has(command.Name)
}

func noRun() Assessment {
	none := newAssessment(report.NoRun, "No test has been run.")
	none.Rerun = RunTheTests()
	return none
}

func newAssessment(status report.RunStatus, message string) Assessment {
	return Assessment{Tests: report.Tests{Status: status, Message: message, FailingTests: []string{}, ChangedSince: []string{}}}
}
