package isdlc

import (
	"cmp"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/state"
	"github.com/gatehouse/gatehouse/checks/internal/workflow/phase"
)

const (
	constitutionName      = "constitution-validator"
	defaultMaxValidations = 5
)

// Constitution (iSDLC's constitution-validator) blocks a claim that the phase is complete until it has been validated
// against the constitution.
var Constitution = event.Gate{
	Name:     constitutionName,
	Concerns: claimsCompletion,
	Check:    inPhase(unlessDelegation(blockUnvalidatedPhase)),
}

func blockUnvalidatedPhase(v *view) (gate.Verdict, error) {
	required, err := v.requirements()
	unmet := checkConstitution(required, v.Record())
	if len(unmet) == 0 || !v.State.EnforcesIterations() {
		return gate.Verdict{}, err
	}
	heading := phase.SafeSprintf(
		"PHASE COMPLETION BLOCKED: phase %s has not been validated against the constitution.\n", v.Key())
	startValidation := func(d *state.Draft) {
		maxIterations := cmp.Or(required.Constitution.MaxIterations, defaultMaxValidations)
		d.StartConstitution(v.Key(), required.Constitution.Articles, maxIterations)
	}
	message := heading + phase.FormatUnmet(unmet)
	return v.blockAndEscalate("constitution_blocked", constitutionName, message, startValidation), nil
}
