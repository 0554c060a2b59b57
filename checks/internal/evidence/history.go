package evidence

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/tddguard"
	"github.com/gatehouse/gatehouse/checks/internal/testrun"
)

const (
	runsFolder = string(project.Runs)
	// worktreeHistoryFile holds the runs that belong to no conversation.
	worktreeHistoryFile = runsFolder + "/worktree.json"
	maxStoredRuns       = 12
	maxStoredFailures   = 30
)

// runHistory holds the runs of one conversation, or of the worktree.
type runHistory struct {
	// Runs has the last run of each scope, newest first.
	Runs []Record `json:"runs,omitempty"`
	// Began is when the conversation started. It ignores the worktree's runs from before that.
	Began time.Time `json:"began,omitzero"`
	// Starts are the latest test commands that were about to run.
	Starts []commandStart `json:"starts,omitempty"`
}

func historyFile(conversation string) string {
	if conversation == "" {
		return worktreeHistoryFile
	}
	return project.Runs.Record(conversation)
}

// SaveRun stores a run for a conversation or, if that is empty, for the worktree.
func SaveRun(p *project.Project, conversation string, record Record) error {
	err := project.Amend(p, historyFile(conversation), func(history *runHistory) {
		otherScopes := slices.DeleteFunc(history.Runs, func(old Record) bool { return old.equal(record.Scope) })
		history.Runs = prepend(otherScopes, record.trimmed(), maxStoredRuns)
	})
	return errors.Join(err, tddguard.WriteReporterFile(p, record.Run), saveResult(p, record))
}

// Runs lists the runs that count for a conversation, newest first: its own and
// the worktree's. A caller with no conversation sees everyone's.
func Runs(p *project.Project, conversation string) ([]Record, error) {
	if conversation == "" {
		return runsIn(p, allHistoryFiles(p), worktreeHistoryFile)
	}
	ownFile := historyFile(conversation)
	return runsIn(p, []string{ownFile, worktreeHistoryFile}, ownFile)
}

// RecentRuns begins with the same run as [Runs], but may leave out older ones, and need not read every conversation's.
func RecentRuns(p *project.Project, conversation string) ([]Record, error) {
	if conversation != "" {
		return Runs(p, conversation)
	}
	files := allHistoryFiles(p)
	written := make(map[string]time.Time, len(files))
	for _, file := range files {
		if info, err := os.Lstat(p.Local(file)); err == nil {
			written[file] = info.ModTime()
		}
	}
	slices.SortFunc(files, func(a, b string) int { return written[b].Compare(written[a]) })

	// A file holds no run from after it was written. The margin is for a network drive's clock.
	const margin = 10 * time.Minute
	var newest time.Time
	count := 0
	for count < len(files) && !written[files[count]].Add(margin).Before(newest) {
		// runsIn reports a file that cannot be read.
		history, _ := project.Load[runHistory](p, files[count])
		if len(history.Runs) > 0 && history.Runs[0].orderTime().After(newest) {
			newest = history.Runs[0].orderTime()
		}
		count++
	}
	return runsIn(p, files[:count], worktreeHistoryFile)
}

// runsIn lists the runs in some files, from the time when the conversation of ownFile began.
func runsIn(p *project.Project, files []string, ownFile string) ([]Record, error) {
	var runs []Record
	var began time.Time
	for _, file := range files {
		history, err := project.Load[runHistory](p, file)
		// A damaged file counts as empty. The next run replaces it.
		if err != nil && !errors.Is(err, project.ErrDamaged) {
			return nil, err
		}
		runs = append(runs, history.Runs...)
		if file == ownFile {
			began = history.Began
		}
	}
	runs = slices.DeleteFunc(runs, func(run Record) bool { return run.Time.Before(began) })
	if reported, ok := tddguard.ReadReporterFile(p); ok {
		runs = append(runs, Record{Run: reported.Run, Scope: Scope{Dir: "."}, Time: reported.Time})
	}
	slices.SortStableFunc(runs, func(a, b Record) int { return b.orderTime().Compare(a.orderTime()) })
	return runs, nil
}

// orderTime puts a run that is dated in the future last. A clock was wrong, and it would hide every later run.
func (r Record) orderTime() time.Time {
	// A network drive's clock may be a little ahead.
	const tolerance = 2 * time.Second
	if time.Until(r.Time) > tolerance {
		return time.Time{}
	}
	return r.Time
}

func allHistoryFiles(p *project.Project) []string {
	var files []string
	entries, _ := os.ReadDir(p.Local(runsFolder))
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), ".json") {
			files = append(files, runsFolder+"/"+entry.Name())
		}
	}
	return files
}

// trimmed returns a copy that lists only the first failed tests.
// No gate reads the others, and hooks load the records on every edit.
func (r Record) trimmed() Record {
	r.Command = fmt.Sprintf("%.500s", r.Command)
	r.Modules = slices.Clone(r.Modules)
	stored := 0
	for i, module := range r.Modules {
		// This is empty and shares no memory with the original. Nil stays nil.
		failed := slices.Clone(module.Tests[:0])
		for _, test := range module.Tests {
			if test.State == testrun.Failed && stored < maxStoredFailures {
				failed = append(failed, test)
				stored++
			}
		}
		r.Modules[i].Tests = failed
	}
	return r
}

// prepend puts an element first in a list, and drops those past maxLength.
func prepend[T any](list []T, element T, maxLength int) []T {
	return append([]T{element}, list[:min(len(list), maxLength-1)]...)
}
