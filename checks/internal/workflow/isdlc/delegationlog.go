package isdlc

import (
	"cmp"
	"fmt"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/state"
	"github.com/gatehouse/gatehouse/checks/internal/workflow/phase"
)

// DelegationLog (iSDLC's log-skill-usage) records each delegation in the state, as the evidence that a phase's agent was used.
var DelegationLog = event.Recorder{
	Name:     "log-skill-usage",
	Concerns: func(e *event.Event) bool { return e.Kind == gate.Delegated && e.Name != "" },
	Record:   logDelegation,
}

func logDelegation(e *event.Event) (event.Note, error) {
	v := withConfig(phase.LoadView(e))
	if !v.State.Exists() || !v.State.LogsDelegations() || v.Workflow.BuiltIn {
		return event.Note{}, v.File.Err
	}
	agents, manifestErr := v.agents()
	// Without iSDLC, nothing would ever read the log.
	if len(agents) == 0 && v.State.CreatedByGatehouse() {
		return event.Note{}, manifestErr
	}
	called, known := findAgent(agents, e.Name)
	entry := state.Delegation{
		Timestamp:      state.Now(),
		Agent:          called.name,
		AgentPhase:     cmp.Or(called.phase, "unknown"),
		CurrentPhase:   cmp.Or(v.Key(), v.State.TopLevelPhase()),
		Description:    fmt.Sprintf("%.500s", e.Description),
		Status:         "executed",
		Mode:           v.State.DelegationMode(),
		ExternalSkills: countExternalSkills(e.Project()),
	}
	switch {
	case !known:
		entry.Reason = "allowed"
	case called.worksInEveryPhase():
		entry.Reason = "authorized-orchestrator"
	case called.worksIn(entry.CurrentPhase):
		entry.Reason = "authorized-phase-match"
	default:
		entry.Reason = "cross-phase-usage"
		entry.Status = crossPhaseStatus(entry.Mode)
	}
	err := v.File.Change(func(d *state.Draft) {
		if d.Exists() {
			d.AddDelegation(entry)
		}
	})
	return event.Note{}, cmp.Or(err, manifestErr)
}

func crossPhaseStatus(mode string) string {
	switch mode {
	case "warn":
		return "warned"
	case "audit":
		return "audited"
	}
	return "observed"
}
