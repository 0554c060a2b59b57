package blastradius

import (
	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/classify"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/planstore"
	"github.com/gatehouse/gatehouse/checks/internal/plan"
	"github.com/gatehouse/gatehouse/checks/internal/project"
)

// noteRetirement tells the person, at the next stop, of a plan that ended with its branch.
func noteRetirement(p *project.Project, record *planstore.Record) {
	notice := gate.Printable(record.Plan) + " is no longer active, because its branch was merged or deleted."
	// The plan has ended even if git can no longer say what it owed.
	owed, _ := owedByLastCommit(p, record)
	if len(owed) > 0 {
		notice += " Its files that were neither changed nor deferred: " + listInSentence(owed) + "."
	}
	// If this fails, the record was not saved either, and that has been warned of.
	_ = planstore.Update(p, func(ledger *planstore.Ledger) { ledger.AddNotice(notice) })
}

func owedByLastCommit(p *project.Project, record *planstore.Record) ([]string, error) {
	span, err := newRange(p, nil, Query{Base: "HEAD"})
	if err != nil {
		return nil, err
	}
	span.Base = record.Fork
	span.Head = record.WorkCommit
	a := &activePlan{selection: &selection{project: p, path: record.Plan}}
	a.files, _ = owedFiles(plan.Plan{}, record)
	items, err := a.classify(span)
	return items.With(classify.Unaddressed).Paths(), err
}
