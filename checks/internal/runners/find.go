package runners

import (
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

// Find returns the commands of a line that run tests, and that end before the line does.
func Find(p *project.Project, commands []shell.Command) []Invocation {
	config, _ := p.Config()
	configured, _ := shell.Parse(config.Test.Command, p.Root)
	lineWaits := slices.ContainsFunc(commands, func(command shell.Command) bool { return command.Name == "wait" })

	var tests []Invocation
	for i, command := range commands {
		if command.Background && !lineWaits {
			continue
		}
		inv, runsTests := Read(command)
		isKnownRunner := runsTests && !inv.IsGuess
		if !isKnownRunner && len(configured) == 1 && repeats(command, configured[0]) {
			added := command.Args[len(configured[0].Args):]
			inv = Invocation{Command: command, Operands: shell.Operands(added)}
			runsTests = true
		}
		if runsTests {
			inv.Index = i
			tests = append(tests, inv)
		}
	}
	// Next to a command that names tests, a build or a commit is just another command.
	direct := slices.DeleteFunc(slices.Clone(tests), func(test Invocation) bool { return test.IsIndirect })
	if len(direct) > 0 {
		return direct
	}
	return tests
}

// repeats reports whether a command is the test command, perhaps with more options or with paths.
// Any other word after it may ask for something else, as in "./ci lint".
func repeats(command, testCommand shell.Command) bool {
	ownCount := len(testCommand.Args)
	if command.Name != testCommand.Name || len(command.Args) < ownCount {
		return false
	}
	if !slices.Equal(command.Args[:ownCount], testCommand.Args) || !startsInSamePlace(command, testCommand) {
		return false
	}
	added := command.Args[ownCount:]
	switch {
	case isShellCondition(command) || slices.ContainsFunc(added, skipOptions.Plus("--list").Has):
		return false
	case len(added) == 0 || strings.HasPrefix(added[0], "-"):
		return true
	default:
		file, _ := splitTarget(added[0])
		return project.Exists(command.Path(file))
	}
}

// startsInSamePlace tells "yarn workspace api verify" from "yarn workspace web verify" and from "yarn verify".
func startsInSamePlace(a, b shell.Command) bool {
	places := func(command shell.Command) []string {
		var names []string
		for _, launcher := range command.Launchers {
			names = append(names, launcher.Packages...)
			if launcher.InAllPackages {
				names = append(names, "*")
			}
		}
		return names
	}
	return slices.Equal(places(a), places(b))
}

// IsTestCommand reports whether a command runs tests, so that its output is not just the words that it was given.
func IsTestCommand(p *project.Project, command shell.Command) bool {
	tests := Find(p, []shell.Command{command})
	switch {
	case len(tests) == 0:
		return false
	case !tests[0].IsGuess:
		return true
	case tests[0].IsIndirect:
		return tests[0].Task != ""
	default:
		return !tests[0].hasInlineScript()
	}
}

// IsProjectCommand reports whether it is the configured or detected test command, with any arguments.
func (inv Invocation) IsProjectCommand(p *project.Project) bool {
	testCommand, err := FindTestCommand(p, inv.Dir)
	if err != nil {
		return false
	}
	commands, _ := shell.Parse(testCommand.Command, testCommand.Dir)
	return slices.ContainsFunc(commands, func(command shell.Command) bool {
		own, runsTests := Read(command)
		switch {
		case !runsTests || own.IsGuess || inv.IsGuess:
			return len(commands) == 1 && repeats(newInvocation(inv.Command).Command, newInvocation(command).Command)
		case inv.runner.has(runsEachEnvironment):
			// Another environment may only lint.
			return own.Name == inv.Name && slices.Equal(own.Args, inv.Args)
		default:
			bothRunScripts := shell.NodePackageManagers.Has(own.Name) && shell.NodePackageManagers.Has(inv.Name)
			return own.Task == inv.Task && (own.Name == inv.Name || bothRunScripts)
		}
	})
}

// LastInvocation returns the line's last command that runs tests or, if none is recognised, one that covers its folder.
func (t TestCommand) LastInvocation(p *project.Project) Invocation {
	commands, _ := shell.Parse(t.Command, t.Dir)
	tests := Find(p, commands)
	if len(tests) > 0 && project.Exists(tests[len(tests)-1].Dir) {
		return tests[len(tests)-1]
	}
	return Invocation{Command: shell.Command{Dir: t.Dir}}
}

// HidesExitCode reports whether the line can succeed although a part of it fails, as with a pipe.
func (t TestCommand) HidesExitCode() bool {
	commands, err := shell.Parse(t.Command, t.Dir)
	return err != nil || slices.ContainsFunc(commands, func(command shell.Command) bool { return command.ExitHidden })
}
