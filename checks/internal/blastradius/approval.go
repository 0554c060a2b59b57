package blastradius

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/planstore"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/markdown"
	"github.com/gatehouse/gatehouse/checks/internal/plan"
	"github.com/gatehouse/gatehouse/checks/textfile"
)

// Approval makes the plan that the person approved in plan mode the active one.
var Approval = event.Recorder{
	Name:     Name,
	Concerns: func(e *event.Event) bool { return e.Kind == gate.PlanApproved },
	Record:   recordApproval,
}

func recordApproval(e *event.Event) (event.Note, error) {
	if e.Text != "" {
		return approve(e, e.Name, e.Text)
	}
	text, err := textfile.Read(e.Name, markdown.SizeLimit)
	if err != nil {
		return event.Note{}, fmt.Errorf("the approved plan cannot be read: %w", err)
	}
	return approve(e, e.Name, text)
}

// approve makes a plan from plan mode the active one. hostFile is where the host keeps it.
func approve(e *event.Event, hostFile, text string) (event.Note, error) {
	p := e.Project()
	if err := planstore.SetAsideIfDamaged(p); err != nil {
		return event.Note{}, err
	}
	config, err := p.Config()
	if err != nil {
		return event.Note{}, err
	}
	if config.KeepPlans {
		if err := withdrawUnfinishedCopy(e); err != nil {
			return event.Note{}, err
		}
	}
	name := strings.Trim(path.Base(plan.Normalize(gate.Printable(hostFile))), "./")
	file, err := copyIntoProject(e, cmp.Or(name, "plan"), text)
	if err != nil {
		return event.Note{}, err
	}
	// What the conversation read while it planned was background.
	knownPlans.Set(e.Memory(), nil)
	wasShown := endPreview(e, text)
	result, err := activate(e, activation{file: file, origin: planstore.Approved, byPerson: true})
	if err != nil {
		return event.Note{}, err
	}
	if result.Outcome == gate.Unknown {
		return event.Note{Unknown: true, Message: result.Message, Warnings: result.Warnings}, nil
	}

	a, err := openPlan(e, file)
	if err != nil {
		return event.Note{}, err
	}
	a.updateRecord(a.record, func(r *planstore.Record) { r.Conversation = e.Conversation })
	if err := saveBaseline(a); err != nil || len(a.files) == 0 {
		return event.Note{}, err
	}
	briefing := fmt.Sprintf("The approved plan is now checked. "+
		"Change each of these files, or defer it with record_deferral: %s. "+
		"If the plan means to change others, give them to set_plan as add, with plan %s.",
		listFiles(a.files), jsonString(file))
	notice := ""
	if !wasShown {
		notice = "The approved plan is active. Files to change or defer: " + listFiles(a.files) + "."
	}
	if config.KeepPlans {
		err = planstore.Publish(p, file)
		if err == nil {
			kept := " Commit the plan's copy, " + gate.Printable(planstore.PublishedPath(file)) + ", with the work."
			briefing += kept
			notice = strings.TrimSpace(notice + kept)
		}
	}
	return event.Note{Message: result.Message, Warnings: []string{briefing}, Notice: notice}, err
}

// withdrawUnfinishedCopy removes the kept copy of an unfinished plan that the person
// replaces. Otherwise the branch would still be held to it in CI.
func withdrawUnfinishedCopy(e *event.Event) error {
	a, err := openPlan(e, "")
	wasApproved := err == nil && a.record != nil && a.record.Origin == planstore.Approved
	if !wasApproved || exists(a.project, a.coverageFile()) {
		return nil
	}
	s, _ := a.assess(Query{})
	if len(s.owed()) == 0 {
		return nil
	}
	return planstore.Withdraw(a.project, a.path)
}

// saveBaseline notes the planned files that are changed already, so that earlier work covers nothing.
func saveBaseline(a *activePlan) error {
	if a.record == nil {
		return nil
	}
	s, err := a.assess(Query{})
	if err != nil || len(s.items) == 0 {
		return err
	}
	baseline, err := s.work.Baseline(s.items.Targets())
	if err != nil {
		return err
	}
	a.updateRecord(a.record, func(r *planstore.Record) { r.Baseline = baseline })
	return nil
}
