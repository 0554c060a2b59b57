package runners

import (
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

// Invocation is a command that runs tests. The command has its folder, options, launchers and variables.
type Invocation struct {
	shell.Command
	// Index is its place among the commands of its line.
	Index int
	// Task is the script or goal that a task runner is asked for.
	Task string
	// Operands are the paths and names of tests that follow the runner's verb.
	Operands []string
	// Packages are those of a workspace that the run is limited to, by name or pattern.
	Packages []string
	// IsGuess is set if only a name suggests tests. The command then counts only if it prints a runner's output.
	IsGuess bool
	// IsIndirect is set for a guess that not even a name supports, such as "git commit" or "make all".
	IsIndirect bool

	runner Runner
}

// IsListed reports whether the program has a row in the table, as a project's own script has not.
func (inv Invocation) IsListed() bool { return inv.runner.programs != "" }

// ReportFiles lists the files that may hold its report: where the runner usually writes, and where the command says.
func (inv Invocation) ReportFiles() []string {
	named, _ := inv.Option(reportOptions.Words()...)
	return append(Folder(inv.Dir).Glob(inv.runner.reportGlob), inv.Path(named))
}

// IsIdle reports whether a command's options keep it from doing its work, as --help and --collect-only do.
func IsIdle(command shell.Command) bool {
	inv := newInvocation(command)
	return inv.HasOption(skipOptions.Plus(inv.runner.skipArguments).Words()...)
}

// Read reports whether a command runs tests. It reads no file.
func Read(command shell.Command) (Invocation, bool) {
	inv := newInvocation(command)
	switch {
	case containerTools.Has(inv.Name):
		return inv.findInContainer()
	case slices.ContainsFunc(inv.Args, skipOptions.Has):
		return inv, false
	case inv.IsListed() && inv.readRunnerArguments():
		return inv, true
	case inv.runner.has(runsTasks):
		runsTask := !slices.ContainsFunc(inv.Args, inv.isSkipArgument) && inv.readTask()
		inv.IsGuess = !nameSuggestsTests(inv.Task)
		inv.IsIndirect = inv.IsGuess
		return inv, runsTask
	default:
		mayRunTests := inv.guessFromScript()
		return inv, mayRunTests
	}
}

func newInvocation(command shell.Command) Invocation {
	if launched, ok := launchedRunner(command); ok {
		return newInvocation(launched)
	}
	inv := Invocation{Command: command}
	if shell.Pythons.Has(inv.Name) {
		inv.Name = "python"
	}
	inv.runner, _ = named(inv.Name)
	for _, launcher := range inv.Launchers {
		if len(launcher.Packages) > 0 {
			inv.Packages = launcher.Packages
		}
	}
	return inv
}

// launchedRunner reads "yarn jest" and "python manage.py test". "yarn run jest" asks for a script of that name.
func launchedRunner(command shell.Command) (shell.Command, bool) {
	launched, ok := command.Launched()
	if !ok || slices.Contains(launched.Launchers[len(command.Launchers)].Args, "run") {
		return command, false
	}
	_, isRunner := named(launched.Name)
	return launched, isRunner
}

const containerTools shell.WordList = "docker podman docker-compose"

// findInContainer finds a runner among the arguments of "docker run" or "docker compose exec".
func (inv Invocation) findInContainer() (Invocation, bool) {
	verb := slices.IndexFunc(inv.Args, shell.WordList("run exec").Has)
	if verb < 0 {
		return inv, false
	}
	// At least the image or the container comes between the verb and the command.
	for i := verb + 2; i < len(inv.Args); i++ {
		command := inv.Starting(inv.Args[i:])
		if containerTools.Has(command.Name) {
			break
		}
		inner, runsTests := Read(command)
		if runsTests && !inner.IsIndirect && inner.IsListed() {
			// The container may be detached, or the word may be the name of an image.
			inner.IsGuess = true
			return inner, true
		}
	}
	return inv, false
}

// readRunnerArguments reports whether the runner is asked to run tests, and notes which ones and where.
func (inv *Invocation) readRunnerArguments() bool {
	// Some runners take one of these before the paths, as in "vitest run a.test.js".
	const modes shell.WordList = "run watch related discover"

	// With no verb to go by, only readTask can tell a task from a subcommand.
	if inv.runner.has(runsTasks) && inv.runner.verbs == "" {
		return false
	}
	inv.Operands = shell.Operands(inv.Args, inv.runner.optionsWithValue().Words()...)
	if slices.ContainsFunc(inv.Args, inv.isSkipArgument) {
		return false
	}
	excluded, _ := inv.Option("-x", "--exclude-task")
	if strings.HasPrefix(inv.Name, "gradle") && excluded == "test" {
		return false
	}
	if inv.needsVerb() && !inv.consumeVerb() {
		return false
	}
	if len(inv.Operands) > 0 && modes.Has(inv.Operands[0]) {
		inv.Operands = inv.Operands[1:]
	}
	inv.followLocationOptions(inv.Args)
	return true
}

func (r Runner) optionsWithValue() shell.WordList {
	return r.valueOptions.Plus(r.filterOptions).Plus(r.packageOptions).Plus(folderOptions)
}

// followLocationOptions follows the options that move a command into a folder or a package.
func (inv *Invocation) followLocationOptions(args []string) {
	options := shell.Command{Args: args}
	if folder, ok := options.Option(folderOptions.Words()...); ok {
		inv.Dir = inv.Path(strings.TrimSuffix(folder, "Cargo.toml"))
	}
	if names := options.OptionValues(inv.runner.packageOptions.Words()...); len(names) > 0 {
		inv.Packages = names
	}
}

// isSkipArgument reports whether an argument makes the runner run no test.
func (inv *Invocation) isSkipArgument(arg string) bool {
	name, _, _ := strings.Cut(arg, "=")
	if !inv.runner.skipArguments.Has(name) {
		return false
	}
	// A plain word counts only as a subcommand. Elsewhere it may be the name of a test.
	isOption := strings.HasPrefix(arg, "-")
	isSubcommand := len(inv.Operands) > 0 && inv.Operands[0] == arg
	isNextestList := inv.Name == "cargo" && arg == "list"
	return isOption || isSubcommand || isNextestList
}

// needsVerb is false for a runner that has no verbs, or whose verb was given as an option, as in "node --test".
func (inv *Invocation) needsVerb() bool {
	verbs := string(inv.runner.verbs)
	givenAsOption := strings.HasPrefix(verbs, "-") && inv.HasOption(verbs)
	return verbs != "" && !givenAsOption
}

// consumeVerb finds the verb that runs tests, and keeps only the operands after it. It reports false if there is none.
func (inv *Invocation) consumeVerb() bool {
	// These may come before the verb, as in "npm run test" and "cargo +nightly test".
	const verbPrefixes shell.WordList = "run run-script +*"

	index := slices.IndexFunc(inv.Operands, inv.runner.isVerb)
	if index < 0 {
		return false
	}
	// Any other word before it is another subcommand: "npm install test-utils" runs no test.
	if index > 0 && !inv.runner.has(takesGoals) && !verbPrefixes.Has(inv.Operands[0]) {
		return false
	}
	// In "bun run tsc --exclude tests", the word right after "run" is the task.
	if index > 1 && !inv.runner.has(takesGoals) && inv.Args[slices.Index(inv.Args, inv.Operands[0])+1] == inv.Operands[1] {
		return false
	}
	if inv.runner.has(runsTasks) && !inv.isBunsOwnRunner() {
		inv.Task = inv.Operands[index]
		if inv.Task == "t" {
			inv.Task = "test" // npm's short form
		}
		// Scripts such as "check" and "testdata" may run no test.
		inv.IsGuess = !nameSuggestsTests(inv.Task)
	}
	inv.Operands = inv.Operands[index+1:]
	if inv.runner.has(takesGoals) {
		inv.Operands = nil
	}
	return true
}

// isBunsOwnRunner tells "bun test" from "bun run test" and "bun --filter api test", which run a script.
func (inv *Invocation) isBunsOwnRunner() bool {
	packages := inv.OptionValues(inv.runner.packageOptions.Words()...)
	return inv.Name == "bun" && inv.Operands[0] == "test" && len(packages) == 0
}

// isVerb also accepts a verb after a module's name, as in ":app:test".
func (r Runner) isVerb(operand string) bool {
	lastPart := operand[strings.LastIndex(operand, ":")+1:]
	return r.verbs.Has(operand) || r.verbs.Has(lastPart)
}
