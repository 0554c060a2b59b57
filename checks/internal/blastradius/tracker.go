package blastradius

import (
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/compare"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/planstore"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

// Tracker is the recorder of a turn's edits.
var Tracker = event.Recorder{
	Name:     Name,
	Doc:      "Notes which planned files a turn changes, so that only a conversation that works on the plan is held to it.",
	Concerns: concernsTracker,
	Record:   func(e *event.Event) (event.Note, error) { return event.Note{}, track(e) },
}

func concernsTracker(e *event.Event) bool {
	switch e.Kind {
	case gate.Prompted, gate.Edited:
		return true
	case gate.Edit:
		// The plan is read before it is edited, so that it cannot shrink unseen.
		return slices.ContainsFunc(e.Files, func(file gate.File) bool { return isMarkdown(file.Path) })
	case gate.Run:
		return commandMayEdit(e)
	case gate.Ran:
		// A commit shows on which branch the plan's work is.
		return commandMayEdit(e) || strings.Contains(e.Command, "commit")
	}
	return false
}

func isMarkdown(file string) bool { return strings.EqualFold(path.Ext(file), ".md") }

func commandMayEdit(e *event.Event) bool {
	commands, err := e.Commands()
	return err != nil || slices.ContainsFunc(commands, shell.Command.MayEdit)
}

func track(e *event.Event) error {
	if e.Kind == gate.Prompted && e.Project().HasRecords() {
		startTurn := func(t *turn) { *t = t.next() }
		if err := updateTurn(e, startTurn); err != nil {
			return err
		}
	}
	// A plan that cannot be read is still tracked. The stop reports its error.
	a, openErr := openPlan(e, "")
	if !a.found() && openErr == nil && e.Kind == gate.Edited {
		if err := errors.Join(noteWorkOnOtherBranch(e, a.onOtherBranch), copyPlanFromMainCheckout(e)); err != nil {
			return err
		}
		a, openErr = openPlan(e, "")
	}
	if !a.found() && openErr == nil {
		return nil
	}
	switch e.Kind {
	case gate.Edited:
		return trackEdit(e, a)
	case gate.Run:
		return trackCommandStart(e, a)
	case gate.Ran:
		return trackCommandEnd(e, a)
	}
	return nil
}

func trackEdit(e *event.Event, a *activePlan) error {
	p := e.Project()
	var touched []string
	for _, file := range e.Files {
		name := p.Rel(project.Real(file.Path))
		// If the plan cannot be read, any edit is reason enough to say so at the stop.
		if p.Contains(file.Path) && (len(a.files) == 0 || mayBePlanned(a, name)) {
			touched = append(touched, name)
		}
	}
	if len(touched) == 0 {
		return nil
	}
	return updateTurn(e, func(t *turn) { t.touch(touched...) })
}

func trackCommandStart(e *event.Event, a *activePlan) error {
	stamps := stampFiles(a)
	return updateTurn(e, func(t *turn) {
		if t.Running == nil {
			t.Running = map[string]fileStamps{}
		}
		t.Running[e.Call] = stamps
	})
}

func trackCommandEnd(e *event.Event, a *activePlan) error {
	stamps := stampFiles(a)
	return updateTurn(e, func(t *turn) {
		for file, before := range t.Running[e.Call] {
			if after, ok := stamps[file]; ok && after != before {
				t.touch(file)
			}
		}
		delete(t.Running, e.Call)
	})
}

// watchedFiles lists the planned files as far as they are known without asking git, and the coverage file.
func watchedFiles(a *activePlan) []string {
	known := planstore.Record{Named: a.files}
	if a.record != nil {
		known.Resolved = a.record.Resolved
	}
	return append(known.KnownFiles(), a.coverageFile())
}

func mayBePlanned(a *activePlan, file string) bool {
	p := a.project
	// These are nil for a file that is missing.
	edited, _ := os.Stat(p.Abs(file))
	isLinkToFile := func(name string) bool {
		planned, _ := os.Stat(p.Abs(name))
		// Following each folder of each name would be slow for a long plan.
		mayBeSame := os.SameFile(planned, edited) || (planned == nil && edited == nil)
		return mayBeSame && p.Rel(project.Real(p.Abs(name))) == file
	}
	names := watchedFiles(a)
	matchesFile := func(name string) bool { return compare.MatchesName(file, name) }
	return slices.ContainsFunc(names, matchesFile) || slices.ContainsFunc(names, isLinkToFile)
}

// fileStamps has each file's size and time, which tell cheaply whether it was written. A missing file has "".
type fileStamps map[string]string

func stampFiles(a *activePlan) fileStamps {
	stamps := fileStamps{}
	for _, file := range watchedFiles(a) {
		stamps[file] = stampOf(a.project, file)
	}
	return stamps
}

func stampOf(p *project.Project, file string) string {
	info, err := os.Stat(p.Abs(file))
	if err != nil {
		return ""
	}
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano())
}

// editsAnyOf reports whether the event changes a file that one of a plan's names may mean.
func editsAnyOf(e *event.Event, names []string) bool {
	for _, file := range e.Files {
		edited := e.Project().Rel(project.Real(file.Path))
		if slices.ContainsFunc(names, func(name string) bool { return compare.MatchesName(edited, name) }) {
			return true
		}
	}
	return false
}

// noteWorkOnOtherBranch tells the person when a plan's work seems to begin on a branch where it does not apply.
func noteWorkOnOtherBranch(e *event.Event, record *planstore.Record) error {
	if record == nil || record.WorkCommit != "" || !editsAnyOf(e, record.KnownFiles()) {
		return nil
	}
	notice := gate.Printable(fmt.Sprintf("Files of %s are being changed, but it was set on another branch and is not checked here. "+
		"To check it, run: gatehouse plan use %s", record.Plan, shell.Quote(record.Plan)))
	if !markTold(e, notice) {
		return nil
	}
	return planstore.Update(e.Project(), func(ledger *planstore.Ledger) { ledger.AddNotice(notice) })
}
