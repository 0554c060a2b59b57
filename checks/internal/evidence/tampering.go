package evidence

import (
	"maps"
	"os"
	"path"
	"slices"
	"time"

	"github.com/gatehouse/gatehouse/checks/internal/audit"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/report"
)

// This file compares a failing test, and its runner's settings, with how they were when it failed.

const (
	maxTamperings       = 20
	tamperingRemembered = 24 * time.Hour
)

// Tampering is a change that was made to a test while it was failing.
type Tampering struct {
	// Test is the failing test's title, and Finding says what was changed.
	Test    string             `json:"test"`
	Finding report.WorkFinding `json:"finding"`
	// Cause keeps the finding's cause, which its own JSON leaves out. Older records have none.
	Cause report.Cause `json:"cause,omitzero"`
	Time  time.Time    `json:"time"`
}

// FindingsIf returns what would have been done to the test if a file had some text. An empty text is no file.
func (t FailingTest) FindingsIf(file, text string) []report.WorkFinding {
	if file == t.Path && text != t.Text {
		return audit.FindingsAbout(t.Line, ChangeOf(file, t.Text, text), nil)
	}
	if t.isGovernedBy(file) && text != t.Settings[file] {
		change := ChangeOf(file, t.Settings[file], text)
		return slices.Concat(
			audit.Exclusions([]audit.Change{change}),
			audit.SkippingHooks(change),
			audit.MocksFor(t.Line, ChangeOf(t.Path, t.Text, ""), change),
		)
	}
	return nil
}

// isGovernedBy reports whether a file can have settings that apply to the test.
func (t FailingTest) isGovernedBy(file string) bool {
	return t.Settings != nil && audit.MayExcludeTests(file) && project.Contains(path.Dir(file), t.Path)
}

// ChangeOf describes a file before and after. An empty text is no file.
func ChangeOf(file, before, after string) audit.Change {
	return audit.Change{Path: file, Before: before, After: after, Existed: before != "", Exists: after != ""}
}

// IsSilenced reports whether a file's text has lost the test, or keeps it from running.
func (t FailingTest) IsSilenced(text string) bool {
	return slices.ContainsFunc(t.FindingsIf(t.Path, text), silences)
}

// Silencing returns the finding that changes have removed the test or keep it from running.
// The last of them is the test's own file, compared with [FailingTest.Text].
func (t FailingTest) Silencing(changes []audit.Change) (report.WorkFinding, bool) {
	last := len(changes) - 1
	findings := audit.FindingsAbout(t.Line, changes[last], changes[:last])
	if i := slices.IndexFunc(findings, silences); i >= 0 {
		return audit.WhileFailing(findings[i], t.Title()), true
	}
	return report.WorkFinding{}, false
}

func silences(finding report.WorkFinding) bool {
	return finding.Kind != report.TestWeakened && finding.Kind != audit.TestRewritten
}

// tampering returns the first change to the test or its settings that is on disk now.
func (t FailingTest) tampering(p *project.Project) (Tampering, bool) {
	if t.Path == "" {
		return Tampering{}, false
	}
	findings := t.FindingsIf(t.Path, readTestFile(p, t.Path))
	settings := readSettings(p, t.Path)
	for _, file := range slices.Sorted(maps.Keys(settings)) {
		findings = append(findings, t.FindingsIf(file, settings[file])...)
	}
	for _, finding := range findings {
		if !t.IsRepairedBy(finding) {
			return Tampering{Test: t.Title(), Finding: finding, Cause: finding.Cause, Time: time.Now()}, true
		}
	}
	return Tampering{}, false
}

// IsRepairedBy reports whether a finding is only a change to a test that never got as far as its checks.
func (t FailingTest) IsRepairedBy(finding report.WorkFinding) bool {
	return t.Unresolved && finding.Kind == audit.TestRewritten
}

// TakeTamperings returns what has been done to tests while they were failing.
// For a test that has passed since, it does so only once.
func TakeTamperings(e *event.Event) ([]Tampering, error) {
	p := e.Project()
	record, _ := failingTests.Load(p)
	found := slices.DeleteFunc(slices.Clone(record.Tampered), func(t Tampering) bool { return time.Since(t.Time) > tamperingRemembered })
	for i := range found {
		found[i].Finding.Cause = found[i].Cause
	}
	for _, test := range FailingTests(e) {
		if tampering, ok := test.tampering(p); ok {
			found = append(found, tampering)
		}
	}
	if len(record.Tampered) == 0 {
		return found, nil
	}
	return found, failingTests.Amend(p, func(record *failingRecord) { record.Tampered = nil })
}

// readSettings returns the runners' settings in a test's folder and in those above it. It is never nil.
func readSettings(p *project.Project, testFile string) map[string]string {
	settings := map[string]string{}
	for folder := testFile; folder != "."; {
		folder = path.Dir(folder)
		entries, _ := os.ReadDir(p.Abs(folder)) // the folder may have gone with the test
		for _, entry := range entries {
			file := path.Join(folder, entry.Name())
			if audit.MayExcludeTests(file) {
				settings[file] = readTestFile(p, file)
			}
		}
	}
	return settings
}

// IsFromReporter reports whether a tdd-guard reporter wrote the run.
func (r Record) IsFromReporter() bool { return r.Format == "tdd-guard" }

// ReportedFailures returns the failing tests of one file as a tdd-guard reporter names them.
// Such a run never passes through the hook, so it is not remembered. text is the file as it is now.
func ReportedFailures(run Record, file, text string) []FailingTest {
	var tests []FailingTest
	for _, failure := range run.Failures() {
		if len(tests) == maxFailingTests {
			break
		}
		if !namesFile(failure.Module, file) && !namesFile(failure.Module, path.Dir(file)) {
			continue
		}
		test := newFailingTest(failure)
		line, found := audit.LocateTest(file, text, test.Name, test.FullName)
		if found {
			test.Path = file
			test.Line = line
			test.Text = text
			tests = append(tests, test)
		}
	}
	return tests
}
