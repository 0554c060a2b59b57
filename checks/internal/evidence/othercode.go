package evidence

import (
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/runners"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

// ranOnOtherCode reports whether the line changed the files for its tests and then put them back,
// as in "git stash; go test; git stash pop".
func (l finishedLine) ranOnOtherCode() bool {
	return slices.ContainsFunc(l.tests, func(test runners.Invocation) bool {
		before := l.commands[:test.Index]
		isChanged := slices.ContainsFunc(before, shell.Command.ReplacesFiles) || len(shell.Writes(before)) > 0
		return isChanged && slices.ContainsFunc(l.commands[test.Index+1:], shell.Command.RestoresFiles)
	})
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
