package state

import (
	"cmp"

	"github.com/tidwall/gjson"
)

// Delegation is an entry in the log of work handed to other agents.
type Delegation struct {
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

// LogsDelegations reports whether the log is switched on, as it is by default.
func (s State) LogsDelegations() bool {
	return s.root.Get("skill_enforcement.enabled").Type != gjson.False
}

// DelegationMode says how a delegation outside its phase is logged: observe, warn or audit.
func (s State) DelegationMode() string {
	return cmp.Or(s.root.Get("skill_enforcement.mode").Str, "observe")
}

// DelegatedAgents lists the agents of a phase that have been given work.
func (s State) DelegatedAgents(key string) []string {
	var agents []string
	for _, entry := range s.root.Get("skill_usage_log").ForEach {
		if PhaseKey(entry.Get("agent_phase").String()) == key {
			agents = append(agents, entry.Get("agent").String())
		}
	}
	return agents
}

// AddDelegation adds an entry to the log.
func (d *Draft) AddDelegation(entry Delegation) { d.add("skill_usage_log", entry) }
