package blastradius

import (
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/planstore"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/state"
	"github.com/gatehouse/gatehouse/checks/internal/work"
)

// selection says which plan applies.
type selection struct {
	project *project.Project
	// path is empty if no plan applies.
	path string
	// record is nil for a plan that is only being looked at.
	record *planstore.Record
	// onOtherBranch is the newest plan that would apply on another branch, if there is one.
	onOtherBranch *planstore.Record
	warnings      warnings
}

func (s *selection) found() bool { return s.path != "" }

// selectPlan picks the plan that is named, else the workflow's, else the one that was set, else Spec Kit's.
// On the way it brings the ledger up to date: it retires merged plans, and starts the record of one that it finds.
func selectPlan(e *event.Event, named string) (*selection, error) {
	s := &selection{project: e.Project(), path: named}
	ledger, err := planstore.Load(s.project)
	if named != "" {
		// A named plan can be checked without a record, so a damaged ledger does not matter.
		record := ledger.Find(named)
		if !record.IsActive() {
			return s, nil
		}
		return s, s.tryRecord(record)
	}
	if err != nil {
		return s, err
	}

	s.tryWorkflowPlan(e, &ledger)
	for i := len(ledger.Records) - 1; i >= 0 && !s.found(); i-- {
		record := &ledger.Records[i]
		if !record.IsActive() || !record.WasSet() {
			continue
		}
		if err := s.tryRecord(record); err != nil {
			return s, err
		}
	}
	if s.found() {
		return s, nil
	}
	return s, s.trySpecKitPlan(&ledger)
}

func (s *selection) tryWorkflowPlan(e *event.Event, ledger *planstore.Ledger) {
	workflow, err := e.Workflow()
	if err != nil {
		s.warnings.add("the workflow's plan was ignored: %v", err)
	}
	file := workflow.ImpactAnalysis()
	if file == "" {
		return
	}
	record := ledger.Find(file)
	if record.IsActive() {
		s.use(record)
		return
	}
	if !exists(s.project, file) {
		return
	}
	s.path = file
	// Before implementation the analysis is still being written, and may shrink.
	if workflow.Phase == state.ImplementationPhase {
		s.startRecord()
	}
}

// tryRecord selects a plan that was set, if it applies on this branch and its work has not been merged.
func (s *selection) tryRecord(record *planstore.Record) error {
	applies, err := appliesHere(s.project, record)
	if err != nil {
		s.path = record.Plan
		return err
	}
	ended, err := s.trackProgress(record, applies)
	if ended || err != nil {
		return err
	}
	if applies {
		s.use(record)
	} else if s.onOtherBranch == nil {
		s.onOtherBranch = record
	}
	return nil
}

func appliesHere(p *project.Project, record *planstore.Record) (bool, error) {
	checkout, err := planstore.OpenCheckout(p)
	if err != nil {
		// Outside git there are no branches, so every plan applies.
		return true, work.IgnoreNoRepository(err)
	}
	return checkout.Applies(record)
}

// trackProgress saves where a plan's work has been committed, and reports whether the plan has ended.
func (s *selection) trackProgress(record *planstore.Record, appliesHere bool) (bool, error) {
	checkout, err := planstore.OpenCheckout(s.project)
	if err != nil {
		return false, work.IgnoreNoRepository(err)
	}
	files := s.project.ToTop(record.KnownFiles()...)
	progress, err := checkout.ProgressOf(record, files, appliesHere)
	s.updateRecord(record, progress.Apply)
	if progress.Ended {
		noteRetirement(s.project, record)
	}
	return progress.Ended, err
}

func (s *selection) use(record *planstore.Record) {
	s.path = record.Plan
	s.record = record
}

// startRecord starts the record of a plan that was found rather than set.
func (s *selection) startRecord() {
	record, err := planstore.NewRecord(s.project, s.path, planstore.Found)
	if err == nil {
		s.record = &record
		err = planstore.Update(s.project, func(ledger *planstore.Ledger) {
			// Another process may have been first.
			if !ledger.Find(record.Plan).IsActive() {
				ledger.Put(record)
			}
		})
	}
	if err != nil {
		s.warnings.add("the plan's files could not be remembered: %v", err)
	}
}

// updateRecord does nothing for a nil record. A failure is only a warning, since the check can go on without it.
func (s *selection) updateRecord(record *planstore.Record, change func(*planstore.Record)) {
	if record == nil {
		return
	}
	if err := planstore.UpdateRecord(s.project, record, change); err != nil {
		s.warnings.add("the plan's record could not be saved: %v", err)
	}
}
