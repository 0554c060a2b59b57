package receipt

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gatehouse/gatehouse/checks/internal/blastradius/compare"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/filekind"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/report"
)

// clockTick allows for file times, which lag the clock.
const clockTick = 20 * time.Millisecond

// turnWork is a conversation's work, and the files of it that the last turn changed.
type turnWork struct {
	work
	changedInTurn []string
}

// workOfTurn compares only the conversation's files with the base, and none if the turn wrote none.
func workOfTurn(e *event.Event, a activity) (turnWork, error) {
	p := e.Project()
	base, err := findBase(p, compare.Options{}, a.BeganAt)
	if err != nil && !errors.Is(err, project.ErrNoRepository) {
		return turnWork{}, err
	}
	touched := a.Turn.Files
	if a.Turn.NeedsScan {
		written, err := writtenByPrograms(e, a)
		if err != nil {
			return turnWork{}, err
		}
		touched = addFiles(touched, written)
		if err := rememberFiles(e, a, written); err != nil {
			return turnWork{}, err
		}
	}
	// The work is needed too to see whether the tests are green again.
	if len(touched) == 0 && !a.hasToldOf(aboutTests) {
		return turnWork{}, nil
	}
	w, err := workOn(p, base, addFiles(a.Files, touched))
	// A failing test that was written and removed again leaves no change behind.
	if len(evidence.FailingTests(p)) > 0 {
		return turnWork{work: w, changedInTurn: touched}, err
	}
	isAsInBase := func(file string) bool { return !w.changed[file].Changed }
	return turnWork{work: w, changedInTurn: slices.DeleteFunc(slices.Clone(touched), isAsInBase)}, err
}

func rememberFiles(e *event.Event, known activity, files []string) error {
	if slices.Equal(addFiles(known.Files, files), known.Files) {
		return nil
	}
	return updateActivity(e, func(a *activity) { a.Files = addFiles(a.Files, files) })
}

// writtenByPrograms lists the source files that were written in the turn, and those that are gone from a folder that was.
func writtenByPrograms(e *event.Event, a activity) ([]string, error) {
	p := e.Project()
	since := a.Turn.Began.Add(-clockTick)
	current, err := evidence.CurrentSource(e)
	if err != nil {
		return nil, err
	}
	written := current.WrittenAfter(since)
	if checkedOut(p).Commit == "" || !current.HasFolderChangedAfter(since) {
		return written, nil
	}
	base, err := findBase(p, compare.Options{}, a.BeganAt)
	if err != nil {
		return nil, err
	}
	repo, err := p.Repo()
	if err != nil {
		return nil, err
	}
	// The index cannot say what is gone, since the removal may be staged or committed.
	inBase, err := repo.FilesAt(base)
	for _, name := range inBase {
		file := p.FromTop(name)
		if !current.Has(file) && filekind.IsSource(file) && wasRemovedAfter(p.Abs(file), since) {
			written = append(written, file)
		}
	}
	return written, err
}

// wasRemovedAfter goes by the time of the nearest folder that is still there.
func wasRemovedAfter(file string, moment time.Time) bool {
	if project.Exists(file) {
		return false
	}
	folder := filepath.Dir(file)
	info, err := os.Stat(folder)
	for err != nil && folder != filepath.Dir(folder) {
		folder = filepath.Dir(folder)
		info, err = os.Stat(folder)
	}
	return err == nil && info.ModTime().After(moment)
}

// assessTests does without a scan of the project where the hook has seen every edit since the last run.
func assessTests(e *event.Event, a activity, w work) (report.Tests, error) {
	if a.Turn.NeedsScan {
		return evidence.Assess(e, w.sourceFiles)
	}
	estimate, lastRun, ok := evidence.SourceAfterEdits(e.Project(), a.Files)
	if ok {
		tests, err := evidence.AssessSource(e, estimate, w.sourceFiles)
		// Before this turn the person may have changed other files, which could only make the run stale.
		isCertain := lastRun.After(a.Turn.Began) || tests.Status == report.Stale
		if err != nil || isCertain {
			return tests, err
		}
	}
	return evidence.Assess(e, w.sourceFiles)
}
