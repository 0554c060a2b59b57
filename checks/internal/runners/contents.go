package runners

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

// Contents is what a task runs, through any other tasks that it calls.
type Contents struct {
	// Runners may include a task runner that starts one for each package.
	Runners []Invocation
	// GoesOnAfterFailure is set if the task has several runners or a loop, and starts the next although one has failed.
	GoesOnAfterFailure bool
	// HasUnreadScript is set if tests run in a script whose steps cannot be told.
	HasUnreadScript bool
	// HasDryRun is set if a runner is told to report tests without running them.
	HasDryRun bool

	programs []program
}

// program is a command at which the reading of tasks ends.
type program struct {
	Invocation
	kind StepKind
	// text is that of a script in which no runner was found.
	text string
	// isInScript is set for a runner that a script starts, and hasAddedWords if the script's caller gave it arguments.
	isInScript, hasAddedWords bool
}

// HasManyPackages reports whether a runner is started for each of several packages or environments.
func (c Contents) HasManyPackages() bool {
	return slices.ContainsFunc(c.Runners, Invocation.runsManyPackages)
}

// Contents reads the project's task files to find the programs behind a command.
func (inv Invocation) Contents() Contents { return newTaskReader().read(inv) }

// taskReader counts the tasks and commands that it reads, because tasks may call each other without end.
type taskReader struct{ tasksLeft, commandsLeft int }

func newTaskReader() *taskReader { return &taskReader{tasksLeft: 20, commandsLeft: 500} }

// parse returns no commands for a script that is past the limits, as for one that cannot be read.
func (r *taskReader) parse(text, dir string) []shell.Command {
	if r.tasksLeft == 0 || text == "" {
		return nil
	}
	r.tasksLeft--
	commands, _ := shell.Parse(text, dir)
	if len(commands) > r.commandsLeft {
		return nil
	}
	r.commandsLeft -= len(commands)
	return commands
}

func (r *taskReader) read(inv Invocation) Contents {
	if inv.isRunner() {
		return Contents{Runners: []Invocation{inv}, programs: []program{{Invocation: inv}}}
	}
	text, dir := inv.Script()
	var found Contents
	if inv.runsManyPackages() || inv.runner.has(runsEachEnvironment) {
		found.Runners = []Invocation{inv}
	} else {
		found = r.readScript(text, dir, inv)
	}
	if len(found.Runners) == 0 && inv.mayFailSilently(text) {
		found.HasUnreadScript = true
	}
	if !slices.ContainsFunc(found.programs, func(p program) bool { return p.kind != OtherStep }) {
		found.programs = append(found.programs, program{Invocation: inv, kind: ScriptStep, text: text})
	}
	return found
}

// readScript reads the shell text of a task. The arguments of the task go to its last command, and its variables to all.
func (r *taskReader) readScript(text, dir string, task Invocation) Contents {
	variables := task.givenVariables()
	for name, value := range variables {
		if task.fillsRecipe(text, name) {
			text = strings.NewReplacer("$("+name+")", value, "${"+name+"}", value).Replace(text)
			delete(variables, name)
		}
	}
	commands := r.parse(text, dir)
	var found Contents
	hidesFailure := false
	for i, command := range commands {
		var added []string
		if i == len(commands)-1 || strings.Contains(text, "$@") {
			added = task.addedArguments()
		}
		command.Args = slices.Concat(command.Args, added)
		command.Variables = mergeVariables(variables, command.Variables)
		inner := r.readCommand(command, len(added) > 0)
		found.Runners = append(found.Runners, inner.Runners...)
		found.programs = append(found.programs, inner.programs...)
		found.HasDryRun = found.HasDryRun || inner.HasDryRun
		found.GoesOnAfterFailure = found.GoesOnAfterFailure || inner.GoesOnAfterFailure
		found.HasUnreadScript = found.HasUnreadScript || inner.HasUnreadScript
		hidesFailure = hidesFailure || (command.ExitHidden && len(inner.Runners) > 0)
	}
	hasNextRun := len(found.Runners) > 1 || slices.Contains(strings.Fields(text), "do")
	if hidesFailure && hasNextRun && !stopsAtFailure(text) {
		found.GoesOnAfterFailure = true
	}
	return found
}

