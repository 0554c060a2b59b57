package blastradius

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/planstore"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/plan"
)

// Approval is the recorder of plan mode.
var Approval = event.Recorder{
	Name:     Name,
	Doc:      "Makes the plan that the person approved in plan mode the active one.",
	Concerns: func(e *event.Event) bool { return e.Kind == gate.PlanApproved },
	Record:   approve,
}

func approve(e *event.Event) (event.Note, error) {
	if err := planstore.SetAsideIfDamaged(e.Project()); err != nil {
		return event.Note{}, err
	}
	name := strings.Trim(path.Base(plan.Normalize(gate.Printable(e.Name))), "./")
	file, err := copyIntoProject(e, cmp.Or(name, "plan"), e.Text)
	if err != nil {
		return event.Note{}, err
	}
	if err := notePresence(e); err != nil {
		return event.Note{}, err
	}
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
	var names []string
	for _, entry := range a.files {
		names = append(names, entry.Path)
	}
	briefing := fmt.Sprintf("The approved plan is now checked. Change each of these files, or defer it with record_deferral: %s. "+
		"If the plan means to change others, give them to set_plan as add, with plan %s.", listInSentence(names), jsonString(file))
	return event.Note{Message: result.Message, Warnings: []string{briefing}}, nil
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
