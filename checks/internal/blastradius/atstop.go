package blastradius

import (
	"fmt"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/classify"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/report"
)

// StopSummary is how the plan stands at a stop that it did not block.
type StopSummary struct {
	Covered []report.Entry
	// Owed names the owed files in a sentence. It is empty if there are none, or the conversation has not taken up the plan.
	Owed string
	// Told is set if [Stop] has just told the person of them.
	Told bool
}

// stopCheck is what [Stop] found, so that the receipt need not find it again.
type stopCheck struct {
	plan  *activePlan
	items classify.Items
	told  bool
}

func lastStopCheck(e *event.Event) *stopCheck {
	return event.Shared(e, func() *stopCheck { return &stopCheck{} })
}

// PlanAtStop is the zero value if there is no plan, or it cannot be checked.
func PlanAtStop(e *event.Event) StopSummary {
	t, _ := loadTurn(e.Project(), e.Conversation)
	checked := lastStopCheck(e)
	if checked.plan == nil {
		a, err := openPlan(e, "")
		if err != nil || !a.found() || !t.tookUp(a, e.Conversation) {
			return StopSummary{}
		}
		s, _ := a.assess(Query{})
		checked = &stopCheck{plan: a, items: s.items}
	}
	a := checked.plan
	summary := StopSummary{Covered: checked.items.With(classify.Covered).Entries(), Told: checked.told}
	if t.coveredAny(a.project, checked.items) && t.TookUp != a.path {
		_ = noteTakenUp(e, a.path)
		t.TookUp = a.path
	}
	config, _ := e.Project().Config()
	owed := checked.items.With(classify.Unaddressed).Paths()
	if len(owed) > 0 && t.tookUp(a, e.Conversation) && config.Stop != project.StopOff {
		summary.Owed = fmt.Sprintf("The plan %s still has files to change or defer: %s.", gate.Printable(a.path), listInSentence(owed))
	}
	return summary
}

// tookUp reports whether the conversation approved the plan, set it, or has worked on it.
func (t *turn) tookUp(a *activePlan, conversation string) bool {
	return t.TookUp == a.path || (a.record != nil && conversation != "" && a.record.Conversation == conversation)
}

func noteTakenUp(e *event.Event, plan string) error {
	return updateTurn(e, func(t *turn) { t.TookUp = plan })
}
