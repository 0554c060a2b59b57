package evidence

import (
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

// ranOnOtherCode reports whether the line changed the files for its tests and then put them back,
// as in "git stash; go test; git stash pop".
func (l finishedLine) ranOnOtherCode() bool {
	return slices.ContainsFunc(l.tests, func(test testCommand) bool {
		before := l.commands[:test.index]
		isChanged := slices.ContainsFunc(before, replacesFiles) || len(shell.Writes(before)) > 0
		return isChanged && slices.ContainsFunc(l.commands[test.index+1:], restoresFiles)
	})
}

// restoresFiles reports whether a command puts a stored version of the files in the working tree.
func restoresFiles(command shell.Command) bool {
	git, _ := command.Git()
	switch git.Name {
	case "stash":
		return !git.HasOption("list", "show", "drop", "clear")
	case "checkout", "switch":
		onlyNamesBranch := git.HasOption("-b", "-B", "-c", "-C") && len(shell.Operands(git.Args)) == 1
		return !onlyNamesBranch
	case "restore":
		return !git.HasOption("--staged") || git.HasOption("--worktree")
	case "reset":
		return git.HasOption("--hard")
	default:
		return false
	}
}

// replacesFiles reports whether git may change the files of the working tree.
func replacesFiles(command shell.Command) bool {
	const mergingCommands wordList = "pull merge rebase cherry-pick revert apply am bisect"
	git, _ := command.Git()
	return restoresFiles(command) || mergingCommands.has(git.Name)
}

// isTemporaryCopy reports whether a folder, which is unknown or gone, was a copy of the project.
func isTemporaryCopy(p *project.Project, dir string, commands []shell.Command) bool {
	makesCopy := func(command shell.Command) bool {
		git, _ := command.Git()
		return git.Name == "worktree" || git.Name == "clone" || command.Name == "mktemp"
	}
	isOutside := dir != "" && !p.Contains(dir)
	return isOutside || slices.ContainsFunc(commands, makesCopy)
}
