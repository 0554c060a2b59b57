package speaker

import (
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/scratch"
)

func TestWhoseAPromptIs(t *testing.T) {
	long := strings.Repeat("go on ", comparedLength)
	schedule := gate.Action{Kind: gate.Schedule, Scheduled: []string{"go on", long}}
	stopListing := gate.Action{Kind: gate.Stop, Scheduled: []string{"go on"}}
	stop := gate.Action{Kind: gate.Stop}
	prompt := gate.Action{Kind: gate.Prompted}
	blockedStop := gate.Action{Kind: gate.Stop, EchoesStop: true, Text: "Files are left."}
	s := scratch.New(t)
	for _, c := range []struct {
		name string
		// Each of these is blocked if it has a text, which is the reason.
		before   []gate.Action
		prompt   string
		isPerson bool
	}{
		{"a first prompt", nil, "go on", true},
		{"scheduled", []gate.Action{schedule}, " go on\n", false},
		{"longer than the scheduled one", []gate.Action{schedule}, "go on now", true},
		{"cut by the host", []gate.Action{schedule}, long[:comparedLength] + "…", false},
		{"no longer listed, but perhaps queued", []gate.Action{schedule, stop}, "go on", false},
		{"no longer listed, and the person has spoken", []gate.Action{schedule, stop, prompt}, "go on", true},
		{"still listed", []gate.Action{stopListing, prompt}, "go on", false},
		{"an echoed reason among others", []gate.Action{blockedStop}, "Lint fails.\nFiles are left.", false},
		{"another prompt after a block", []gate.Action{blockedStop}, "go on", true},
		{"a host that echoes nothing", []gate.Action{{Kind: gate.Stop, Text: "Files are left."}}, "Files are left.", true},
		{"the reason after a later stop", []gate.Action{blockedStop, stop}, "Files are left.", true},
		{"the reason after the person has spoken", []gate.Action{blockedStop, prompt}, "Files are left.", true},
		{"the message of a stop that passed", []gate.Action{{Kind: gate.Stop, EchoesStop: true}}, "All is well.", true},
	} {
		for _, action := range c.before {
			verdict := gate.Verdict{Outcome: gate.Pass, Message: "All is well."}
			if action.Text != "" {
				verdict = gate.Verdict{Outcome: gate.Block, Message: action.Text}
			}
			action.Conversation = c.name
			s.Event(event.Hook, action, func(e *event.Event) { Remember(e, verdict) })
		}
		s.Event(event.Hook, gate.Action{Kind: gate.Prompted, Conversation: c.name, Text: c.prompt}, func(e *event.Event) {
			if got := IsPerson(e); got != c.isPerson {
				t.Errorf("%s: got %v", c.name, got)
			}
		})
	}
}

func TestAPromptThatTheHostListsIsNotThePersons(t *testing.T) {
	scratch.New(t).Event(event.Hook, gate.Action{Kind: gate.Prompted, Text: "go on", Scheduled: []string{"go on"}}, func(e *event.Event) {
		if IsPerson(e) {
			t.Error("it was taken for the person's")
		}
	})
}
