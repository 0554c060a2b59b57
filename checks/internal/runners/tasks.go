package runners

import (
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

// readTask reads a command that runs one of the project's tasks, whatever its name. It reports false for any other.
func (inv *Invocation) readTask() bool {
	const (
		valueOptions shell.WordList = "-f --file --justfile --taskfile --jobs --concurrency --scope --projects --exclude --base"
		runVerbs     shell.WordList = "run r run-script run-many affected"
		ownCommands  shell.WordList = "install i ci add remove uninstall update upgrade view info show list ls why outdated " +
			"audit init create config use tasks graph pm"
	)
	ownArgs := inv.Args
	if end := slices.Index(ownArgs, "--"); end >= 0 {
		ownArgs = ownArgs[:end]
	}
	words := shell.Operands(ownArgs, inv.runner.optionsWithValue().Plus(valueOptions).Words()...)
	hasRunVerb := len(words) > 0 && runVerbs.Has(words[0])
	if hasRunVerb {
		words = words[1:]
	}
	if target, ok := inv.Option("-t", "--target", "--targets"); ok && inv.Name == "nx" {
		words = []string{target}
	}
	if len(words) == 0 {
		// The default goal may run tests.
		return inv.Name == "make" || inv.Name == "rake"
	}
	isOwnCommand := !hasRunVerb && !inv.runner.has(takesGoals) && ownCommands.Has(words[0])
	if isOwnCommand || inv.HasOption("-e", "--eval", "--dry", "--list") {
		return false
	}
	inv.Task = words[0]
	inv.Operands = nil
	inv.followLocationOptions(ownArgs)
	inv.notePackageOfTask(words[1:])
	return !nameSuggestsPrinting(inv.Task)
}

// notePackageOfTask reads "nx test api", "nx run api:test" and "turbo run api#test".
func (inv *Invocation) notePackageOfTask(rest []string) {
	separator := "#"
	if inv.Name == "nx" || inv.Name == "moon" {
		separator = ":"
	}
	if name, task, ok := strings.Cut(inv.Task, separator); ok {
		// moon's ":test" names no package.
		inv.Packages = strings.Fields(name)
		inv.Task = task
	} else if inv.Name == "nx" && len(rest) > 0 {
		inv.Packages = strings.Split(rest[0], ",")
	}
}

// TaskArguments are the words that a task runner passes on to the task.
func (inv Invocation) TaskArguments() []string {
	if end := slices.Index(inv.Args, "--"); end >= 0 {
		return inv.Args[end+1:]
	}
	if inv.Name == "npm" {
		return inv.Operands // it keeps the options for itself
	}
	index := slices.Index(inv.Args, inv.Task)
	if index < 0 || !inv.runner.has(passesArguments) {
		return nil
	}
	return inv.Args[index+1:]
}
