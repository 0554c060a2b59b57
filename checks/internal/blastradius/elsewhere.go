package blastradius

import (
	"fmt"
	"path"
	"slices"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/markdown"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
	"github.com/gatehouse/gatehouse/checks/textfile"
)

// editsFileOf reports whether the event changes a file of r.
func (a *active) editsFileOf(e *event.Event, r *record) bool {
	return slices.ContainsFunc(e.Files, func(file gate.File) bool {
		return slices.ContainsFunc(r.watched(), func(name string) bool { return matchesName(a.project.Rel(project.Real(file.Path)), name) })
	})
}

// noteWorkOnOtherBranch tells the person when a plan's work seems to begin where the plan sleeps.
func (a *active) noteWorkOnOtherBranch(e *event.Event) error {
	r := a.asleep
	if r == nil || r.Work != "" || !a.editsFileOf(e, r) {
		return nil
	}
	notice := gate.Printable(fmt.Sprintf("Files of %s are being changed, but it was set on another branch and is not checked here. To check it, run: gatehouse plan use %s",
		r.Plan, shell.Quote(r.Plan)))
	if !isNews(e, notice) {
		return nil
	}
	return updateLedger(a.project, func(l *ledger) { l.Notices = append(l.Notices, notice) })
}

// bringToWorktree copies the main checkout's plan here when a conversation from
// there goes on with it. Conversations that began in a worktree are other work.
func (a *active) bringToWorktree(e *event.Event) error {
	main := a.project.Worktree.MainCheckout()
	if main == "" {
		return nil
	}
	home := project.Open(e.Context, project.Join(main, path.Dir(inRepository(a.project, []string{project.Folder})[0])), "", project.ReadOnly)
	defer home.Close()
	if t, _ := project.Load[turn](home, turnFile(e)); !t.Present {
		return nil
	}
	theirs, _ := loadLedger(home)
	ours, _ := loadLedger(a.project)
	at, err := locate(a.project)
	if err != nil {
		return err
	}
	for _, r := range slices.Backward(theirs.Records) {
		superseded := slices.ContainsFunc(ours.Records, func(own record) bool { return own.Time >= r.Time })
		if r.Standing != inForce || r.Origin == wasFound || superseded || !a.editsFileOf(e, &r) {
			continue
		}
		if applies, err := at.follows(&r); err != nil {
			return err
		} else if applies {
			return a.copyPlan(home, r)
		}
	}
	return nil
}

func (a *active) copyPlan(home *project.Project, r record) error {
	copied, err := newRecord(a.project, r.Plan, r.Origin)
	if err != nil {
		return err
	}
	copied.Named, copied.Added = r.Named, r.Added
	if text, err := textfile.Read(home.Abs(r.Plan), markdown.SizeLimit); err == nil && !a.exists(r.Plan) {
		if copied.Plan, err = keep(a.project, path.Base(r.Plan), text, ""); err != nil {
			return err
		}
	}
	return updateLedger(a.project, func(l *ledger) { l.put(copied) })
}
