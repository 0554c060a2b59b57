package receipt

import (
	"maps"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/blastradius/compare"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/report"
)

// ChangedFiles returns the commit that [Check] measures from, and the project's files that differ from it.
// The list is never nil.
func ChangedFiles(e *event.Event, base string) (string, []report.ChangedFile, error) {
	files := []report.ChangedFile{}
	p := e.Project()
	commit, err := findBase(p, compare.Options{Base: base}, beganAt(e))
	if err != nil || commit == "" {
		return "", files, err
	}
	repo, err := p.Repo()
	if err != nil {
		return "", files, err
	}
	changes, err := repo.Changes(commit, "")
	if err != nil {
		return "", files, err
	}
	counts, err := repo.LineCounts(commit, changes)
	for _, name := range slices.Sorted(maps.Keys(changes)) {
		count, isCounted := counts[name]
		file := report.ChangedFile{
			Path:      p.FromTop(name),
			Change:    report.Modify,
			Added:     count.Added,
			Removed:   count.Removed,
			Uncounted: !isCounted,
		}
		if !changes[name].Exists {
			file.Change = report.Delete
		} else if !changes[name].Existed {
			file.Change = report.Create
		}
		if !strings.HasPrefix(file.Path, "../") {
			files = append(files, file)
		}
	}
	return commit, files, err
}
