package state

import (
	"slices"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/checks/report"
)

// The places of a phase's three records, below phases.KEY. They are exported for messages.
const (
	TestsPath        = "iteration_requirements.test_iteration"
	ElicitationPath  = "iteration_requirements.interactive_elicitation"
	ConstitutionPath = "constitutional_validation"
)

// Phase is what the state records about one phase.
type Phase struct {
	Key    string
	object gjson.Result
}

// Phase returns a phase's record, which is empty if the state has none.
func (s State) Phase(key string) Phase { return Phase{key, s.root.Get(s.phasePath(key))} }

// Phases returns every phase's record, in the file's order.
func (s State) Phases() []Phase {
	var phases []Phase
	for key, object := range s.root.Get("phases").ForEach {
		phases = append(phases, Phase{key.Str, object})
	}
	return phases
}

// Status is pending, in_progress or completed, if it is recorded.
func (p Phase) Status() string { return p.object.Get("status").Str }

// Approved reports whether the user has approved the phase's work.
func (p Phase) Approved() bool { return p.object.Get("approved").Bool() }

// Tests returns the record of the phase's test runs.
func (p Phase) Tests() Tests { return Tests{Progress{p.object.Get(TestsPath), "current_iteration"}} }

// Constitution returns the record of the phase's constitutional validation.
func (p Phase) Constitution() Progress {
	return Progress{p.object.Get(ConstitutionPath), "iterations_used"}
}

// Elicitation returns the record of the phase's menus with the user.
func (p Phase) Elicitation() Elicitation {
	return Elicitation{Progress{p.object.Get(ElicitationPath), "menu_interactions"}}
}

// Progress is the record of a requirement that is met in rounds, such as test runs.
type Progress struct {
	object gjson.Result
	// RoundsKey is the key under which the rounds are counted.
	RoundsKey string
}

// Started reports whether there is a record.
func (p Progress) Started() bool { return p.object.IsObject() }

// Completed reports whether no more rounds are due.
func (p Progress) Completed() bool { return p.object.Get("completed").Bool() }

// CompletedWithoutRounds reports whether the record claims work that was never done.
func (p Progress) CompletedWithoutRounds() bool {
	return p.object.Get("completed").Type == gjson.True && p.object.Get(p.RoundsKey).Float() < 1
}

// Status is the record's own word for where it stands.
func (p Progress) Status() string { return p.object.Get("status").String() }

// Escalated reports whether the requirement was handed to the user to decide.
func (p Progress) Escalated() bool { return p.Status() == "escalated" }

// EscalationReason says why the requirement was escalated.
func (p Progress) EscalationReason() string { return p.object.Get("escalation_reason").String() }

// EscalationApproved reports whether the user has accepted the requirement as it is.
func (p Progress) EscalationApproved() bool { return p.object.Get("escalation_approved").Bool() }

// IsOpen reports whether the agent still has to work on the requirement.
func (p Progress) IsOpen() bool { return !p.Completed() && !p.Escalated() }

// Elicitation is the record of a phase's menus with the user.
type Elicitation struct{ Progress }

// FinalSelection is the user's last choice.
func (e Elicitation) FinalSelection() string { return e.object.Get("final_selection").String() }

// AddsApproval reports whether s has an approval in a phase that an earlier state lacks.
func (s State) AddsApproval(earlier State, key string) bool {
	record := earlier.phasePath(key) + "."
	approvals := []string{TestsPath + ".escalation_approved", ConstitutionPath + ".escalation_approved", "approved"}
	return slices.ContainsFunc(approvals, func(approval string) bool {
		return s.root.Get(record+approval).Bool() && !earlier.root.Get(record+approval).Bool()
	})
}

// ApprovePhase records that the user accepts a phase's work.
func (d *Draft) ApprovePhase(key string) { d.set(d.phasePath(key)+".approved", true) }

// ApproveTests records that the user accepts a phase's escalated tests.
func (d *Draft) ApproveTests(key string) {
	d.set(d.testsPath(key)+".escalation_approved", true)
	// Another program may have escalated the record and left it open.
	d.set(d.testsPath(key)+".completed", true)
}

// ApproveConstitution records that the user accepts a phase's escalated constitutional validation.
func (d *Draft) ApproveConstitution(key string) {
	d.set(d.phasePath(key)+"."+ConstitutionPath+".escalation_approved", true)
}

type pendingValidation struct {
	Completed     bool     `json:"completed"`
	Status        string   `json:"status"`
	Iterations    int      `json:"iterations_used"`
	MaxIterations int64    `json:"max_iterations"`
	Required      []string `json:"articles_required"`
	Checked       []string `json:"articles_checked"`
	StartedAt     string   `json:"started_at"`
}

// StartConstitution makes the record of a phase's constitutional validation, unless it has one.
func (d *Draft) StartConstitution(key string, articles []string, maxIterations int64) {
	if d.Phase(key).Constitution().Started() {
		return
	}
	d.set(d.phasePath(key)+"."+ConstitutionPath, pendingValidation{
		Status:        Pending,
		MaxIterations: maxIterations,
		Required:      append([]string{}, articles...),
		Checked:       []string{},
		StartedAt:     d.now,
	})
}

type gateValidation struct {
	Status   string               `json:"status"`
	At       string               `json:"blocked_at"`
	Blocking []string             `json:"blocking_requirements"`
	Details  []report.Requirement `json:"details"`
}

// RecordBlockedGate notes what kept a phase from ending.
func (d *Draft) RecordBlockedGate(key string, unmet []report.Requirement) {
	validation := gateValidation{Status: "blocked", At: d.now, Details: unmet}
	for _, requirement := range unmet {
		validation.Blocking = append(validation.Blocking, requirement.Name)
	}
	d.set(d.phasePath(key)+".gate_validation", validation)
}
