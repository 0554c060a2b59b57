package checks

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/blastradius"
	"github.com/gatehouse/gatehouse/checks/internal/cochange"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/report"
)

const (
	defaultSuggestions = 10
	mostSuggestions    = 1000
	mostGivenFiles     = 10000
)

// SuggestQuery says what to suggest files for. Its zero value is the active plan's files and the changed ones.
type SuggestQuery struct {
	Files []string
	// At is a revision, whose history and tree are then all that is used.
	At    string
	Limit int
	// Progress, if set, is told how many commits have been read while there are many to read.
	Progress func(done, total int)
}

// Suggest ranks the other files that are likely to need a change.
func (w Workspace) Suggest(ctx context.Context, q SuggestQuery) (report.Suggestions, error) {
	if q.Limit < 0 || q.Limit > mostSuggestions {
		return report.Suggestions{}, fmt.Errorf("the limit must be from 1 to %d", mostSuggestions)
	}
	if len(q.Files) > mostGivenFiles {
		return report.Suggestions{}, fmt.Errorf("more files are given than the limit of %d", mostGivenFiles)
	}
	return request(ctx, w, func(e *event.Event) (report.Suggestions, error) {
		files, err := w.filesToSuggestFor(e, q)
		if err != nil {
			return report.Suggestions{}, err
		}
		slices.Sort(files)
		return cochange.Suggest(e.Project(), cochange.Query{
			Files:    slices.Compact(files),
			At:       q.At,
			Limit:    cmp.Or(q.Limit, defaultSuggestions),
			Progress: q.Progress,
		})
	})
}

func (w Workspace) filesToSuggestFor(e *event.Event, q SuggestQuery) ([]string, error) {
	if len(q.Files) == 0 {
		return plannedAndChangedFiles(e)
	}
	var files []string
	for _, name := range q.Files {
		file, err := w.resolveFile(e, name)
		if err != nil {
			return nil, err
		}
		if q.At == "" && project.IsDir(e.Project().Abs(file)) {
			return nil, fmt.Errorf("%q is a folder; name files", name)
		}
		files = append(files, file)
	}
	return files, nil
}

func plannedAndChangedFiles(e *event.Event) ([]string, error) {
	planned, err := blastradius.Check(e, blastradius.Query{Unplanned: true})
	if err == nil && planned.Total > 0 {
		return filesOf(planned), nil
	}
	changed, err := blastradius.Changed(e)
	// Suggest has its own words for a project with no history.
	if errors.Is(err, project.ErrNoRepository) || errors.Is(err, blastradius.ErrNoCommit) {
		return changed, nil
	}
	return changed, err
}

func filesOf(c report.Coverage) []string {
	var files []string
	for _, entry := range slices.Concat(c.Covered, c.Deferred, c.Unaddressed, c.Unplanned) {
		files = append(files, entry.Path)
	}
	return files
}
