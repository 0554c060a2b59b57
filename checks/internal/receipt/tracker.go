package receipt

import (
	"slices"
	"strings"
	"time"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/edit"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/filekind"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

// Tracker is the recorder of what a conversation changes.
var Tracker = event.Recorder{
	Name:     Name,
	Doc:      "Notes which source a turn changes, so that a stop looks only at that, and at nothing after a turn that changed none.",
	Concerns: concernsTracker,
	Record:   func(e *event.Event) (event.Note, error) { return event.Note{}, track(e) },
}

func concernsTracker(e *event.Event) bool {
	if e.Kind == gate.Run || e.Kind == gate.Ran {
		commands, _ := e.Commands()
		return slices.ContainsFunc(commands, shell.Command.MayEdit)
	}
	return e.Kind == gate.Prompted || e.Kind == gate.Edited
}

func track(e *event.Event) error {
	if e.Kind == gate.Prompted {
		return endTurn(e)
	}
	p := e.Project()
	if !p.Marked {
		return nil
	}
	if e.Kind == gate.Ran {
		return trackEndOfCommand(e)
	}
	files, hasUnknownFiles := sourceFilesOf(e, e.Changes())
	isCommand := e.Kind == gate.Run
	runsProgram := hasUnknownFiles || (isCommand && evidence.RunsOtherPrograms(e))
	changesNothing := len(files) == 0 && !runsProgram
	if changesNothing && !mayPutTestsRight(e) {
		return nil
	}
	return updateActivity(e, func(a *activity) {
		if a.BeganAt == "" {
			a.BeganAt = checkedOut(p).Commit
			// Without this, only the receipt that is asked for measures from a later commit.
			_ = project.Save(p, latestStartFile, a.BeganAt)
		}
		if a.Turn.Began.IsZero() {
			a.Turn.Began = time.Now()
		}
		a.Turn.NeedsScan = a.Turn.NeedsScan || runsProgram
		a.Turn.RanProgram = a.Turn.RanProgram || runsProgram
		a.Turn.Files = addFiles(a.Turn.Files, files)
		a.Files = addFiles(a.Files, files)
	})
}

// trackEndOfCommand uses the scan that a test run needs anyway, so that the stop can do without one.
func trackEndOfCommand(e *event.Event) error {
	a := loadActivity(e)
	if a.Turn.Began.IsZero() || a.Turn.HasBackgroundProgram {
		return nil
	}
	// A test run that ended while this program ran has cleared the need too early.
	needsScan := a.Turn.NeedsScan || evidence.RunsOtherPrograms(e)
	if !needsScan {
		return nil
	}
	var written []string
	if !e.Result.Unfinished && evidence.Observe(e).In(e.Project()) {
		var err error
		written, err = writtenByPrograms(e, a)
		needsScan = err != nil || len(written) > mostFilesTracked
	}
	return updateActivity(e, func(a *activity) {
		a.Turn.NeedsScan = needsScan
		a.Turn.HasBackgroundProgram = e.Result.Unfinished
		a.Turn.Files = addFiles(a.Turn.Files, written)
		a.Files = addFiles(a.Files, written)
	})
}

func endTurn(e *event.Event) error {
	if loadActivity(e).Turn.Began.IsZero() {
		return nil
	}
	return updateActivity(e, func(a *activity) { a.Turn = turn{} })
}

// mayPutTestsRight reports whether tests are run again after the person was told that they are not green.
func mayPutTestsRight(e *event.Event) bool {
	return e.Kind == gate.Run && evidence.RunsTests(e) && loadActivity(e).hasToldOf(aboutTests)
}

// sourceFilesOf also reports whether there are changes whose files cannot be told, as for a folder that is removed.
func sourceFilesOf(e *event.Event, changes []edit.Change) (files []string, hasUnknown bool) {
	p := e.Project()
	for _, change := range changes {
		if strings.Contains(change.Path, shell.Unknown) || project.IsDir(change.Path) {
			hasUnknown = true
			continue
		}
		resolved := e.Real(change.Path)
		name := p.Rel(resolved)
		if project.Contains(p.Root, resolved) && (filekind.IsSource(name) || mayHoldFinding(name)) {
			files = append(files, name)
		}
	}
	return files, hasUnknown
}
