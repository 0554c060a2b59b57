package blastradius

import (
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/handover"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
	"github.com/gatehouse/gatehouse/checks/internal/work"
)

// commitValueOptions are the options of git commit that take the next word.
var commitValueOptions = []string{"-m", "--message", "-am", "-qm", "-sm", "-F", "--file", "-C", "-c", "--author", "--date", "--trailer", "--fixup"}

// StagingOf reads what a command line's git commands put into its commit. In doubt, that is everything.
func StagingOf(commands []shell.Command) work.Staging {
	if slices.ContainsFunc(commands, mayStageUnseen) {
		return func(string, bool) bool { return true }
	}
	return func(path string, isTracked bool) bool {
		return slices.ContainsFunc(commands, func(command shell.Command) bool {
			git, isGit := command.Git()
			return isGit && stages(git, path, isTracked)
		})
	}
}

// mayStageUnseen is true of a tool for stacked branches, and of a program that runs git.
func mayStageUnseen(command shell.Command) bool {
	runsOneOfThem := command.Name != "git" && command.HasOption("git", "gt")
	return command.Name == "gt" || handover.Commits(command) || runsOneOfThem
}

func stages(git shell.Command, path string, isTracked bool) bool {
	switch git.Name {
	case "add", "stage", "rm", "mv":
		if !isTracked && git.HasFlag('u', "--update") {
			return false
		}
		operands := shell.Operands(git.Args)
		return len(operands) == 0 || project.MayHold(git.PathspecRoots(operands), path)
	case "commit":
		operands := shell.Operands(git.Args, commitValueOptions...)
		return isTracked && (git.HasFlag('a', "--all") || project.MayHold(git.PathspecRoots(operands), path))
	}
	return false
}
