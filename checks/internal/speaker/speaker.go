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
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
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

func load(e *event.Event) expected {
	// A damaged record is replaced by the next one that is saved.
	record, _ := project.Load[expected](e.Project(), project.Prompts.Record(e.Conversation))
	return record
}

func update(e *event.Event, change func(*expected)) error {
	return project.Amend(e.Project(), project.Prompts.Record(e.Conversation), change)
}

// IsPerson reports whether the person typed the event's prompt.
func IsPerson(e *event.Event) bool {
	record := load(e)
	key := digest(e.Text)
	_, wasScheduled := record.Scheduled[key]
	isScheduled := slices.ContainsFunc(e.Scheduled, func(prompt string) bool { return digest(prompt) == key })
	// The host joins the reasons of all hooks that blocked the stop.
	isStopReason := record.StopReason != "" && strings.Contains(e.Text, record.StopReason)
	return !wasScheduled && !isScheduled && !isStopReason
}

// Remember notes which prompts may follow an event that got this verdict.
func Remember(e *event.Event, verdict gate.Verdict) error {
	switch {
	case e.Kind == gate.Stop:
		return rememberStop(e, verdict)
	case e.Kind == gate.Prompted:
		return forgetPast(e)
	case len(e.Scheduled) > 0:
		return update(e, func(record *expected) { record.schedule(e.Scheduled) })
	}
	return nil
}

func rememberStop(e *event.Event, verdict gate.Verdict) error {
	reason := ""
	if e.EchoesStop && verdict.Outcome == gate.Block {
		reason = start(verdict.Message)
	}
	if reason == "" && len(e.Scheduled) == 0 && load(e).isEmpty() {
		return nil
	}
	return update(e, func(record *expected) {
		record.StopReason = reason
		for key := range record.Scheduled {
			record.Scheduled[key] = false
		}
		record.schedule(e.Scheduled)
	})
}

// forgetPast drops what can no longer arrive, now that the person has spoken.
func forgetPast(e *event.Event) error {
	if load(e).isEmpty() {
		return nil
	}
	return update(e, func(record *expected) {
		record.StopReason = ""
		maps.DeleteFunc(record.Scheduled, func(_ string, isListed bool) bool { return !isListed })
	})
}

func (record expected) isEmpty() bool { return len(record.Scheduled) == 0 && record.StopReason == "" }

func (record *expected) schedule(prompts []string) {
	if record.Scheduled == nil {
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
