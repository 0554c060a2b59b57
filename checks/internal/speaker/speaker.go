// Package speaker tells the person's prompts from those that only look the same: a prompt that
// the agent scheduled, and the reason for a blocked stop that the host sends back.
package speaker

import (
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/conversation"
	"github.com/gatehouse/gatehouse/checks/internal/event"
)

// comparedLength is how much of a text identifies it. Hosts cut a long prompt where they list it.
const comparedLength = 200

// expected holds the prompts that a conversation may get from its host.
type expected struct {
	// Scheduled has the digest of each scheduled prompt. It is false once the host no longer
	// lists the prompt, which may then still be in the host's queue.
	Scheduled map[string]bool `json:"scheduled,omitempty"`
	// StopReason is the start of the reason for the last stop, if that was blocked.
	StopReason string `json:"stop_reason,omitempty"`
}

const expectedPrompts conversation.Part[expected] = "prompts"

// IsPerson reports whether the person typed the event's prompt.
func IsPerson(e *event.Event) bool {
	record := expectedPrompts.In(e.Memory())
	key := digest(e.Text)
	_, wasScheduled := record.Scheduled[key]
	isScheduled := slices.ContainsFunc(e.Scheduled, func(prompt string) bool { return digest(prompt) == key })
	// The host joins the reasons of all hooks that blocked the stop.
	isStopReason := record.StopReason != "" && strings.Contains(e.Text, record.StopReason)
	return !wasScheduled && !isScheduled && !isStopReason
}

// Remember notes which prompts may follow an event that got this verdict.
func Remember(e *event.Event, verdict gate.Verdict) {
	switch {
	case e.Kind == gate.Stop:
		rememberStop(e, verdict)
	case e.Kind == gate.Prompted:
		expectedPrompts.Change(e.Memory(), (*expected).forgetPast)
	case len(e.Scheduled) > 0:
		expectedPrompts.Change(e.Memory(), func(record *expected) { record.schedule(e.Scheduled) })
	}
}

func rememberStop(e *event.Event, verdict gate.Verdict) {
	reason := ""
	if e.EchoesStop && verdict.Outcome == gate.Block {
		reason = start(verdict.Message)
	}
	expectedPrompts.Change(e.Memory(), func(record *expected) {
		record.StopReason = reason
		for key := range record.Scheduled {
			record.Scheduled[key] = false
		}
		record.schedule(e.Scheduled)
	})
}

// forgetPast drops what can no longer arrive, now that the person has spoken.
func (record *expected) forgetPast() {
	record.StopReason = ""
	maps.DeleteFunc(record.Scheduled, func(_ string, isListed bool) bool { return !isListed })
}

func (record *expected) schedule(prompts []string) {
	if record.Scheduled == nil && len(prompts) > 0 {
		record.Scheduled = map[string]bool{}
	}
	for _, prompt := range prompts {
		record.Scheduled[digest(prompt)] = true
	}
}

func digest(prompt string) string {
	sum := sha256.Sum256([]byte(start(prompt)))
	return hex.EncodeToString(sum[:12])
}

func start(text string) string {
	text = strings.TrimSpace(text)
	text = text[:min(len(text), comparedLength)]
	return strings.TrimSpace(strings.ToValidUTF8(text, ""))
}
