package runners

import (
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
}

// HasManyPackages reports whether a runner is started for each of several packages or environments.
func (c Contents) HasManyPackages() bool {
	return slices.ContainsFunc(c.Runners, Invocation.runsManyPackages)
}

// Contents reads the project's task files to find the runners behind a command.
func (inv Invocation) Contents() Contents {
	tasksLeft := 20
	return inv.findContents(&tasksLeft)
}

// findContents counts down tasksLeft, because tasks may call each other without end.
func (inv Invocation) findContents(tasksLeft *int) Contents {
	isRunner := inv.Task == "" && inv.IsListed() && !inv.IsGuess
	if isRunner || inv.runsManyPackages() {
		return Contents{Runners: []Invocation{inv}}
	}
	if *tasksLeft == 0 {
		return Contents{}
	}
	*tasksLeft--
	script, dir := inv.Script()
	commands, _ := shell.Parse(script, dir)
	var found Contents
	hidesFailure := false
	for i, command := range commands {
		if i == len(commands)-1 {
			command.Args = slices.Concat(command.Args, inv.TaskArguments())
		}
		inner, runsTests := Read(command)
		if !runsTests {
			found.HasDryRun = found.HasDryRun || (inner.runner.has(passesDryRun) && inner.HasOption("--dry-run"))
			continue
		}
		contents := inner.findContents(tasksLeft)
		found.Runners = append(found.Runners, contents.Runners...)
		found.HasDryRun = found.HasDryRun || contents.HasDryRun
		found.GoesOnAfterFailure = found.GoesOnAfterFailure || contents.GoesOnAfterFailure
		found.HasUnreadScript = found.HasUnreadScript || (contents.HasUnreadScript && !inner.IsIndirect)
		hidesFailure = hidesFailure || (command.ExitHidden && len(contents.Runners) > 0)
	}
	hasNextRun := len(found.Runners) > 1 || slices.Contains(strings.Fields(script), "do")
	if hidesFailure && hasNextRun && !stopsAtFailure(script) {
		found.GoesOnAfterFailure = true
	}
	if len(found.Runners) == 0 && inv.mayFailSilently(script) {
		found.HasUnreadScript = true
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
