package runners

import (
	"math"
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

// This file says what a test command does besides running tests.

// Installs reports whether a command, or a task that it asks for, installs packages.
func (t TestCommand) Installs() bool {
	const installers shell.WordList = "npm pnpm yarn bun pip pip3 uv poetry composer bundle"
	const verbs shell.WordList = "install i ci add sync"
	return slices.ContainsFunc(t.allCommands(), func(command shell.Command) bool {
		operands := shell.Operands(command.Args)
		return installers.Has(command.Name) && len(operands) > 0 && verbs.Has(operands[0])
	})
}

// Prepares reports whether a step before the runner may write what the tests read. [TestCommand.Only] leaves such steps out.
func (t TestCommand) Prepares() bool {
	for _, command := range t.allCommands() {
		inv, runsTests := Read(command)
		if runsTests && !inv.IsIndirect {
			return false
		}
		isBuild := (inv.Name == "tsc" && !inv.HasOption("--noEmit")) || slices.Contains(inv.Args, "build")
		if isBuild || !KeepsCode(command) {
			return true
		}
	}
	return false
}

// allCommands reads more than a hook has time for, since a script that is passed over may hide an install.
func (t TestCommand) allCommands() []shell.Command {
	reader := taskReader{tasksLeft: 1000, commandsLeft: math.MaxInt}
	return reader.expand(t.Command, t.Dir)
}

// expand returns a line's commands in the order in which they run, with each task replaced by its own.
func (r *taskReader) expand(line, dir string) []shell.Command {
	var all []shell.Command
	for _, command := range r.parse(line, dir) {
		inv, _ := Read(command)
		inner := r.expand(inv.Script())
		switch {
		case len(inner) == 0:
			all = append(all, command)
		case inv.Task != "" && shell.NodePackageManagers.Has(inv.Name):
			before, after := inv, inv
			before.Task, after.Task = "pre"+inv.Task, "post"+inv.Task
			all = slices.Concat(all, r.expand(before.Script()), inner, r.expand(after.Script()))
		default:
			all = append(all, inner...)
		}
	}
	return all
}
