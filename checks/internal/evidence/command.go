package evidence

import (
	"path"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
	"github.com/gatehouse/gatehouse/checks/internal/source"
)

// invocation is a command that runs tests, without its launchers.
type invocation struct {
	shell.Command
	// runner is the zero value for a script.
	runner runner
	// operands are the paths and names of tests that follow the runner's verb.
	operands []string
	// workspacePackage is set if the run is limited to one package of a workspace.
	workspacePackage string
	// isGuess is set if only a name suggests tests. The command then counts only if it prints a runner's output.
	isGuess bool
	// isIndirect is set for a guess that not even a name supports, such as "git commit" or "make all".
	isIndirect bool
	// task is the name of the script or task that a task runner is asked for.
	task string
	// manyPackages is set if a launcher starts the command in several packages.
	manyPackages bool
}

// testCommand is an invocation and its index among the commands of its line.
type testCommand struct {
	invocation
	index int
}

// findTestCommands returns the commands that run tests and end before the line does.
func findTestCommands(p *project.Project, commands []shell.Command) []testCommand {
	config, _ := p.Config()
	configured, _ := shell.Parse(config.Test.Command, p.Root)
	lineWaits := slices.ContainsFunc(commands, func(command shell.Command) bool { return command.Name == "wait" })

	var tests []testCommand
	for i, command := range commands {
		if command.Background && !lineWaits {
			continue
		}
		inv, runsTests := parseInvocation(command)
		isKnownRunner := runsTests && !inv.isGuess
		if !isKnownRunner && len(configured) == 1 && repeatsCommand(command, configured[0]) {
			inv = invocation{Command: command, operands: shell.Operands(command.Args[len(configured[0].Args):])}
			runsTests = true
		}
		if runsTests {
			tests = append(tests, testCommand{invocation: inv, index: i})
		}
	}
	// Next to a command that names tests, a build or a commit is just another command.
	direct := slices.DeleteFunc(slices.Clone(tests), func(test testCommand) bool { return test.isIndirect })
	if len(direct) > 0 {
		return direct
	}
	return tests
}

// repeatsCommand reports whether a command is the test command, perhaps with more options or with paths.
// Any other word after it may ask for something else, as in "./ci lint".
func repeatsCommand(command, testCommand shell.Command) bool {
	ownCount := len(testCommand.Args)
	if command.Name != testCommand.Name || len(command.Args) < ownCount {
		return false
	}
	if !slices.Equal(command.Args[:ownCount], testCommand.Args) {
		return false
	}
	added := command.Args[ownCount:]
	if slices.ContainsFunc(added, skipOptions.plus("--list").has) {
		return false
	}
	if len(added) == 0 || strings.HasPrefix(added[0], "-") {
		return true
	}
	file, _ := splitTarget(added[0])
	return project.Exists(command.Path(file))
}

// IsIdle reports whether a command's options keep it from doing its work, as --help and --collect-only do.
func IsIdle(command shell.Command) bool {
	inv, _ := parseInvocation(command)
	return inv.HasOption(skipOptions.plus(inv.runner.skipArguments).words()...)
}

// parseInvocation reports whether a command runs tests. It reads no file.
// Even if the command runs none, the result is the command without its launchers.
func parseInvocation(command shell.Command) (invocation, bool) {
	inv := invocation{Command: command}
	inv.removeLaunchers()
	if containerTools.has(inv.Name) {
		return inv.findInContainer()
	}
	if slices.ContainsFunc(inv.Args, skipOptions.has) {
		return inv, false
	}
	var isRunner bool
	inv.runner, isRunner = runnerNamed(inv.Name)
	if isRunner && !taskTools.has(inv.Name) && inv.parseRunnerArguments() {
		return inv, true
	}
	if taskTools.has(inv.Name) || scriptRunners.has(inv.Name) {
		runsTask := !slices.ContainsFunc(inv.Args, inv.isSkipArgument) && inv.parseTask()
		inv.isGuess = !nameSuggestsTests(inv.task)
		inv.isIndirect = inv.isGuess
		return inv, runsTask
	}

	// It may still be a script with a name such as run-tests.sh.
	inv.isGuess = true
	script := inv.Name
	operands := shell.Operands(inv.Args)
	if interpreters.has(inv.Name) && len(operands) > 0 {
		script = path.Base(operands[0])
		inv.operands = operands[:1]
	}
	// A runner's own name does not count, and "test" is the shell's command for conditions.
	isOwnName := (isRunner && script == inv.Name) || (script == "test" && inv.LocalPath == "")
	isTestFile := len(inv.operands) == 1 && source.IsTestPath(inv.operands[0]) && interpreters.has(inv.Name)
	if isTestFile || (!isOwnName && nameSuggestsTests(script)) {
		return inv, !nameSuggestsPrinting(script)
	}
	inv.isIndirect = true
	inv.operands = nil
	// A package that a launcher such as npx starts may be a runner that is not listed.
	isUnlistedTool := inv.Name != command.Name && !isRunner && !interpreters.has(inv.Name) && wordList("npx bunx pnpx").has(command.Name)
	return inv, isUnlistedTool || inv.mayStartRunner()
}

