package evidence

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"time"

	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/reach"
	"github.com/gatehouse/gatehouse/checks/internal/snapshot"
	"github.com/gatehouse/gatehouse/checks/internal/testrun"
	"github.com/gatehouse/gatehouse/checks/internal/work"
	"github.com/gatehouse/gatehouse/checks/report"
)

const (
	maxFailingTests   = 50
	failingRemembered = 14 * 24 * time.Hour
)

var failingTests = project.Record[failingRecord]{Name: "failing.json"}

// FailingTest is a test that failed, and has not been seen to pass since.
type FailingTest struct {
	Name     string `json:"name"`
	FullName string `json:"full_name"`
	Module   string `json:"module,omitempty"`
	// Path and Line say where it was written when it failed. Path is empty if that was not found.
	Path string `json:"path,omitempty"`
	Line int    `json:"line,omitempty"`
	// Text is its file as it was then. Tests of one file share it in the record, under TextID.
	Text   string `json:"-"`
	TextID string `json:"text,omitempty"`
	// Settings are the runner's settings as they were then, by path. The record has their ids.
	Settings    map[string]string `json:"-"`
	SettingsIDs map[string]string `json:"settings,omitempty"`
	// Unresolved is set if it failed on a missing name, before it could check anything.
	Unresolved bool `json:"unresolved,omitempty"`
	// Run is the run in which it failed.
	Run  result    `json:"run"`
	Time time.Time `json:"time"`
	// HandedOver keeps it from following the branches that are made later.
	HandedOver bool `json:"handed_over,omitempty"`
}

// Title is the test's name as a report gives it.
func (t FailingTest) Title() string { return cmp.Or(t.FullName, t.Name) }

// failingRecord is the worktree's memory of failing tests, newest first.
type failingRecord struct {
	Tests []FailingTest     `json:"tests"`
	Texts map[string]string `json:"texts,omitempty"`
	// Tampered are the tests that passed only after they were changed, newest first.
	Tampered []Tampering `json:"tampered,omitempty"`
}

func (r failingRecord) withTexts() []FailingTest {
	tests := slices.Clone(r.Tests)
	for i := range tests {
		tests[i].Text = r.Texts[tests[i].TextID]
		tests[i].Settings = map[string]string{}
		for file, id := range tests[i].SettingsIDs {
			tests[i].Settings[file] = r.Texts[id]
		}
	}
	return slices.DeleteFunc(tests, func(t FailingTest) bool { return time.Since(t.Time) > failingRemembered })
}

// FailingTests returns the failing tests of the work that is checked out.
func FailingTests(p *project.Project) []FailingTest {
	// A damaged record is replaced at the next failure.
	record, _ := failingTests.Load(p)
	return slices.DeleteFunc(record.withTexts(), func(t FailingTest) bool { return !t.isOfThisWork(p) })
}

func (t FailingTest) isOfThisWork(p *project.Project) bool {
	if t.HandedOver {
		return t.Run.Branch == work.Head(p).Branch
	}
	return t.Run.isOfThisWork(p)
}

// ForgetFailingTests is for the person's word that they do not matter.
func ForgetFailingTests(p *project.Project) error {
	if !failingTests.Exists(p) {
		return nil
	}
	return updateFailingTests(p, func(tests []FailingTest) []FailingTest {
		return slices.DeleteFunc(tests, func(t FailingTest) bool { return t.isOfThisWork(p) })
	})
}

// NoteHandOver ties the failing tests to the branch that is handed over.
func NoteHandOver(p *project.Project) error {
	if !failingTests.Exists(p) {
		return nil
	}
	return updateFailingTests(p, func(tests []FailingTest) []FailingTest {
		for i := range tests {
			if tests[i].isOfThisWork(p) {
				tests[i].Run.Branch = work.Head(p).Branch
				tests[i].HandedOver = true
			}
		}
		return tests
	})
}

func updateFailingTests(p *project.Project, change func([]FailingTest) []FailingTest) error {
	return failingTests.Amend(p, func(record *failingRecord) { record.setTests(change(record.withTexts())) })
}

