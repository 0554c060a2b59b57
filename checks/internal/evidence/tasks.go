package evidence

import (
	"path"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

// taskTools run the project's tasks, and take their names in ways of their own.
const taskTools wordList = "mise turbo nx lerna moon poe invoke mage"

// parseTask reads a command that runs one of the project's tasks, whatever its name. It reports false for any other.
func (inv *invocation) parseTask() bool {
	const (
		valueOptions wordList = "-f --file --justfile --taskfile --jobs --concurrency --scope --projects --exclude --base"
		runVerbs     wordList = "run r run-script run-many affected"
		ownCommands  wordList = "install i ci add remove uninstall update upgrade view info show list ls why outdated " +
			"audit init create config use tasks graph pm"
	)
	ownArgs := inv.Args
	if end := slices.Index(ownArgs, "--"); end >= 0 {
		ownArgs = ownArgs[:end]
	}
	words := shell.Operands(ownArgs, append(inv.optionsWithValue(), valueOptions.words()...)...)
	hasRunVerb := len(words) > 0 && runVerbs.has(words[0])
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
	isOwnCommand := !hasRunVerb && !buildTools.has(inv.Name) && ownCommands.has(words[0])
	if isOwnCommand || inv.HasOption("-e", "--eval", "--dry", "--list") {
		return false
	}
	inv.task = words[0]
	inv.operands = nil
	inv.applyLocationOptions(ownArgs)
	inv.notePackageOfTask(words[1:])
	return !nameSuggestsPrinting(inv.task)
}

// notePackageOfTask reads "nx test api", "nx run api:test" and "turbo run api#test".
func (inv *invocation) notePackageOfTask(rest []string) {
	separator := "#"
	if inv.Name == "nx" || inv.Name == "moon" {
		separator = ":"
	}
	if name, task, ok := strings.Cut(inv.task, separator); ok {
		inv.workspacePackage = name
		inv.task = task
	} else if inv.Name == "nx" && len(rest) > 0 {
		inv.workspacePackage = rest[0]
	}
}

// taskArguments are the words that a task runner passes on to the task.
func (inv invocation) taskArguments() []string {
	if end := slices.Index(inv.Args, "--"); end >= 0 {
		return inv.Args[end+1:]
	}
	const passingTools wordList = "mise just pnpm yarn bun"
	index := slices.Index(inv.Args, inv.task)
	if index < 0 || !passingTools.has(inv.Name) {
		return nil
	}
	return inv.Args[index+1:]
}

// mayStartRunner reports whether a command runs code of the project that may run tests: a git hook or a script.
func (inv invocation) mayStartRunner() bool {
	const (
		hookTools wordList = "pre-commit prek lefthook lint-staged run-s run-p npm-run-all concurrently"
		checks    wordList = "check checks ci verify validate"
	)
	if git, ok := inv.Git(); ok {
		return (git.Name == "commit" || git.Name == "push") && !git.HasOption("--no-verify")
	}
	operands := shell.Operands(inv.Args)
	if nameSuggestsPrinting(inv.Name) || slices.ContainsFunc(operands, nameSuggestsPrinting) {
		return false
	}
	if interpreters.has(inv.Name) && len(operands) > 0 && !inv.HasOption("-c", "-e", "-n") {
		return shells.has(inv.Name) || slices.ContainsFunc(wordsOfName(path.Base(operands[0])), checks.has)
	}
	return hookTools.has(inv.Name) || (inv.LocalPath != "" && inv.runner.programs == "")
}

// nameSuggestsPrinting reports whether a script or task is likely to show the output of an earlier run.
func nameSuggestsPrinting(name string) bool {
	const printingWords wordList = "log logs show print cat view tail history dump replay"
	return slices.ContainsFunc(wordsOfName(name), printingWords.has)
}

func wordsOfName(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return r < 'a' || r > 'z' })
}

// runsManyPackages reports whether a command starts a runner for each of several packages or environments.
func (inv invocation) runsManyPackages() bool {
	const (
		workspaceRunners wordList = "turbo nx lerna moon"
		parallelRunners  wordList = "run-p npm-run-all concurrently pre-commit prek lefthook lint-staged"
	)
	switch {
	case inv.manyPackages || parallelRunners.has(inv.Name):
		return true
	case workspaceRunners.has(inv.Name):
		return inv.workspacePackage == "" || inv.picksManyPackages()
	case inv.Name == "tox" || inv.Name == "nox":
		environment, ok := inv.Option("-e", "-s", "--session")
		return !ok || strings.Contains(environment, ",")
	case nodePackageManagers.has(inv.Name):
		return inv.HasOption("-r", "--recursive", "--workspaces", "-ws", "--ws") || inv.picksManyPackages()
	default:
		return false
	}
}

func (inv invocation) picksManyPackages() bool {
	isPattern := strings.ContainsAny(inv.workspacePackage, "*!,[{") || strings.Contains(inv.workspacePackage, "...")
	return isPattern || len(inv.namedPackages()) > 1
}

// namedPackages lists the values of the options that pick a workspace's packages.
func (inv invocation) namedPackages() []string {
	options := inv.packageOptions()
	var names []string
	for i, arg := range inv.Args {
		option, value, hasValue := strings.Cut(arg, "=")
		if arg == "--" {
			break
		}
		if !slices.Contains(options, option) {
			continue
		}
		if !hasValue && i+1 < len(inv.Args) {
			value = inv.Args[i+1]
		}
		if value != "" && !strings.HasPrefix(value, "-") {
			names = append(names, strings.Split(value, ",")...)
		}
	}
	return names
}

// packageOptions are those with which this program takes the name of a package.
func (inv invocation) packageOptions() []string {
	switch {
	case inv.Name == "cargo":
		return []string{"-p", "--package"}
	case inv.Name == "pnpm":
		return []string{"--filter", "-F"}
	case inv.Name == "nx":
		return []string{"-p", "--projects"}
	case inv.Name == "lerna":
		return []string{"--scope"}
	case workspaceTools.has(inv.Name):
		return packageOptions.words()
	default:
		return nil
	}
}
