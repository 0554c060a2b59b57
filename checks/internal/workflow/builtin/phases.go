// Package builtin holds the rules of the workflow that gatehouse starts itself.
// Its phases are plan, implement and review, unless the project configures others.
package builtin

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/advice"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/state"
	"github.com/gatehouse/gatehouse/checks/internal/workflow/phase"
)

func defaultPhases() []project.Phase {
	testsAndPlannedFiles := []project.Requirement{project.RequireTests, project.RequireBlastRadius}
	return []project.Phase{
		{Name: "plan", Requires: []project.Requirement{project.RequirePlan}},
		{Name: "implement", Requires: testsAndPlannedFiles},
		{Name: "review", Requires: testsAndPlannedFiles},
	}
}

// Phases returns the project's phases, of which there is at least one.
func Phases(p *project.Project) ([]project.Phase, error) {
	config, err := p.Config()
	if err != nil {
		return nil, err
	}
	if len(config.Workflow.Phases) == 0 {
		return defaultPhases(), nil
	}
	seen := map[string]bool{}
	for _, configured := range config.Workflow.Phases {
		isOnlyNumber := strings.Trim(configured.Name, "0123456789 :-") == ""
		if isOnlyNumber || seen[configured.Name] {
			return nil, fmt.Errorf("%s: each of workflow.phases needs a name of its own that has a letter in it, unlike %q",
				project.ConfigFile, configured.Name)
		}
		seen[configured.Name] = true
	}
	return config.Workflow.Phases, nil
}

func currentPhase(v *phase.View) (project.Phase, error) {
	if v.Workflow.HasNewerFormat() {
		return project.Phase{}, errors.New("the workflow was started by a newer gatehouse; upgrade this one")
	}
	phases, err := Phases(v.Event.Project())
	if err != nil {
		return project.Phase{}, err
	}
	for _, candidate := range phases {
		if candidate.Name == v.Key() {
			return candidate, nil
		}
	}
	return project.Phase{}, fmt.Errorf("%s no longer has the phase %q; put it back, or run: %s",
		project.ConfigFile, v.Key(), advice.Command("workflow cancel"))
}

// RequiresApproval reports whether the user must approve the current phase.
func RequiresApproval(v *phase.View) bool {
	current, _ := currentPhase(v)
	return slices.Contains(current.Requires, project.RequireApproval)
}

// TestLimits puts no limit on the number of runs, because test-first work has many that fail.
func TestLimits(v *phase.View) (phase.TestLimits, error) {
	current, err := currentPhase(v)
	return phase.TestLimits{
		Required:             slices.Contains(current.Requires, project.RequireTests),
		MaxIdenticalFailures: phase.DefaultMaxIdenticalFailures,
	}, err
}

// AllowsMove reports whether a write leaves the workflow with the same phases,
// in the phase that its index names, and at most one phase further on.
func AllowsMove(before, after state.Workflow) bool {
	oldIndex, _ := before.PhaseIndex()
	newIndex, _ := after.PhaseIndex()
	keepsPhases := after.BuiltIn && slices.Equal(after.Phases(), before.Phases())
	indexMatches := slices.Index(after.Phases(), after.Phase) == newIndex
	return keepsPhases && indexMatches && newIndex <= oldIndex+1
}