// findInContainer finds a runner among the arguments of "docker run" or "docker compose exec".
func (inv invocation) findInContainer() (invocation, bool) {
	verb := slices.IndexFunc(inv.Args, wordList("run exec").has)
	if verb < 0 {
		return inv, false
	}
	// At least the image or the container comes between the verb and the command.
	for i := verb + 2; i < len(inv.Args); i++ {
		command := inv.Command
		command.Name = shell.ProgramName(inv.Args[i])
		command.Args = inv.Args[i+1:]
		if containerTools.has(command.Name) {
			break
		}
		inner, runsTests := parseInvocation(command)
		if runsTests && !inner.isIndirect && inner.runner.programs != "" {
			// The container may be detached, or the word may be the name of an image.
			inner.isGuess = true
			return inner, true
		}
	}
	return inv, false
}

func nameSuggestsTests(name string) bool {
	const testWords wordList = "test tests spec runtests"
	return slices.ContainsFunc(wordsOfName(name), testWords.has)
}

// parseRunnerArguments reports whether the runner is asked to run tests, and notes which ones and where.
func (inv *invocation) parseRunnerArguments() bool {
	// Some runners take one of these before the paths, as in "vitest run a.test.js".
	const modes wordList = "run watch related discover"

	inv.operands = shell.Operands(inv.Args, inv.optionsWithValue()...)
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
	if len(inv.operands) > 0 && modes.has(inv.operands[0]) {
		inv.operands = inv.operands[1:]
	}
	inv.applyLocationOptions(inv.Args)
	return true
}

func (inv *invocation) optionsWithValue() []string {
	options := inv.runner.valueOptions.plus(inv.runner.filterOptions).plus(folderOptions).words()
	return append(options, inv.packageOptions()...)
}

// isSkipArgument reports whether an argument makes the runner run no test.
func (inv *invocation) isSkipArgument(arg string) bool {
	name, _, _ := strings.Cut(arg, "=")
	if !inv.runner.skipArguments.has(name) {
		return false
	}
	// A plain word counts only as a subcommand. Elsewhere it may be the name of a test.
	isOption := strings.HasPrefix(arg, "-")
	isSubcommand := len(inv.operands) > 0 && inv.operands[0] == arg
	isNextestList := inv.Name == "cargo" && arg == "list"
	return isOption || isSubcommand || isNextestList
}

// needsVerb is false for a runner that has no verbs, or whose verb was given as an option, as in "node --test".
func (inv *invocation) needsVerb() bool {
	verbs := string(inv.runner.verbs)
	givenAsOption := strings.HasPrefix(verbs, "-") && inv.HasOption(verbs)
	return verbs != "" && !givenAsOption
}

// consumeVerb finds the verb that runs tests, and keeps only the operands after it. It reports false if there is none.
func (inv *invocation) consumeVerb() bool {
	// These may come before the verb, as in "npm run test" and "cargo +nightly test".
	const verbPrefixes wordList = "run run-script +*"

	index := slices.IndexFunc(inv.operands, inv.runner.isVerb)
	if index < 0 {
		return false
	}
	takesGoals := buildTools.has(inv.Name)
	// Any other word before it is another subcommand: "npm install test-utils" runs no test.
	if index > 0 && !takesGoals && !verbPrefixes.has(inv.operands[0]) {
		return false
	}
	verb := inv.operands[index]
	// Scripts such as "check" and "testdata" may run no test. "t" is npm's short form of "test".
	inv.isGuess = scriptRunners.has(inv.Name) && verb != "t" && !nameSuggestsTests(verb)
	isBunsOwnRunner := inv.Name == "bun" && verb == "test" && index == 0 && len(inv.namedPackages()) == 0
	if scriptRunners.has(inv.Name) && !isBunsOwnRunner {
		inv.task = verb
		if verb == "t" {
			inv.task = "test"
		}
	}
	if takesGoals {
		inv.operands = nil
	} else {
		inv.operands = inv.operands[index+1:]
	}
	return true
}

// isVerb also accepts a verb after a module's name, as in ":app:test".
func (r runner) isVerb(operand string) bool {
	lastPart := operand[strings.LastIndex(operand, ":")+1:]
	return r.verbs.has(operand) || r.verbs.has(lastPart)
}
