package blastradius

import (
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/advice"
	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/planstore"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/work"
)

// Follower reads the active plan before it can shrink, and follows its work to a branch or a worktree.
var Follower = event.Recorder{
	Name:     Name,
	Concerns: concernsFollower,
	Record:   func(e *event.Event) (event.Note, error) { return event.Note{}, follow(e) },
}

func follow(e *event.Event) error {
	// Opening the plan updates its record. The stop reports a plan that cannot be read.
	a, err := openPlan(e, "")
	switch {
	case err != nil:
	case a.found():
		noteBranchOfEdit(e, a)
	case e.Kind == gate.Edited:
		return errors.Join(noteWorkOnOtherBranch(e, a.onOtherBranch), copyPlanFromMainCheckout(e))
	}
	return nil
}

func noteBranchOfEdit(e *event.Event, a *activePlan) {
	checkout, err := planstore.OpenCheckout(a.project)
	if err != nil || a.record == nil {
		return
	}
	branch := checkout.Head.Branch
	if branch != a.record.EditedOn && editsAnyOf(e, a.record.KnownFiles()) {
		a.updateRecord(a.record, func(r *planstore.Record) { r.EditedOn = branch })
	}
}

func concernsFollower(e *event.Event) bool {
	switch e.Kind {
	case gate.Prompted, gate.Edited:
		return true
	case gate.Edit:
		// The plan is read before it is edited, so that it cannot shrink unseen.
		return slices.ContainsFunc(e.Files, func(file gate.File) bool { return isMarkdown(file.Path) })
	case gate.Run:
		return work.MayEdit(e)
	case gate.Ran:
		// A commit shows on which branch the plan's work is.
		return work.MayEdit(e) || strings.Contains(e.Command, "commit")
	}
	return false
}

func isMarkdown(file string) bool { return strings.EqualFold(path.Ext(file), ".md") }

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
	return namesAnyOf(names, []string{file}) || slices.ContainsFunc(names, isLinkToFile)
}

// editsAnyOf reports whether the event changes a file that one of a plan's names may mean.
func editsAnyOf(e *event.Event, names []string) bool {
	files, _ := work.NamedFiles(e, e.Changes())
	return namesAnyOf(names, files)
}

// noteWorkOnOtherBranch tells the person when a plan's work seems to begin on a branch where it does not apply.
func noteWorkOnOtherBranch(e *event.Event, record *planstore.Record) error {
	if record == nil || record.WorkCommit != "" || !editsAnyOf(e, record.KnownFiles()) {
		return nil
	}
	notice := gate.Printable(fmt.Sprintf("Files of %s are being changed, but it was set on another branch and is not checked here. "+
		"To check it, run: %s", record.Plan, advice.Command("plan use", record.Plan)))
	if !e.Memory().Once("plan on another branch", record.Plan) {
		return nil
	}
	return planstore.Update(e.Project(), func(ledger *planstore.Ledger) { ledger.AddNotice(notice) })
}
