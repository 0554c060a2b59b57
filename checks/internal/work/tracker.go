package work

import (
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/edit"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
	"github.com/gatehouse/gatehouse/checks/internal/snapshot"
)

// Tracker notes the files that tools and commands name, and how the project was before a turn's first program.
var Tracker = event.Recorder{
	Name:     "work",
	Concerns: concernsTracker,
	Record:   func(e *event.Event) (event.Note, error) { return event.Note{}, track(e) },
}

func concernsTracker(e *event.Event) bool {
	switch e.Kind {
	case gate.Prompted, gate.Edited:
		return true
	case gate.Run:
		return MayEdit(e) || hasEffect(e, shell.MovesToOtherCommits)
	case gate.Ran:
		return hasEffect(e, shell.MovesToOtherCommits)
	}
	return false
}

// MayEdit reports whether the event's command line could be editing files. One that cannot be read could.
func MayEdit(e *event.Event) bool {
	commands, err := e.Commands()
	return err != nil || slices.ContainsFunc(commands, shell.Command.MayEdit)
}

func hasEffect(e *event.Event, effect shell.CommandEffect) bool {
	commands, _ := e.Commands()
	return slices.ContainsFunc(commands, func(command shell.Command) bool { return command.Effect() == effect })
}

func track(e *event.Event) error {
	switch {
	case !e.Project().Marked:
		return nil
	case e.Kind == gate.Prompted:
		return endBaseline(e)
	case e.Kind == gate.Ran:
		return skipMove(e)
	}
	files, hasUnnamed := NamedFiles(e, e.Changes())
	var merged []string
	if e.Kind == gate.Run {
		_, unreadable := e.Commands()
		merged = localBranchesMerged(e)
		hasUnnamed = hasUnnamed || unreadable != nil || hasEffect(e, shell.MayWriteAnyFile)
	}
	if hasEffect(e, shell.MovesToOtherCommits) {
		// What programs wrote so far cannot be told from the move afterwards.
		if err := catchUpWithPrograms(e); err != nil {
			return err
		}
	}
	needsWatch := hasUnnamed || len(merged) > 0
	if len(files) == 0 && !needsWatch {
		return nil
	}
	noteBeginning(e, merged)
	noteTouches(e, files, false)
	snapshot.NoteWritten(e.Project(), files)
	e.NoteVisit()
	if needsWatch {
		return watchPrograms(e)
	}
	return nil
}

// NamedFiles returns the project's files among some changes. It also reports whether
// there are changes whose files cannot be told, as for a folder that is removed.
func NamedFiles(e *event.Event, changes []edit.Change) (files []string, hasUnnamed bool) {
	p := e.Project()
	for _, change := range changes {
		if strings.Contains(change.Path, shell.Unknown) || project.IsDir(change.Path) {
			hasUnnamed = true
			continue
		}
		if resolved := e.Real(change.Path); project.Contains(p.Top(), resolved) {
			files = append(files, p.Rel(resolved))
		}
	}
	return files, hasUnnamed
}

func branchesMerged(e *event.Event) []string {
	commands, _ := e.Commands()
	var merged []string
	for _, command := range commands {
		if git, _ := command.Git(); git.Name == "merge" {
			merged = append(merged, shell.Operands(git.Args, "-m", "-s", "-X")...)
		}
	}
	return merged
}

// localBranchesMerged lists the work branches of this clone that the command line is about to merge.
func localBranchesMerged(e *event.Event) []string {
	merged := branchesMerged(e)
	if len(merged) == 0 {
		return nil
	}
	checkout, err := OpenCheckout(e.Project())
	if err != nil {
		return nil
	}
	branches, _ := checkout.Repo.Branches() // without them, a merge is only a move
	return slices.DeleteFunc(merged, func(name string) bool { return name == checkout.Default.Name || !slices.Contains(branches, name) })
}
