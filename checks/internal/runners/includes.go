package runners

import (
	"reflect"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

// Includes reports whether the success of some commands proves that of all the wanted ones. It looks through
// tasks and scripts on both sides, so "npm run verify" includes the "tsc" in it, and "tsc" a script that is only that.
func Includes(commands, wanted []shell.Command) bool {
	started := newTaskReader().withScripts(commands)
	wanted = slices.DeleteFunc(slices.Clone(wanted), CannotFail)
	reader := newTaskReader()
	return len(wanted) > 0 && !slices.ContainsFunc(wanted, func(command shell.Command) bool { return !reader.isAmong(command, started) })
}

// CannotFail reports whether a command only prepares for others, or says what they are.
func CannotFail(command shell.Command) bool {
	return shell.WordList("cd echo printf set export source . true :").Has(command.Name)
}

// withScripts adds to some commands those of their scripts that must succeed.
func (r *taskReader) withScripts(commands []shell.Command) []Invocation {
	var all []Invocation
	for _, command := range commands {
		inv, _ := Read(command)
		all = append(all, inv)
		all = append(all, r.withScripts(slices.DeleteFunc(r.scriptOf(inv), isExitHidden))...)
	}
	return all
}

func (r *taskReader) isAmong(command shell.Command, started []Invocation) bool {
	// The success of "grep x" is the failure of "! grep x", and "lint $A" need not be "lint $B".
	isUnknown := func(arg string) bool { return strings.Contains(arg, shell.Unknown) }
	if command.ExitHidden || slices.ContainsFunc(command.Args, isUnknown) {
		return false
	}
	inv, _ := Read(command)
	if slices.ContainsFunc(started, inv.isSame) {
		return true
	}
	script := r.scriptOf(inv)
	isMissing := func(inner shell.Command) bool { return !r.isAmong(inner, started) }
	return len(script) > 0 && !slices.ContainsFunc(script, isMissing)
}

// scriptOf returns nothing for a task that is given arguments, since they may narrow it.
func (r *taskReader) scriptOf(inv Invocation) []shell.Command {
	if inv.runsManyPackages() || len(inv.addedArguments()) > 0 || len(inv.readConditions().Variables) > 0 {
		return nil
	}
	return slices.DeleteFunc(r.parse(inv.Script()), CannotFail)
}

// isSame holds whichever package manager starts a task.
func (inv Invocation) isSame(other Invocation) bool {
	switch {
	case inv.Dir != other.Dir, !reflect.DeepEqual(inv.readConditions().Variables, other.readConditions().Variables):
		return false
	case inv.Name == other.Name && slices.EqualFunc(inv.Args, other.Args, isSameArgument):
		return true
	case !shell.NodePackageManagers.Has(inv.Name) || !shell.NodePackageManagers.Has(other.Name):
		return false
	case !slices.Equal(inv.Packages, other.Packages) || inv.runsManyPackages() != other.runsManyPackages():
		return false
	}
	return inv.Task != "" && inv.Task == other.Task && slices.Equal(inv.TaskArguments(), other.TaskArguments())
}

func isSameArgument(a, b string) bool {
	return strings.TrimSuffix(a, "/") == strings.TrimSuffix(b, "/")
}

func isExitHidden(command shell.Command) bool { return command.ExitHidden }
