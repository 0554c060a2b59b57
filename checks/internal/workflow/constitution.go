package workflow

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/state"
)

const constitution = "constitution-validator"

// Constitution blocks a claim that the phase is complete before its constitutional validation is.
var Constitution = inISDLC(constitution, claimsCompletion, unlessDelegation(demandValidation))

func claimsCompletion(e *event.Event) bool {
	if e.Kind != gate.Delegate {
		return false
	}
	claims := []string{
		"phase complete", "phase done", "phase finished", "ready for gate", "gate validation", "submit for review", "finalize artifacts",
		"declare complete", "mark as complete", "implementation complete", "testing complete", "requirements complete",
	}
	for _, after := range strings.Split(string(textOf(e)), "phase ")[1:] {
		if number, _, _ := strings.Cut(after, " "); number != "" && len(number) <= 2 && strings.Trim(number, "0123456789") == "" {
			claims = append(claims, "phase "+number+" complete")
		}
	}
	slices.Sort(claims)
	return taskSays(e, slices.Compact(claims)...)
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

func demandValidation(v *view) (gate.Verdict, error) {
	const defaultMaxIterations = 5
	r, err := v.requirements()
	unmet := v.unmetConstitution(r)
	if len(unmet) == 0 || !v.enforced() {
		return gate.Verdict{}, err
	}
	message := say("PHASE COMPLETION BLOCKED: phase %s has not been validated against the constitution.\n", v.active.Phase) + listed(unmet)
	return v.escalate("constitution_blocked", constitution, message, func(d *state.Draft) {
		if !d.Get(v.phase + state.Constitution).IsObject() {
			d.Set(v.phase+state.Constitution, pendingValidation{
				Status: "pending", MaxIterations: cmp.Or(r.Constitution.MaxIterations, defaultMaxIterations),
				Required: append([]string{}, r.Constitution.Articles...), Checked: []string{}, StartedAt: state.Now(),
			})
		}
	}), nil
}
