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
	return request(ctx, w, "", func(e *event.Event, _ string) (report.Suggestions, error) {
		var files []string
		for _, name := range q.Files {
			file, err := w.file(e, name)
			if err == nil && q.At == "" && project.IsDir(e.Project().Abs(file)) {
				err = fmt.Errorf("%q is a folder; name files", name)
			}
			if err != nil {
				return report.Suggestions{}, err
			}
			files = append(files, file)
		}
		if len(files) == 0 {
			var err error
			// Suggest has its own words for a project with no history.
			if files, err = workInHand(e); err != nil && !errors.Is(err, project.ErrNoRepository) && !errors.Is(err, blastradius.ErrNoCommit) {
				return report.Suggestions{}, err
			}
		}
		slices.Sort(files)
		return cochange.Suggest(e.Project(), cochange.Query{Files: slices.Compact(files), At: q.At, Limit: cmp.Or(q.Limit, defaultSuggestions), Progress: q.Progress})
	})
}

// workInHand is the active plan's files and the changed ones.
func workInHand(e *event.Event) ([]string, error) {
	if planned, err := blastradius.Check(e, blastradius.Query{Unplanned: true}); err == nil && planned.Total > 0 {
		return filesOf(planned), nil
	}
	return blastradius.Changed(e)
}

func filesOf(c report.Coverage) (files []string) {
	for _, entry := range slices.Concat(c.Covered, c.Deferred, c.Unaddressed, c.Unplanned) {
		files = append(files, entry.Path)
	}
	return files
}
