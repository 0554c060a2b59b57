package workflow

import (
	"cmp"
	"fmt"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/state"
)

// DelegationLog records each delegation, as the evidence that a phase's agent was used.
var DelegationLog = event.Recorder{
	Name:     "log-skill-usage",
	Concerns: func(e *event.Event) bool { return e.Kind == gate.Delegated && e.Name != "" },
	Record:   logDelegation,
}

type usage struct {
	Timestamp      string `json:"timestamp"`
	Agent          string `json:"agent"`
	AgentPhase     string `json:"agent_phase"`
	CurrentPhase   string `json:"current_phase"`
	Description    string `json:"description"`
	Status         string `json:"status"`
	Reason         string `json:"reason"`
	Mode           string `json:"enforcement_mode"`
	ExternalSkills int    `json:"external_skills_registered"`
}

func logDelegation(e *event.Event) (event.Note, error) {
	v := look(e)
	if !v.Exists() || !v.Enforces("skill_enforcement") || v.active.Own {
		return event.Note{}, v.file.Err
	}
	owners, err := v.owners()
	// Without iSDLC, nothing would ever read the log.
	if len(owners) == 0 && v.Get(creatorKey).Str == state.Owner {
		return event.Note{}, err
	}
	agent, known := find(owners, e.Name)
	external, _ := externalSkills.load(e.Project())
	entry := usage{
		Timestamp: state.Now(), Agent: agent.agent, AgentPhase: cmp.Or(agent.phase, "unknown"),
		CurrentPhase: cmp.Or(v.active.Phase, v.Get("current_phase").Str), Description: fmt.Sprintf("%.500s", e.Description), Status: "executed",
		Mode: cmp.Or(v.Get("skill_enforcement.mode").Str, "observe"), ExternalSkills: len(external.Get("skills.@values").Array()),
	}
	switch {
	case !known:
		entry.Reason = "allowed"
	case agent.servesEveryPhase():
		entry.Reason = "authorized-orchestrator"
	case agent.worksIn(entry.CurrentPhase):
		entry.Reason = "authorized-phase-match"
	default:
		entry.Status, entry.Reason = cmp.Or(map[string]string{"warn": "warned", "audit": "audited"}[entry.Mode], "observed"), "cross-phase-usage"
	}
	return event.Note{}, cmp.Or(v.file.Change(func(d *state.Draft) {
		if d.Exists() {
			d.Append("skill_usage_log", entry)
		}
	}), err)
}
