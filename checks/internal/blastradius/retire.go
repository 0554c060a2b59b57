package blastradius

import (
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/classify"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/compare"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/planstore"
	"github.com/gatehouse/gatehouse/checks/internal/markdown"
	"github.com/gatehouse/gatehouse/checks/internal/plan"
	"github.com/gatehouse/gatehouse/checks/internal/project"
)

// noteRetirement tells the person, at the next stop, of a plan that ended with its branch.
func noteRetirement(p *project.Project, record *planstore.Record) {
	notice := gate.Printable(record.Plan) + " is no longer active, because its branch was merged or deleted."
	// The plan has ended even if git can no longer say what it owed.
	owed, _ := owedAt(p, record, record.WorkCommit)
	if len(owed) > 0 {
		notice += " Its files that were neither changed nor deferred: " + listInSentence(owed) + "."
	}
	// If this fails, the record was not saved either, and that has been warned of.
	_ = planstore.Update(p, func(ledger *planstore.Ledger) { ledger.AddNotice(notice) })
}

// hasEarlierDeferrals reports whether the coverage file is still as an earlier plan in the same file left it.
// The record knows that, and so does the base, for a clone that has no record.
func (a *activePlan) hasEarlierDeferrals(span compare.Range) bool {
	p := a.project
	isKnown := a.record != nil && a.record.EarlierCoverage != ""
	if isKnown && a.record.EarlierCoverage == stampOf(p, a.coverageFile()) {
		return true
	}
	published := planstore.PublishedPath(a.path)
	inBase := p.ToTop(a.coverageFile(), published)
	if len(inBase) != 2 || span.Base == "" {
		return false
	}
	// What cannot be read in the base is taken for missing, and the deferrals count.
	oldCoverage, _ := textAt(span.Repo, span.Base, inBase[0])
	coverage, _ := p.ReadOnBranch(a.coverageFile(), markdown.SizeLimit)
	if !slices.Equal(strings.Fields(oldCoverage), strings.Fields(coverage)) {
		return false
	}
	oldPlan, _ := textAt(span.Repo, span.Base, inBase[1])
	text, err := p.ReadOnBranch(published, markdown.SizeLimit)
	if err != nil {
		return false
	}
	return mostWordsAreGone(oldPlan, text) || len(notIn(a.text.Files, filesNamedIn(oldPlan))) > 0
}

// hasGivenWay reports whether a plan's file has the next plan: it has lost files, and all the work is in the default branch.
func hasGivenWay(a *activePlan) bool {
	if !a.record.WasSet() || len(notIn(a.text.Files, a.record.Named)) == 0 {
		return false
	}
	checkout, err := planstore.OpenCheckout(a.project)
	if err != nil || a.record.Fork == "" {
		return false
	}
	isMerged, err := checkout.IsAncestor(checkout.Head.Commit, checkout.Default.Tips...)
	if err != nil || !isMerged {
		return false
	}
	owed, err := owedAt(a.project, a.record, checkout.Head.Commit)
	return err == nil && len(owed) == 0
}

// owedAt lists the files of a record that a commit has neither changed nor deferred.
func owedAt(p *project.Project, record *planstore.Record, commit string) ([]string, error) {
	span, err := newRange(p, nil, Query{Base: "HEAD"})
	if err != nil {
		return nil, err
	}
	span.Base = record.Fork
	span.Head = commit
	a := &activePlan{selection: &selection{project: p, path: record.Plan}}
	a.files, _ = owedFiles(plan.Plan{}, record)
	items, err := a.classify(span)
	return items.With(classify.Unaddressed).Paths(), err
}
