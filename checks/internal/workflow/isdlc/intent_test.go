package isdlc

import (
	"testing"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
)

func TestIntent(t *testing.T) {
	for _, c := range []struct {
		action           gate.Action
		advances, claims bool
	}{
		{gate.Action{Kind: gate.Delegate, Name: "kit:Orchestrator", Text: "NEXT\n  phase"}, true, false},
		{gate.Action{Kind: gate.Delegate, Name: "orchestrator", Text: "gates, gate_x, égate"}, false, false},
		{gate.Action{Kind: gate.Delegate, Name: "orchestrator", Text: "investigate the gate"}, true, false},
		{gate.Action{Kind: gate.Delegate, Text: "Phase 6 complete"}, false, true},
		{gate.Action{Kind: gate.Delegate, Text: "phase 123 complete"}, false, false},
		{gate.Action{Kind: gate.UseSkill, Name: "/isdlc", Text: "--quiet advance"}, true, false},
		{gate.Action{Kind: gate.UseSkill, Name: "/isdlc", Text: `--quiet "add" a gate`}, false, false},
	} {
		e := &event.Event{Action: c.action}
		if asksToAdvance(e) != c.advances || claimsCompletion(e) != c.claims {
			t.Errorf("%q: want advances %v, claims %v", c.action.Text, c.advances, c.claims)
		}
	}
}
