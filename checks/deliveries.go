package checks

import (
	"github.com/gatehouse/gatehouse/checks/advice"
	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/conversation"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
)

// delivery is an action that a hook has answered.
type delivery struct {
	Action   string `json:"action"`
	Launcher string `json:"launcher,omitempty"`
}

const deliveries conversation.Part[[]delivery] = "deliveries"

// isSecondDelivery reports whether another hook has already answered this action.
// A host that loads the settings of two scopes, or of two hosts, starts hookshim once for each.
func isSecondDelivery(e *event.Event) bool {
	if e.Delivery == "" || e.Mode != event.Hook {
		return false
	}
	// A project that does not use gatehouse gets no folder for this.
	isSetUp := project.IsDir(e.Project().Abs(project.Folder))
	if !isSetUp {
		return false
	}
	isSecond := false
	// If the deliveries cannot be saved, each is new.
	_ = e.Memory().Decide(func() {
		for _, first := range deliveries.In(e.Memory()) {
			if first.Action == e.Delivery {
				// One launcher is started once for an action, so what it brings again has happened again.
				isSecond = e.Launcher == "" || e.Launcher != first.Launcher
				return
			}
		}
		deliveries.Change(e.Memory(), func(all *[]delivery) { *all = appendCall(*all, delivery{e.Delivery, e.Launcher}) })
	})
	return isSecond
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
