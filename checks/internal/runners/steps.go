package runners

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/filekind"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

// mostTasks bounds the reading of tasks, which may call each other without end.
const mostTasks = 20

// stepReader follows a command through the project's scripts and goals, down to the programs that they start.
type stepReader struct {
	project   *project.Project
	tasksLeft int
}

func stepsOf(p *project.Project, inv Invocation) []Step {
	reader := stepReader{project: p, tasksLeft: mostTasks}
	return reader.of(inv)
}

func (r *stepReader) of(inv Invocation) []Step {
	if inv.isRunner() {
		return []Step{r.ofRunner(inv)}
	}
	text, dir := inv.Script()
	var steps []Step
	if r.tasksLeft > 0 && !inv.runsManyPackages() {
		r.tasksLeft--
		steps = r.ofScript(text, dir, inv)
	}
	if slices.ContainsFunc(steps, Step.RunsTests) {
		return steps
	}
	// The operand of "sh test.sh" is the script, and not a place of tests.
	inv.Operands = slices.DeleteFunc(slices.Clone(inv.Operands), func(operand string) bool {
		return path.Base(operand) == inv.taskName() && !filekind.IsTest(operand)
	})
	script := Step{Program: inv.taskName(), Kind: ScriptStep, Scope: inv.Scope(r.project), Text: digest(text)}
	script.Conditions = inv.readConditions()
	script.Options = append(script.Options, inv.otherGoals()...)
	return append(steps, script)
}

// ofScript reads the shell text of a task. The arguments of the task go to its last command, and its variables to all.
func (r *stepReader) ofScript(text, dir string, task Invocation) []Step {
	commands, _ := shell.Parse(text, dir)
	var steps []Step
	for i, command := range commands {
		var added []string
		if i == len(commands)-1 || strings.Contains(text, "$@") {
			added = task.addedArguments()
		}
		command.Args = slices.Concat(command.Args, added)
		command.Variables = mergeVariables(task.givenVariables(), command.Variables)
		inner, runsTests := Read(command)
		switch {
		case runsTests && inner.isRunner():
			step := r.ofRunnerInScript(inner)
			step.InScript = len(added) == 0
			steps = append(steps, step)
		case runsTests && !inner.IsIndirect:
			steps = append(steps, r.of(inner)...)
		case runsTests && inner.Task != "":
			// The task "quick" may hold a runner. If none is found, it is only another program.
			steps = append(steps, withoutScripts(r.of(inner))...)
		case command.Effect() == shell.MayWriteAnyFile && !shellWords.Has(command.Name):
			steps = append(steps, Step{Program: command.Name, Kind: OtherStep})
		}
	}
	return steps
}

// shellWords only steer a script.
const shellWords shell.WordList = "set cd exit return source . : trap shift unset wait read"

func withoutScripts(steps []Step) []Step {
	for i, step := range steps {
		if step.Kind == ScriptStep {
			steps[i] = Step{Program: step.Program, Kind: OtherStep}
		}
	}
	return steps
}

func (r *stepReader) ofRunner(inv Invocation) Step {
	step := Step{Program: cmp.Or(inv.runner.family, inv.Name), Scope: inv.ownScope(r.project), Conditions: inv.readConditions()}
	if len(inv.Operands) == 0 && inv.runner.defaultTargets != nil {
		inv.Operands = inv.runner.defaultTargets(Folder(inv.Dir))
		step.Targets = inv.ownScope(r.project).Targets
	}
	if inv.runner.has(namesPackages) {
		step.Flat = inv.flatPlaces(r.project, step.Scope)
	}
	return step
}

// ofRunnerInScript takes a word that is known only when the script runs, as in "go test $(PACKAGES)", to stand for all tests.
func (r *stepReader) ofRunnerInScript(inv Invocation) Step {
	if !slices.ContainsFunc(inv.Operands, isUnknown) {
		return r.ofRunner(inv)
	}
	inv.Operands = slices.DeleteFunc(inv.Operands, isUnknown)
	step := r.ofRunner(inv)
	step.Flat = nil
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
			flat = slices.DeleteFunc(flat, func(place string) bool { return place == p.Rel(project.Real(inv.Path(folder))) })
		}
	}
	if len(flat) == 0 {
		return nil
	}
	return flat
}

func (inv Invocation) isRunner() bool {
	return inv.Task == "" && inv.IsListed() && !inv.runner.has(runsEachEnvironment) && !interpretsScript(inv)
}

// interpretsScript tells "node scripts/test.js" from "node --test".
func interpretsScript(inv Invocation) bool { return inv.IsGuess && interpreters.Has(inv.Name) }

// taskName is the same whichever package manager or shell starts a script.
func (inv Invocation) taskName() string {
	switch {
	case inv.Task != "":
		return inv.Task
	case interpreters.Has(inv.Name) && len(shell.Operands(inv.Args)) > 0:
		return path.Base(shell.Operands(inv.Args)[0])
	default:
		return inv.Name
	}
}

// addedArguments are the words that reach the runner inside a task or a script.
func (inv Invocation) addedArguments() []string {
	switch {
	case inv.Task != "":
		return inv.TaskArguments()
	case interpreters.Has(inv.Name) && len(inv.Args) > 0:
		return shell.AfterOptions(inv.Args)[1:]
	default:
		return inv.Args
	}
}

// givenVariables include those of "make test A=b".
func (inv Invocation) givenVariables() shell.Variables {
	given := shell.Variables{}
	for _, arg := range inv.Args {
		if name, value, isVariable := strings.Cut(arg, "="); isVariable && inv.runner.has(takesGoals) && !strings.HasPrefix(arg, "-") {
			given[name] = value
		}
	}
	return mergeVariables(inv.Variables, given)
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

func mergeVariables(outer, inner shell.Variables) shell.Variables {
	merged := shell.Variables{}
	maps.Copy(merged, outer)
	maps.Copy(merged, inner)
	return merged
}

func isUnknown(word string) bool { return strings.Contains(word, shell.Unknown) }
