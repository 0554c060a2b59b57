package runners

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/filekind"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

// steps describes the contents in the form that is stored with a run.
func (c Contents) steps(p *project.Project) []Step {
	var steps []Step
	for _, program := range c.programs {
		switch program.kind {
		case RunnerStep:
			steps = append(steps, program.runnerStep(p))
		case ScriptStep:
			steps = append(steps, program.scriptStep(p))
		case OtherStep:
			steps = append(steps, Step{Program: program.taskName(), Kind: OtherStep})
		}
	}
	return steps
}

func (script program) scriptStep(p *project.Project) Step {
	// The operand of "sh test.sh" is the script, and not a place of tests.
	script.Operands = slices.DeleteFunc(slices.Clone(script.Operands), func(operand string) bool {
		return path.Base(operand) == script.taskName() && !filekind.IsTest(operand)
	})
	step := Step{Program: script.taskName(), Kind: ScriptStep, Scope: script.Scope(p), Text: digest(script.text)}
	step.Conditions = script.readConditions()
	return step
}

func (runner program) runnerStep(p *project.Project) Step {
	inv := runner.Invocation
	// A word that is known only when a script runs, as in "go test $(PACKAGES)", stands for all tests.
	runsAll := runner.isInScript && slices.ContainsFunc(inv.Operands, isUnknown)
	if runsAll {
		inv.Operands = slices.DeleteFunc(slices.Clone(inv.Operands), isUnknown)
	}
	step := Step{Program: cmp.Or(inv.runner.family, inv.Name), Scope: inv.ownScope(p), Conditions: inv.readConditions()}
	step.InScript = runner.isInScript && !runner.hasAddedWords
	if len(inv.Operands) == 0 && inv.runner.defaultTargets != nil {
		inv.Operands = inv.runner.defaultTargets(Folder(inv.Dir))
		step.Targets = inv.ownScope(p).Targets
	}
	if inv.runner.has(namesPackages) && !runsAll {
		step.Flat = inv.flatPlaces(p, step.Scope)
	}
	return step
}

// flatPlaces lists the places that are named without Go's "...".
func (inv Invocation) flatPlaces(p *project.Project, scope Scope) []string {
	if inv.Name != "go" && len(inv.Operands) == 0 {
		return nil // gotestsum runs ./... by itself
	}
	flat := slices.Clone(scope.Places())
	for _, operand := range inv.Operands {
		if strings.HasSuffix(operand, "...") {
			folder, _ := splitTarget(operand)
			flat = slices.DeleteFunc(flat, func(place string) bool { return slices.Contains(inv.placesOf(p, folder), place) })
		}
	}
	if len(flat) == 0 {
		return nil
	}
	return flat
}

// otherGoals lists what "make test-unit test-e2e" asks for besides its first goal.
func (inv Invocation) otherGoals() []string {
	if !inv.runner.has(takesGoals) {
		return nil
	}
	isPlain := func(goal string) bool {
		return goal == inv.Task || goal == "test" || goal == "clean" || strings.Contains(goal, "=")
	}
	return slices.DeleteFunc(shell.Operands(inv.Args, inv.runner.optionsWithValue().Words()...), isPlain)
}

func isUnknown(word string) bool { return strings.Contains(word, shell.Unknown) }
