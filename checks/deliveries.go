package checks

import (
	"slices"

	"github.com/gatehouse/gatehouse/checks/advice"
	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/conversation"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
)

const deliveries conversation.Part[[]string] = "deliveries"

// isSecondDelivery reports whether another hook has already answered this action.
// A host that loads two hosts' settings starts hookshim once for each.
func isSecondDelivery(e *event.Event) bool {
	if e.Delivery == "" || e.Mode != event.Hook {
		return false
	}
	// A project that does not use gatehouse gets no folder for this.
	isSetUp := project.IsDir(e.Project().Abs(project.Folder))
	if !isSetUp {
		return false
	}
	wasSeen := false
	// If the deliveries cannot be saved, each is new.
	_ = e.Memory().Decide(func() {
		wasSeen = slices.Contains(deliveries.In(e.Memory()), e.Delivery)
		if !wasSeen {
			deliveries.Change(e.Memory(), func(keys *[]string) { *keys = appendCall(*keys, e.Delivery) })
		}
	})
	return wasSeen
}

// unknownHostVerdict tells the person once in a conversation.
func unknownHostVerdict(e *event.Event) gate.Verdict {
	verdict := gate.Verdict{Outcome: gate.Unknown, Gate: "hookshim", Quiet: true, Warnings: []string{}}
	verdict.Message = "This agent's hook calls are in a form that gatehouse does not know, so nothing is checked in it. " +
		"Check its work with: " + advice.Command("check")
	if e.Memory().Once("host", "unknown") {
		verdict.Notice = verdict.Message
	}
	// If this fails, the person is only told again.
	_ = e.SaveMemory()
	return verdict
}
