package evidence

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"slices"
	"time"

	"github.com/gatehouse/gatehouse/checks/internal/audit"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/work"
)

const (
	maxFailingTests = 200
	// textsFolder has the files of failing tests as they were, each under its id.
	textsFolder       = "failing"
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
	// Data is set for an edited test. It has the files of its data that had changed by the next run.
	Data []string `json:"data,omitempty"`
	// Unresolved is set if it failed on a missing name, before it could check anything.
	Unresolved bool `json:"unresolved,omitempty"`
	// Run is the run in which it failed.
	Run  result    `json:"run"`
	Time time.Time `json:"time"`
	// Symptom is a digest of how it fails, and Since is when it first failed in that way.
	Symptom string    `json:"symptom,omitempty"`
	Since   time.Time `json:"since,omitzero"`
	// It failed in that way before the work had changed any source, and after.
	FailedBeforeWork bool `json:"before_work,omitempty"`
	FailedInWork     bool `json:"in_work,omitempty"`
	// HandedOver keeps it from following the branches that are made later.
	HandedOver bool `json:"handed_over,omitempty"`
}

// Title is the test's name as a report gives it.
func (t FailingTest) Title() string { return cmp.Or(t.FullName, t.Name) }

// failingRecord is the worktree's memory of failing tests, newest first.
type failingRecord struct {
	Tests []FailingTest `json:"tests"`
	// Edited are the tests that were edited between a failure and their next run, newest first.
	Edited []FailingTest `json:"edited,omitempty"`
	// Texts are read here if the folder lacks them.
	Texts map[string]string `json:"texts,omitempty"`
	// Tampered are the tests that passed only after they were changed, newest first.
	Tampered []Tampering `json:"tampered,omitempty"`
}

// IsOlder reports whether the work has made no difference to the way in which the test fails.
func (t FailingTest) IsOlder() bool { return t.FailedBeforeWork && t.FailedInWork }

// FailingTests returns the failing tests of the work that is checked out.
func FailingTests(e *event.Event) []FailingTest {
	return event.Shared(e, func() *knownFailures { return &knownFailures{} }).load(e)
}

// knownFailures spares an event from reading the tests' files again.
type knownFailures struct {
	tests    []FailingTest
	isLoaded bool
}

func (k *knownFailures) load(e *event.Event) []FailingTest {
	if !k.isLoaded {
		// A damaged record is replaced at the next failure.
		record, _ := failingTests.Load(e.Project())
		k.tests = slices.DeleteFunc(record.withTexts(e.Project(), record.Tests), func(t FailingTest) bool { return !t.isOfThisWork(e) })
		k.isLoaded = true
	}
	return slices.Clone(k.tests)
}

// isOfThisWork is also true of a test that a later conversation still has, and runs.
func (t FailingTest) isOfThisWork(e *event.Event) bool {
	p := e.Project()
	switch {
	case t.HandedOver:
		return t.Run.Branch == work.Head(p).Branch
	case !t.Run.isOfThisWork(p):
		return false
	case t.Run.followsConversations(e):
		return true
	}
	text := readTestFile(p, t.Path)
	_, isStillThere := audit.LocateTest(t.Path, text, t.Name, t.FullName)
	return isStillThere && !t.IsSilenced(text)
}

// ForgetFailingTests is for the person's word that they do not matter.
func ForgetFailingTests(e *event.Event) error {
	if !failingTests.Exists(e.Project()) {
		return nil
	}
	return updateFailingTests(e, func(record *failingRecord) {
		record.Tests = slices.DeleteFunc(record.Tests, func(t FailingTest) bool { return t.isOfThisWork(e) })
	})
}

// NoteHandOver ties the failing tests to the branch that is handed over.
func NoteHandOver(e *event.Event) error {
	if !failingTests.Exists(e.Project()) {
		return nil
	}
	return updateFailingTests(e, func(record *failingRecord) {
		for i, test := range record.Tests {
			if test.isOfThisWork(e) {
				record.Tests[i].Run.Branch = work.Head(e.Project()).Branch
				record.Tests[i].HandedOver = true
			}
		}
	})
}

// updateFailingTests gives change the tests with their texts.
func updateFailingTests(e *event.Event, change func(*failingRecord)) error {
	p := e.Project()
	*event.Shared(e, func() *knownFailures { return &knownFailures{} }) = knownFailures{}
	var textsErr error
	err := failingTests.Amend(p, func(record *failingRecord) {
		record.Tests = record.withTexts(p, record.Tests)
		record.Edited = record.withTexts(p, record.Edited)
		change(record)
		record.Tests = record.Tests[:min(len(record.Tests), maxFailingTests)]
		textsErr = record.saveTexts(p)
	})
	return errors.Join(err, textsErr)
}

func (r failingRecord) withTexts(p *project.Project, stored []FailingTest) []FailingTest {
	texts := map[string]string{"": ""}
	maps.Copy(texts, r.Texts)
	textOf := func(id string) string {
		if _, isRead := texts[id]; !isRead {
			// A text that is lost makes the test one that was never found.
			texts[id], _ = p.Read(p.Local(textsFolder+"/"+path.Base(id)), maxTestFileSize)
		}
		return texts[id]
	}
	tests := slices.DeleteFunc(slices.Clone(stored), func(t FailingTest) bool { return time.Since(t.Time) > failingRemembered })
	for i, test := range tests {
		tests[i].Text = textOf(test.TextID)
		tests[i].Settings = map[string]string{}
		for file, id := range test.SettingsIDs {
			tests[i].Settings[file] = textOf(id)
		}
	}
	return tests
}

// saveTexts stores each text once, however many tests share it, and removes those that none needs.
func (r *failingRecord) saveTexts(p *project.Project) error {
	r.Texts = nil
	ids := map[string]string{"": ""}
	var err error
	idOf := func(text string) string {
		if _, isKnown := ids[text]; !isKnown {
			ids[text] = fmt.Sprintf("%.8x", sha256.Sum256([]byte(text)))
			if name := textsFolder + "/" + ids[text]; !project.Exists(p.Local(name)) {
				err = errors.Join(err, p.WriteLocalCache(name, []byte(text)))
			}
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
	for i := range r.Edited {
		r.Edited[i].TextID = idOf(r.Edited[i].Text)
		r.Edited[i].SettingsIDs = nil
	}
	needed := slices.Collect(maps.Values(ids))
	stored, _ := os.ReadDir(p.Local(textsFolder)) // there may be no folder yet
	for _, entry := range stored {
		if file := p.Local(textsFolder + "/" + entry.Name()); !slices.Contains(needed, entry.Name()) && !p.IsReadOnly() && p.Contains(file) {
			_ = os.Remove(file)
		}
	}
	return err
}
