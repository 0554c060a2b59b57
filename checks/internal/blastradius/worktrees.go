package blastradius

import (
	"path"
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/blastradius/planstore"
	"github.com/gatehouse/gatehouse/checks/internal/conversation"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/markdown"
	"github.com/gatehouse/gatehouse/checks/internal/project"
)

// copyPlanFromMainCheckout brings a plan to a linked worktree when a conversation from
// the main checkout goes on with it there. Conversations that began in a worktree are other work.
func copyPlanFromMainCheckout(e *event.Event) error {
	p := e.Project()
	main := openMainCheckout(e)
	if main == nil {
		return nil
	}
	defer main.Close()
	if !conversation.Open(main, e.Conversation).Exists() {
		return nil
	}

	theirs, _ := planstore.Load(main)
	ours, _ := planstore.Load(p)
	checkout, err := planstore.OpenCheckout(p)
	if err != nil {
		return err
	}
	for _, record := range slices.Backward(theirs.Records) {
		mayComeAlong := record.IsActive() && record.WasSet()
		hasNewerPlan := slices.ContainsFunc(ours.Records, func(own planstore.Record) bool { return own.Time >= record.Time })
		if !mayComeAlong || hasNewerPlan || !editsAnyOf(e, record.KnownFiles()) {
			continue
		}
		applies, err := checkout.Applies(&record)
		if err != nil {
			return err
		}
		if applies {
			return copyPlan(main, p, record)
		}
	}
	return nil
}

func copyPlan(from, to *project.Project, record planstore.Record) error {
	copied, err := planstore.NewRecord(to, record.Plan, record.Origin)
	if err != nil {
		return err
	}
	copied.Named = record.Named
	copied.Added = record.Added
	copied.DoneEarlier = record.DoneEarlier
	copied.Unasked = record.Unasked
	copied.ReaderVersion = record.ReaderVersion
	text, readErr := from.Read(from.Abs(record.Plan), markdown.SizeLimit)
	if readErr == nil && !exists(to, record.Plan) {
		copied.Plan, err = planstore.SaveCopy(to, path.Base(record.Plan), text, "")
		if err != nil {
			return err
		}
	}
	return planstore.Update(to, func(ledger *planstore.Ledger) { ledger.Put(copied) })
}

// openMainCheckout opens the same project in the main checkout. It returns nil outside a linked worktree.
func openMainCheckout(e *event.Event) *project.Project {
	p := e.Project()
	mainTop := p.Worktree.MainCheckout()
	if mainTop == "" {
		return nil
	}
	projectFolder := path.Dir(p.ToTop(project.Folder)[0])
	return project.Open(e.Context, project.Join(mainTop, projectFolder), "", project.ReadOnly)
}

// plansSeenInMainCheckout lists the plan files that the conversation saw before it came to a linked worktree.
func plansSeenInMainCheckout(e *event.Event) []seenPlan {
	main := openMainCheckout(e)
	if main == nil {
		return nil
	}
	defer main.Close()
	seenInMain := knownPlans.In(conversation.Open(main, e.Conversation))
	if len(seenInMain) == 0 {
		return nil
	}
	// A plan that has a record there has ended, or comes along with its record.
	ledger, _ := planstore.Load(main)
	return slices.DeleteFunc(seenInMain, func(seen seenPlan) bool { return ledger.Find(seen.Path) != nil })
}
