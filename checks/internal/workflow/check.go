// Package workflow serves both kinds of phased workflow: it moves them on, guards their
// state file and counts their test runs. Each kind's own rules are in isdlc and builtin.
package workflow

import (
	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/workflow/builtin"
	"github.com/gatehouse/gatehouse/checks/internal/workflow/isdlc"
	"github.com/gatehouse/gatehouse/checks/internal/workflow/phase"
	"github.com/gatehouse/gatehouse/checks/report"
)

// Name is the gate's name for requests that belong to no one hook.
const Name = phase.GateName

// Status says where the workflow is, with the changes of this event.
func Status(e *event.Event) report.Phase {
	v := phase.NewView(e, e.State())
	result := report.Phase{Workflow: v.Workflow.Type, Phase: v.Key(), Phases: []string{}, Unmet: []report.Requirement{}}
	if v.Workflow.Exists() {
		result.Phases, _ = isdlc.PhaseKeys(v)
	}
	return result
}

// Check lists every unmet requirement of the current phase, and changes nothing.
func Check(e *event.Event, planCoverage phase.PlanCoverage) (report.Phase, error) {
	v := phase.LoadView(e)
	result := Status(e)
	if v.Key() == "" {
		result.Message = "No workflow is active."
		return result, v.File.Err
	}
	findings, err := checkPhase(v, planCoverage)
	result.Warnings = findings.Warnings
	if len(findings.Unmet) == 0 {
		result.Message = phase.MetMessage(v.Key())
		return result, err
	}
	if err != nil {
		result.Warnings = append(result.Warnings, phase.SafeSprintf("not everything could be checked: %s", err.Error()))
	}
	result.Outcome = gate.Block
	result.Message = phase.BlockedMessage(v.Key(), findings.Unmet)
	result.Unmet = findings.Unmet
	return result, nil
}

func checkPhase(v *phase.View, planCoverage phase.PlanCoverage) (phase.Findings, error) {
	if v.Workflow.BuiltIn {
		return builtin.Check(v, planCoverage)
	}
	return isdlc.Check(v, planCoverage)
}
