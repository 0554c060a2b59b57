package receipt

import (
	"slices"
	"strings"
	"time"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/edit"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
	"github.com/gatehouse/gatehouse/checks/internal/snapshot"
)

// mostFilesTracked bounds a conversation's record. The oldest files go first.
const mostFilesTracked = 500

// Tracker is the recorder of what a conversation changes.
var Tracker = event.Recorder{
	Name:     Name,
	Doc:      "Notes which source a turn changes, so that a stop looks only at that, and at nothing after a turn that changed none.",
	Concerns: concernsTracker,
	Record:   func(e *event.Event) (event.Note, error) { return event.Note{}, track(e) },
}

// activity is what one conversation has done.
type activity struct {
	// BeganAt is the commit that was checked out when it first changed something.
	BeganAt string `json:"began_at,omitempty"`
	// Files are the source files that it has changed.
	Files []string `json:"files,omitempty"`
	Turn  turn     `json:"turn,omitzero"`
	// Told has a digest of each line that the person has been shown.
	Told []string `json:"told,omitempty"`
	// HeldFor is a digest of the reasons for which a hand-over was last held.
	HeldFor string `json:"held_for,omitempty"`
}

// turn is what has happened since the person last wrote.
type turn struct {
	// Began is when it first did something that may change source.
	Began time.Time `json:"began,omitzero"`
	Files []string  `json:"files,omitempty"`
	// LastProgram is when it last ran a program that may write files of which the hook knows nothing.
	LastProgram time.Time `json:"last_program,omitzero"`
	// BlockedFor has a digest of the reasons for each stop that was blocked.
	BlockedFor []string `json:"blocked_for,omitempty"`
}

func loadActivity(e *event.Event) activity {
	// With a damaged record, at worst one stop goes unchecked.
	a, _ := project.Load[activity](e.Project(), project.Receipts.Record(e.Conversation))
	return a
}

func updateActivity(e *event.Event, change func(*activity)) error {
	return project.Amend(e.Project(), project.Receipts.Record(e.Conversation), change)
}

func concernsTracker(e *event.Event) bool {
	if e.Kind == gate.Run {
		commands, _ := e.Commands()
		return slices.ContainsFunc(commands, shell.Command.MayEdit)
	}
	return e.Kind == gate.Prompted || e.Kind == gate.Edited
}

func track(e *event.Event) error {
	if e.Kind == gate.Prompted {
		if loadActivity(e).Turn.Began.IsZero() {
			return nil
		}
		return updateActivity(e, func(a *activity) { a.Turn = turn{} })
	}
	p := e.Project()
	files, hasUnknownFiles := sourceFilesOf(p, e.Changes())
	runsProgram := hasUnknownFiles || (e.Kind == gate.Run && evidence.RunsOtherPrograms(e))
	config, _ := p.Config()
	isWanted := p.Marked && config.Done.Stop != project.DoneStopOff
	if !isWanted || (len(files) == 0 && !runsProgram) {
		return nil
	}
	return updateActivity(e, func(a *activity) {
		if a.BeganAt == "" {
			a.BeganAt = headCommit(p)
		}
		if a.Turn.Began.IsZero() {
			a.Turn.Began = time.Now()
		}
		if runsProgram {
			a.Turn.LastProgram = time.Now()
		}
		a.Turn.Files = addFiles(a.Turn.Files, files)
		a.Files = addFiles(a.Files, files)
	})
}

// sourceFilesOf also reports whether there are changes whose files cannot be told, as for a folder that is removed.
func sourceFilesOf(p *project.Project, changes []edit.Change) (files []string, hasUnknown bool) {
	for _, change := range changes {
		if strings.Contains(change.Path, shell.Unknown) || project.IsDir(change.Path) {
			hasUnknown = true
			continue
		}
		resolved := project.Real(change.Path)
		name := p.Rel(resolved)
		if project.Contains(p.Root, resolved) && (snapshot.IsSource(name) || mayHoldFinding(name)) {
			files = append(files, name)
		}
	}
	return files, hasUnknown
}

func headCommit(p *project.Project) string {
	repo, err := p.Repo()
	if err != nil {
		return ""
	}
	head, _ := repo.Head()
	return head.Commit
}

func addFiles(files, more []string) []string {
	known := make(map[string]bool, len(files))
	for _, file := range files {
		known[file] = true
	}
	for _, file := range more {
		if !known[file] {
			known[file] = true
			files = append(files, file)
		}
	}
	return files[max(0, len(files)-mostFilesTracked):]
}