// setTests stores each text once, however many tests share it.
func (r *failingRecord) setTests(tests []FailingTest) {
	r.Tests = tests[:min(len(tests), maxFailingTests)]
	r.Texts = map[string]string{}
	ids := map[string]string{}
	idOf := func(text string) string {
		if ids[text] == "" {
			ids[text] = fmt.Sprintf("%.8x", sha256.Sum256([]byte(text)))
			r.Texts[ids[text]] = text
		}
		return ids[text]
	}
	for i := range r.Tests {
		test := &r.Tests[i]
		test.TextID = idOf(test.Text)
		test.SettingsIDs = map[string]string{}
		for file, text := range test.Settings {
			test.SettingsIDs[file] = idOf(text)
		}
	}
}

// rememberFailures brings the memory up to date with a run.
func rememberFailures(p *project.Project, record Record, run result, current snapshot.Snapshot) error {
	hasNothingToDo := len(run.Failing) == 0 && !failingTests.Exists(p)
	if !run.decides() || hasNothingToDo {
		return nil
	}
	run = run.withoutDetails()
	run.Failing = nil
	finder := testFinder{project: p, current: current, texts: map[string]string{}, settings: map[string]map[string]string{}}
	var failed []FailingTest
	for _, failure := range record.Failures() {
		if failure.Test.State == testrun.Failed && len(failed) < maxFailingTests {
			failed = append(failed, finder.locate(failure, run))
		}
	}
	return failingTests.Amend(p, func(memory *failingRecord) {
		tests := failed
		for _, test := range memory.withTexts() {
			if !test.isOfThisWork(p) || !test.isSettledBy(p, record, run) {
				tests = append(tests, test)
				continue
			}
			failsAgain := slices.ContainsFunc(failed, func(again FailingTest) bool { return again.Title() == test.Title() })
			if failsAgain {
				continue
			}
			if tampering, ok := test.tampering(p); ok {
				memory.Tampered = prepend(memory.Tampered, tampering, maxTamperings)
			}
		}
		memory.setTests(tests)
	})
}

// isSettledBy reports whether a run shows the test to pass, or names it as failing again.
func (t FailingTest) isSettledBy(p *project.Project, record Record, run result) bool {
	moduleFailed := false
	moduleRan := false
	for _, module := range record.Modules {
		if module.ID != t.Module && module.ID != "" && t.Module != "" {
			continue
		}
		moduleFailed = moduleFailed || module.Error != ""
		moduleRan = moduleRan || (module.ID != "" && module.ID == t.Module)
		for _, test := range module.Tests {
			if cmp.Or(test.FullName, test.Name) == t.Title() {
				return test.State != testrun.Skipped || t.Path == ""
			}
		}
	}
	// Most runners do not name the tests that pass. A run that included this one shows that it did,
	// if it names all of its failures and the test is still there to be run.
	namesAllFailures := run.Status == report.Red && record.Failed > 0 && record.Passed > 0 && !moduleFailed &&
		record.Failed == len(record.Report().FailingTests)
	wasIncluded := t.isIncludedIn(run) || (t.Path == "" && moduleRan && run.Filter == "")
	if !wasIncluded || (run.Status != report.Green && !namesAllFailures) {
		return false
	}
	return t.Path == "" || !t.IsSilenced(readTestFile(p, t.Path))
}

// isIncludedIn reports whether a run asked for the test.
func (t FailingTest) isIncludedIn(run result) bool {
	if run.Filter != "" && run.Filter != t.Run.Filter {
		// A filter is taken for plain text. Any other is likely meant for this test too, but may not be.
		if !containsEither(t.Title(), run.Filter) {
			return false
		}
	}
	unfiltered := run.Scope
	unfiltered.Filter = ""
	if t.Path == "" {
		return unfiltered.Includes(t.Run.Scope)
	}
	return !reach.IsOtherLanguage(run.Format, t.Path) && unfiltered.Includes(Scope{Dir: t.Path})
}
