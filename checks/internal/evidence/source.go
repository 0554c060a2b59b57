package evidence

import (
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/filekind"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/snapshot"
	"github.com/gatehouse/gatehouse/checks/internal/work"
)

// currentSource returns the source as it is now.
func currentSource(e *event.Event) (snapshot.Snapshot, error) {
	current, err := work.Current(e)
	return current.Source(), err
}

// saveSourceOfRun stores the source that a run which has just ended was made on, and returns it with its id.
func saveSourceOfRun(e *event.Event, record Record) (snapshot.Snapshot, string, error) {
	source, err := currentSource(e)
	if err != nil {
		return source, "", err
	}
	if !record.MayBeEditedFrom.IsZero() {
		// Tests write lock files and expected output themselves, but hardly ever code.
		isNoCode := func(file string) bool { return !filekind.IsCode(file) }
		source = source.Forgetting(slices.DeleteFunc(source.WrittenAfter(record.MayBeEditedFrom), isNoCode))
	}
	id, err := snapshot.OfRuns.Save(e.Project(), source)
	return source, id, err
}

// unknownChanges stands for the files that differ from a snapshot that is no longer kept.
var unknownChanges = []string{""}

// changedSinceRun lists the changes to the source that make a run stale. The id is that of the run's snapshot.
// A run whose id is not the present source's may still be valid, and then the list is empty.
func changedSinceRun(p *project.Project, now snapshot.Snapshot, id string) []string {
	earlier, err := snapshot.OfRuns.Load(p, id)
	if err != nil {
		return unknownChanges
	}
	return now.ChangedSince(earlier)
}
