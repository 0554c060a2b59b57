package blastradius

import (
	"cmp"
	"errors"
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/blastradius/classify"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/planstore"
	"github.com/gatehouse/gatehouse/checks/internal/plan"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/work"
)

// candidate is how a seen plan stands after an edit.
type candidate struct {
	// isOver is set if no edit can start the plan, and isBegun if this edit is work on it. Only then is the rest set.
	isOver, isBegun bool
	*activePlan
	// left are its files that earlier work has not done, and doneEarlier names the others.
	left        classify.Items
	doneEarlier []string
}

// weigh asks in turn whether the plan has ended, whether the edit covers one of its files, and what earlier work has left.
func weigh(p *project.Project, seen seenPlan, edited work.Edits) (candidate, error) {
	text, err := readPlan(p, seen.Path)
	if err != nil {
		return candidate{}, err
	}
	written := textOf(p, seen.Path)
	switch {
	case statusIn(written) == statusDraft:
		return candidate{}, nil
	case saysFinished(written, text), isKeptByRecord(p, seen, text):
		return candidate{isOver: true}, nil
	}
	a := &activePlan{selection: &selection{project: p, path: seen.Path}, text: text, files: text.Files}
	s, err := assessBeforeStart(a, edited)
	if err != nil || !coversAny(p, edited.Files, s.items) {
		return candidate{}, ignoreNoHistory(err)
	}
	return weighEarlierWork(a, seen.Source, s, edited.Files)
}

func weighEarlierWork(a *activePlan, source planSource, s assessment, edited []string) (candidate, error) {
	earlier, err := earlierWorkOn(a.project, a.path, source, s)
	if err != nil {
		return candidate{}, err
	}
	// Other work changes planned files too, so one such change rules out only a plan that was merely read.
	wasBackground := source == readOrAmended && len(earlier.doneFiles()) > 0
	isAllDone := len(earlier.done) == len(s.items) && earlier.isSubstantial()
	if wasBackground || isAllDone {
		return candidate{isOver: true}, nil
	}
	left := slices.DeleteFunc(s.items, earlier.isDone())
	// Once much of a plan is done, a further edit of a done file is other work.
	isBegun := !earlier.isSubstantial() || coversAny(a.project, edited, left)
	return candidate{isBegun: isBegun, activePlan: a, left: left, doneEarlier: earlier.doneNames()}, nil
}

// asksMoreThan reports whether the plan is unfinished, and names a file that the active one does not.
func (c candidate) asksMoreThan(current *activePlan) bool {
	return len(c.left.With(classify.Unaddressed)) > 0 && len(notIn(current.files, c.files)) > 0
}

// ignoreNoHistory is for a project with no commit, where no plan starts by itself.
func ignoreNoHistory(err error) error {
	if errors.Is(err, ErrNoCommit) {
		return nil
	}
	return work.IgnoreNoRepository(err)
}

// isKeptByRecord reports whether a plan was dropped, has ended, or is another branch's work.
func isKeptByRecord(p *project.Project, seen seenPlan, text plan.Plan) bool {
	ledger, _ := planstore.Load(p)
	for _, record := range ledger.Records {
		if planstore.PublishedPath(record.Plan) != planstore.PublishedPath(seen.Path) {
			continue
		}
		if record.State == planstore.Retired && !isReused(&record, text) {
			return true
		}
		belongsElsewhere := record.WorkCommit != "" || seen.Source == readOrAmended
		if record.IsActive() && belongsElsewhere {
			return true
		}
	}
	return false
}

// isReused reports whether the file of a plan that has ended, such as PLAN.md, now has another plan.
func isReused(record *planstore.Record, text plan.Plan) bool {
	newFiles := len(notIn(record.Named, text.Files))
	if record.WorkEnded {
		return newFiles > 0 || len(notIn(text.Files, record.Named)) > 0
	}
	// A plan that was dropped does not come back for a small change.
	return len(record.Named) > 0 && 2*newFiles > len(text.Files)
}

// assessBeforeStart measures a plan from the base that it would have once it is active.
func assessBeforeStart(a *activePlan, edited work.Edits) (assessment, error) {
	record, err := planstore.NewRecord(a.project, a.path, planstore.Set)
	if err != nil {
		return assessment{}, err
	}
	record.Commit = cmp.Or(edited.CommitBefore, record.Commit)
	span, err := newRange(a.project, &record, Query{})
	if err != nil {
		return assessment{}, err
	}
	return a.assess(Query{Base: span.Base})
}
