package blastradius

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/plan"
)

// Approval makes the plan that the person approved in plan mode the active one.
var Approval = event.Recorder{
	Name:     Name,
	Concerns: func(e *event.Event) bool { return e.Kind == gate.PlanApproved },
	Record:   approve,
}

func approve(e *event.Event) (event.Note, error) {
	if err := forgetIfDamaged(e.Project()); err != nil {
		return event.Note{}, err
	}
	name := strings.Trim(path.Base(plan.Normalize(gate.Printable(e.Name))), "./")
	file, err := keepInPlaceOfActive(e, cmp.Or(name, "plan"), e.Text)
	if err == nil {
		err = updateTurn(e, func(*turn) {})
	}
	if err != nil {
		return event.Note{}, err
	}
	result, err := activate(e, file, wasApproved, func(_, _ *record, _ *ledger) {})
	if err != nil || result.Outcome == gate.Unknown {
		return event.Note{Message: result.Message, Unknown: true, Warnings: result.Warnings}, err
	}
	a, err := openPlan(e, file)
	if err == nil && a.record != nil {
		a.amend(a.record, func(r *record) { r.Conversation = e.Conversation })
		err = a.takeBaseline()
	}
	if err != nil || len(a.files) == 0 {
		return event.Note{}, err
	}
	var names []string
	for _, entry := range a.files {
		names = append(names, entry.Path)
	}
	briefing := fmt.Sprintf("The approved plan is now checked. Change each of these files, or defer it with record_deferral: %s. "+
		"If the plan means to change others, give them to set_plan as add, with plan %s.", inWords(names), jsonString(file))
	return event.Note{Message: result.Message, Warnings: []string{briefing}}, nil
}

// takeBaseline notes the planned files that are changed already, so that earlier work covers nothing.
func (a *active) takeBaseline() error {
	items, s, err := a.classify(Query{})
	if err != nil || len(items) == 0 || a.record == nil {
		return err
	}
	statuses, err := s.compare(targets(items))
	if err != nil {
		return err
	}
	baseline := map[string]string{}
	for file, status := range statuses {
		if status.Changed {
			if baseline[file], err = s.Digest(file); err != nil {
				return err
			}
		}
	}
	a.amend(a.record, func(r *record) { r.Baseline = baseline })
	return nil
}
