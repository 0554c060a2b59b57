package evidence

import (
	"errors"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/gatehouse/gatehouse/checks/internal/project"
)

const (
	runsFolder = string(project.Runs)
	// worktreeRuns holds the runs that no conversation owns.
	worktreeRuns = runsFolder + "/worktree.json"
	// scopesKept is how many different parts of a project keep their last run.
	scopesKept = 12
)

// shelf holds the runs of one conversation, or of the worktree.
type shelf struct {
	// Runs are newest first.
	Runs []Record `json:"runs,omitempty"`
	// Began is when the conversation began. The worktree's older runs are nothing to it.
	Began time.Time `json:"began,omitzero"`
	// Starts are the latest test commands that were about to run.
	Starts []start `json:"starts,omitempty"`
}

func shelfOf(conversation string) string {
	if conversation == "" {
		return worktreeRuns
	}
	return project.Runs.Record(conversation)
}

// Keep stores a run for a conversation or, with none, for the worktree.
func Keep(p *project.Project, conversation string, record Record) error {
	err := project.Amend(p, shelfOf(conversation), func(s *shelf) {
		older := slices.DeleteFunc(s.Runs, func(old Record) bool { return old.equal(record.Scope) })
		s.Runs = latest(older, record.brief(), scopesKept)
	})
	return errors.Join(err, writeReporterFile(p, record))
}

// Runs lists the runs that count for a conversation, newest first: its own and
// the worktree's. A caller with no conversation sees everyone's.
func Runs(p *project.Project, conversation string) ([]Record, error) {
	names := []string{shelfOf(conversation), worktreeRuns}
	if conversation == "" {
		names = nil
		entries, _ := os.ReadDir(p.Local(runsFolder))
		for _, entry := range entries {
			if strings.HasSuffix(entry.Name(), ".json") {
				names = append(names, runsFolder+"/"+entry.Name())
			}
		}
	}
	var runs []Record
	var began time.Time
	for _, name := range names {
		s, err := project.Load[shelf](p, name)
		// The next run replaces a damaged record.
		if err != nil && !errors.Is(err, project.ErrDamaged) {
			return nil, err
		}
		if runs = append(runs, s.Runs...); name == shelfOf(conversation) {
			began = s.Began
		}
	}
	runs = slices.DeleteFunc(runs, func(r Record) bool { return r.Time.Before(began) })
	if reported, ok := readReporterFile(p); ok {
		runs = append(runs, reported)
	}
	slices.SortStableFunc(runs, func(a, b Record) int { return b.Time.Compare(a.Time) })
	return runs, nil
}
