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
	ownFile := historyFile(conversation)
	files := []string{ownFile, worktreeHistoryFile}
	if conversation == "" {
		files = allHistoryFiles(p)
	}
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
