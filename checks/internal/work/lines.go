package work

import (
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/git"
	"github.com/gatehouse/gatehouse/checks/report"
)

// CountLines says how many lines of each of the project's files were added and removed. The list is never nil.
func (c Changes) CountLines() ([]report.ChangedFile, error) {
	files := []report.ChangedFile{}
	if c.Base == "" {
		return files, nil
	}
	p := c.project
	repo, err := p.Repo()
	if err != nil {
		return files, err
	}
	names := slices.DeleteFunc(c.Files(), func(name string) bool { return strings.HasPrefix(name, "../") })
	statuses := map[string]git.Status{}
	for _, name := range names {
		statuses[p.ToTop(name)[0]] = c.files[name]
	}
	counts, err := repo.LineCounts(c.Base, statuses)
	for _, name := range names {
		count, isCounted := counts[p.ToTop(name)[0]]
		files = append(files, report.ChangedFile{
			Path:      name,
			Change:    KindOfChange(c.files[name]),
			Added:     count.Added,
			Removed:   count.Removed,
			Uncounted: !isCounted,
		})
	}
	return files, err
}

// KindOfChange names what was done to a file that has changed.
func KindOfChange(status git.Status) report.Change {
	switch {
	case !status.Exists:
		return report.Delete
	case !status.Existed:
		return report.Create
	}
	return report.Modify
}
