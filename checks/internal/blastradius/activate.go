package blastradius

import (
	"cmp"
	"fmt"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/classify"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/planstore"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/report"
)

// activation is a request to make a plan the active one.
type activation struct {
	file   string
	origin planstore.Origin
	// byPerson forgives what the plan no longer names, and retires the plan that it replaces.
	byPerson bool
	// unasked is set for a plan that starts by itself after being only read or named.
	unasked bool
	// added are files that the agent says the reader missed.
	added []report.Entry
	// notice is for the person, at the next stop.
	notice string
	// startCommit, if set, takes the place of HEAD as the commit at which the plan was set.
	startCommit string
	// doneEarlier names the files that were done before the base.
	doneEarlier []string
}

// activate makes a plan the plan of this branch, in place of the one that was set there.
func activate(e *event.Event, request activation) (report.ActivePlan, error) {
	p := e.Project()
	text, err := readPlan(p, request.file)
	if err != nil {
		return report.ActivePlan{}, err
	}
	// Opening the file's active plan ends it, if the file now has the next one.
	if _, err := openPlan(e, request.file); err != nil {
		return report.ActivePlan{}, err
	}
	current, err := selectPlan(e, "")
	if err != nil {
		return report.ActivePlan{}, err
	}
	fresh, err := planstore.NewRecord(p, request.file, request.origin)
	if err != nil {
		return report.ActivePlan{}, err
	}
	fresh.Commit = cmp.Or(request.startCommit, fresh.Commit)
	fresh.DoneEarlier = request.doneEarlier
	err = planstore.Update(p, func(ledger *planstore.Ledger) {
		earlier := ledger.Find(request.file)
		if earlier != nil && earlier.State == planstore.Retired && isReused(earlier, text) {
			fresh.EarlierCoverage = stampOf(p, coverageFileOf(request.file))
		}
		record := request.recordFor(fresh, earlier, current.path == request.file)
		record.Named = union(record.Named, text.Files)
		request.endReplaced(ledger, current)
		ledger.AddNotice(request.notice)
		ledger.Put(record)
	})
	if err != nil {
		return report.ActivePlan{}, err
	}
	return describeActivated(e, request.file)
}

// recordFor keeps what still holds of the plan's earlier record, which may be nil.
func (request activation) recordFor(fresh planstore.Record, earlier *planstore.Record, isCurrent bool) planstore.Record {
	record := fresh
	mayContinue := earlier != nil && earlier.State != planstore.Retired && request.origin == planstore.Set
	if mayContinue {
		if isCurrent || earlier.State == planstore.Left {
			// Setting the same plan again must not move its base past the work done.
			record = *earlier
		} else {
			record.Named = earlier.Named
			record.Added = earlier.Added
			record.ReaderVersion = earlier.ReaderVersion
		}
	}
	if request.byPerson {
		record.Named = nil
		record.Added = nil
		record.DoneEarlier = nil
	}
	if record.Origin == planstore.Found && !isCurrent {
		record.Origin = planstore.Set
	}
	record.Added = union(record.Added, request.added)
	record.Unasked = request.unasked
	record.State = planstore.Active
	return record
}

func (request activation) endReplaced(ledger *planstore.Ledger, current *selection) {
	replaced := ledger.Find(current.path)
	if !current.record.WasSet() || current.path == request.file || replaced == nil {
		return
	}
	if request.byPerson {
		replaced.State = planstore.Retired
	} else {
		replaced.State = planstore.Left
	}
}

func describeActivated(e *event.Event, file string) (report.ActivePlan, error) {
	a, err := openPlan(e, file)
	if err != nil {
		return report.ActivePlan{}, err
	}
	checkedByHooks, selectErr := selectPlan(e, "")
	ledger, _ := planstore.Load(a.project)
	record := ledger.Find(file)
	retiredAtOnce := record != nil && record.State == planstore.Retired
	if retiredAtOnce && !a.project.IsReadOnly() {
		return report.ActivePlan{}, fmt.Errorf("this branch's work on %s has been merged already; set the plan on a new branch", file)
	}
	if selectErr == nil && checkedByHooks.path != file {
		a.warnings.add("while the workflow is active, its own plan %s is the one that hooks check", checkedByHooks.path)
	}

	result := report.ActivePlan{Plan: summary(a.path, a.files, a.text.Possible)}
	if a.namesNoFile() {
		result.Outcome = gate.Unknown
		result.Message = noFilesError(a).Error()
	} else {
		result.Message = gate.Printable(fmt.Sprintf("%s is the active plan. Files to change or defer: %d.", file, len(a.files)))
		warnOfFirstCheck(a)
	}
	result.Warnings = a.warnings
	return result, nil
}

// warnOfFirstCheck says now what would otherwise surprise at the first stop.
func warnOfFirstCheck(a *activePlan) {
	s, err := a.assess(Query{})
	if err != nil {
		a.warnings.add("the plan cannot be checked yet: %v", err)
		return
	}
	deferred := s.items.With(classify.Deferred).Paths()
	if len(deferred) > 0 {
		a.warnings.add("%s already defers %s; remove any row that was meant for an earlier plan",
			a.coverageFile(), listInSentence(deferred))
	}
}