// readCommand reads one command of a script.
func (r *taskReader) readCommand(command shell.Command, hasAddedWords bool) Contents {
	const steeringWords shell.WordList = "set cd exit return source . : trap shift unset wait read"
	inv, runsTests := Read(command)
	if !runsTests {
		found := Contents{HasDryRun: inv.runner.has(passesDryRun) && inv.HasOption("--dry-run")}
		if command.Effect() == shell.MayWriteAnyFile && !steeringWords.Has(command.Name) {
			found.programs = []program{{Invocation: inv, kind: OtherStep}}
		}
		return found
	}
	found := r.read(inv)
	if inv.isRunner() {
		found.programs[0].isInScript = true
		found.programs[0].hasAddedWords = hasAddedWords
	}
	// The task "quick" may hold a runner. If none is found, it is only another program.
	if inv.IsIndirect {
		found.HasUnreadScript = false
		for i := range found.programs {
			if found.programs[i].kind == ScriptStep {
				found.programs[i].kind = OtherStep
			}
		}
	}
	return found
}

// stopsAtFailure reports whether a script has "set -e", and nothing that could get round it.
func stopsAtFailure(script string) bool {
	setsOption := strings.Contains(script, "set -e") || strings.Contains(script, "set -o errexit")
	return setsOption && !strings.Contains(script, "||") && !strings.Contains(script, "set +e")
}

// Script returns the shell text of the task or of the project's script, and the folder in which it runs.
// The text is "" if it is not found.
func (inv Invocation) Script() (text, dir string) {
	dir = inv.Dir
	if len(inv.Packages) > 0 {
		var ok bool
		dir, ok = findPackageFolder(inv.Dir, inv.Packages[0])
		if !ok || len(inv.Packages) > 1 {
			return "", ""
		}
	}
	operands := shell.Operands(inv.Args)
	switch {
	case inv.Task != "" && inv.runner.readTask != nil:
		text, _ = inv.runner.readTask(Folder(dir), inv.Task)
	case shells.Has(inv.Name) && len(operands) > 0:
		text = Folder(dir).Read(operands[0]) // sh test.sh
	case inv.Task == "":
		text = Folder(dir).shellScript(inv.LocalPath) // ./test.sh
	}
	return text, dir
}

// runsManyPackages reports whether a command starts a runner for each of several packages or environments.
func (inv Invocation) runsManyPackages() bool {
	inManyPackages := func(l shell.Launcher) bool { return l.InAllPackages || mayBeMany(l.Packages) }
	switch {
	case slices.ContainsFunc(inv.Launchers, inManyPackages) || parallelTools.Has(inv.Name):
		return true
	case inv.runner.has(runsEachPackage):
		return len(inv.Packages) == 0 || mayBeMany(inv.Packages)
	case inv.runner.has(runsEachEnvironment):
		environment, ok := inv.Option(shell.WordList(environmentOptions).Words()...)
		return !ok || strings.Contains(environment, ",")
	case shell.NodePackageManagers.Has(inv.Name):
		return inv.HasOption(shell.NodeAllPackagesOptions.Words()...) || mayBeMany(inv.Packages)
	default:
		return false
	}
}

func mayBeMany(packages []string) bool {
	isPattern := func(name string) bool { return strings.ContainsAny(name, "*![{") || strings.Contains(name, "...") }
	return len(packages) > 1 || slices.ContainsFunc(packages, isPattern)
}

func (inv Invocation) isRunner() bool {
	// "node scripts/test.js" is not "node --test".
	isScript := inv.IsIndirect || (inv.IsGuess && interpreters.Has(inv.Name))
	startsOthers := isScript || inv.Task != "" || inv.runner.has(runsEachEnvironment)
	return inv.IsListed() && !startsOthers
}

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

// fillsRecipe reports whether make puts a variable into the text of a recipe, as in "go test $(PACKAGES)".
func (inv Invocation) fillsRecipe(text, name string) bool {
	return inv.runner.has(takesGoals) && (strings.Contains(text, "$("+name+")") || strings.Contains(text, "${"+name+"}"))
}

func mergeVariables(outer, inner shell.Variables) shell.Variables {
	merged := shell.Variables{}
	maps.Copy(merged, outer)
	maps.Copy(merged, inner)
	return merged
}
