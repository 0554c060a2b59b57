package isdlc

import (
	"cmp"
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/shell"
	"github.com/gatehouse/gatehouse/checks/internal/workflow/phase"
)

const (
	defaultMaxRuns   = 10
	integrationPhase = "07-testing"
)

// TestLimits returns the current phase's limits. The user's choices win over the configuration.
func TestLimits(v *phase.View) (phase.TestLimits, error) {
	required, err := withConfig(v).requirements()
	chosenRuns, chosenFailures := v.State.ChosenTestLimits()
	return phase.TestLimits{
		Required:             required.Tests.Enabled,
		MaxRuns:              cmp.Or(chosenRuns, required.Tests.MaxIterations, defaultMaxRuns),
		MaxIdenticalFailures: cmp.Or(chosenFailures, required.Tests.CircuitBreaker, phase.DefaultMaxIdenticalFailures),
		MinCoverage:          minCoverage(v, required.Tests.Success.Coverage),
	}, err
}

func minCoverage(v *phase.View, thresholds percentByIntensity) float64 {
	if len(thresholds) == 0 {
		return 0
	}
	kind := "unit"
	if v.Key() == integrationPhase {
		kind = "integration"
	}
	if percent, ok := configuredCoverage(v.Event.Project(), kind); ok {
		return percent
	}
	return cmp.Or(thresholds[v.Workflow.Intensity()], thresholds[standard])
}

// CountsAsTests reports whether the current phase takes a command, such as a build or a lint, for a test run.
func CountsAsTests(v *phase.View, command shell.Command) bool {
	required, _ := withConfig(v).requirements()
	counted := append([]string{"npm run e2e"}, required.Tests.Commands...)
	return slices.ContainsFunc(counted, command.StartsWith)
}
