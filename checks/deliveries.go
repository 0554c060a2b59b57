package checks

import (
	"slices"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
)

// isSecondDelivery reports whether another hook has already answered this action.
// A host that loads two hosts' settings starts hookshim once for each.
func isSecondDelivery(e *event.Event) bool {
	if e.Delivery == "" || e.Mode != event.Hook {
		return false
	}
	// A project that does not use gatehouse gets no folder for this.
	isSetUp := project.IsDir(e.Project().Abs(project.Folder))
	return isSetUp && seenBefore(e, e.Delivery)
}

// unknownHostVerdict tells the person once in a conversation.
func unknownHostVerdict(e *event.Event) gate.Verdict {
	verdict := gate.Verdict{Outcome: gate.Unknown, Gate: "hookshim", Quiet: true, Warnings: []string{}}
	verdict.Message = "This agent's hook calls are in a form that gatehouse does not know, so nothing is checked in it. " +
		"Check its work with: gatehouse check"
	if !seenBefore(e, string(gate.FromUnknownHost)) {
		verdict.Notice = verdict.Message
	}
	return verdict
}

// seenBefore adds a key to the conversation's latest ones. If they cannot be saved, every key is new.
func seenBefore(e *event.Event, key string) bool {
	// This is more than the calls that a host makes at one time.
	const kept = 32
	var seen bool
	_ = project.Amend(e.Project(), project.Deliveries.Record(e.Conversation), func(keys *[]string) {
		seen = slices.Contains(*keys, key)
		if !seen {
			*keys = append((*keys)[max(0, len(*keys)-kept):], key)
		}
	})
	return seen
}
