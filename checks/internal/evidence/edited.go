package evidence

import (
	"path"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/filekind"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/snapshot"
)

// This file remembers the failing tests whose file or data had changed by the time of their next run.

const maxDataFiles = 10

// editNoter is for one run.
type editNoter struct {
	project *project.Project
	current snapshot.Snapshot
	// changed caches the files that differ from an earlier run's source.
	changed map[string][]string
}

// note adds a failing test to the edited ones if it has been edited.
func (n editNoter) note(edited []FailingTest, test FailingTest) []FailingTest {
	if test.Path == "" || test.Unresolved {
		return edited
	}
	test.Data = n.changedDataOf(test)
	if n.isUnedited(test) {
		return edited
	}
	isSame := func(other FailingTest) bool {
		return other.Title() == test.Title() && other.Text == test.Text && slices.Equal(other.Data, test.Data)
	}
	return prepend(slices.DeleteFunc(edited, isSame), test, maxFailingTests)
}

// changedDataOf lists the files of test data that have changed since a test failed, and that it may read.
func (n editNoter) changedDataOf(test FailingTest) []string {
	changed, isKnown := n.changed[test.Run.Source]
	if !isKnown {
		if then, err := snapshot.OfRuns.Load(n.project, test.Run.Source); err == nil {
			changed = n.current.ChangedSince(then)
		}
		n.changed[test.Run.Source] = changed
	}
	data := slices.DeleteFunc(slices.Clone(changed), func(file string) bool { return !filekind.IsTestData(file) })
	isNamedByTest := func(file string) bool {
		name, _, _ := strings.Cut(path.Base(file), ".")
		return strings.Contains(test.Text, name) || containsEither(test.Name, name) || strings.Contains(file, path.Base(test.Path))
	}
	// If nothing else has changed, only the data can have made the difference, whatever it is called.
	if len(data) < len(changed) || slices.ContainsFunc(data, isNamedByTest) {
		data = slices.DeleteFunc(data, func(file string) bool { return !isNamedByTest(file) })
	}
	return data[:min(len(data), maxDataFiles)]
}

// isUnedited reports whether a test is as it was when it failed.
func (n editNoter) isUnedited(test FailingTest) bool {
	return len(test.Data) == 0 && readTestFile(n.project, test.Path) == test.Text
}

// EditedTests returns the tests of this work that failed, were edited and fail no longer, each as it was when it failed.
func EditedTests(e *event.Event) []FailingTest {
	p := e.Project()
	record, _ := failingTests.Load(p) // as for the failing tests
	return slices.DeleteFunc(record.withTexts(p, record.Edited), func(test FailingTest) bool {
		return !test.Run.isOfThisWork(p) || slices.ContainsFunc(FailingTests(e), test.isRepeatedBy)
	})
}
