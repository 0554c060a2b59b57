package runners

import (
	"path"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/filekind"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

// Programs that are no runners, but may start one.
const (
	shells       shell.WordList = "sh bash zsh"
	interpreters shell.WordList = "sh bash zsh node tsx python ruby perl php"
	// parallelTools start several of the project's commands at once.
	parallelTools shell.WordList = "pre-commit prek lefthook lint-staged run-s run-p npm-run-all concurrently"
)

// guessFromScript reports whether a command that is no runner's may still run tests, as run-tests.sh does.
func (inv *Invocation) guessFromScript() bool {
	inv.IsGuess = true
	script := inv.Name
	operands := shell.Operands(inv.Args)
	var suggestsTests bool
	switch {
	case interpreters.Has(inv.Name) && len(operands) > 0:
		script = path.Base(operands[0])
		inv.Operands = operands[:1]
		suggestsTests = filekind.IsTest(operands[0]) || nameSuggestsTests(script)
	case inv.IsListed() || isShellCondition(inv.Command):
		// The name of "pytest --co" or of "test -f a" says nothing.
	default:
		suggestsTests = nameSuggestsTests(script)
	}
	if suggestsTests {
		return !nameSuggestsPrinting(script)
	}
	inv.IsIndirect = true
	inv.Operands = nil
	return inv.mayBeUnlistedRunner() || inv.mayStartRunner()
}

// isShellCondition tells the shell's own test from a project's script or task of that name.
func isShellCondition(command shell.Command) bool {
	return command.Name == "test" && command.LocalPath == "" && !command.IsLaunched()
}

// mayBeUnlistedRunner recognises a package that npx or its like starts.
func (inv Invocation) mayBeUnlistedRunner() bool {
	if inv.IsListed() || interpreters.Plus("gatehouse").Has(inv.Name) {
		return false
	}
	return slices.ContainsFunc(inv.Launchers, func(l shell.Launcher) bool { return shell.WordList("npx bunx pnpx").Has(l.Name) })
}

// RunsGitHooks reports whether a command has git start the project's hooks, which may run tests.
func RunsGitHooks(command shell.Command) bool {
	git, _ := command.Git()
	return (git.Name == "commit" || git.Name == "push") && !git.HasOption("--no-verify")
}

// mayStartRunner reports whether a command runs code of the project that may run tests: a git hook or a script.
func (inv Invocation) mayStartRunner() bool {
	const checks shell.WordList = "check checks ci verify validate"
	operands := shell.Operands(inv.Args)
	switch {
	case inv.Name == "git":
		return RunsGitHooks(inv.Command)
	case nameSuggestsPrinting(inv.Name) || slices.ContainsFunc(operands, nameSuggestsPrinting):
		return false
	case interpreters.Has(inv.Name) && len(operands) > 0 && !inv.HasOption("-c", "-e", "-n"):
		return shells.Has(inv.Name) || slices.ContainsFunc(wordsOfName(path.Base(operands[0])), checks.Has)
	default:
		return parallelTools.Has(inv.Name) || (inv.LocalPath != "" && !inv.IsListed())
	}
}

// hasInlineScript reports whether an interpreter is given its code as text, which can print anything.
func (inv Invocation) hasInlineScript() bool {
	isCode := func(arg string) bool { return strings.ContainsAny(arg, "(\"' \t\n") }
	return interpreters.Has(inv.Name) && (inv.Input != "" || slices.ContainsFunc(inv.Args, isCode))
}

func nameSuggestsTests(name string) bool {
	const testWords shell.WordList = "test tests spec runtests"
	return slices.ContainsFunc(wordsOfName(name), testWords.Has)
}

// nameSuggestsPrinting reports whether a script or task is likely to show the output of an earlier run.
func nameSuggestsPrinting(name string) bool {
	const printingWords shell.WordList = "log logs show print cat view tail history dump replay"
	return slices.ContainsFunc(wordsOfName(name), printingWords.Has)
}

func wordsOfName(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return r < 'a' || r > 'z' })
}

// mayFailSilently reports whether a command in which no runner was found could fail, and not say so at its end.
func (inv Invocation) mayFailSilently(script string) bool {
	switch {
	case inv.Task != "":
		// Other task runners end with a line about the task that failed.
		return script != "" && (inv.Name == "npm" || inv.Name == "yarn")
	case interpreters.Has(inv.Name) && len(inv.Operands) > 0:
		return !filekind.IsTest(path.Base(inv.Operands[0])) // python test_cart.py
	default:
		return !inv.IsListed() || interpreters.Has(inv.Name)
	}
}
