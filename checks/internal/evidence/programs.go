package evidence

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

// surelyRunTests lists the positions of the commands of a line that are known to run tests.
func surelyRunTests(e *event.Event) []int {
	commands, _ := e.Commands()
	var positions []int
	for _, test := range findTestCommands(e.Project(), commands) {
		if !test.isGuess {
			positions = append(positions, test.index)
		}
	}
	return positions
}

// RunsTests reports whether a command line is known to run tests.
func RunsTests(e *event.Event) bool { return len(surelyRunTests(e)) > 0 }

// RunsOtherPrograms reports whether a command line may write files in another way than by a plain write or a test run.
func RunsOtherPrograms(e *event.Event) bool {
	commands, _ := e.Commands()
	tests := surelyRunTests(e)
	for i, command := range commands {
		if !slices.Contains(tests, i) && mayWriteUnseen(command) {
			return true
		}
	}
	return false
}

// mayWriteUnseen reports whether a command may write files that its words do not name.
func mayWriteUnseen(command shell.Command) bool {
	// Where its output goes says nothing of what the program itself writes.
	command.Redirects = nil
	if RewritesWithGit(command) {
		return true
	}
	namesItsFiles := len(shell.Writes([]shell.Command{command})) > 0
	return command.MayEdit() && !namesItsFiles && !onlyReads(command)
}

// onlyReads knows the programs that agents read code with, and that write only with certain options.
func onlyReads(command shell.Command) bool {
	switch command.Name {
	case "sed":
		isInPlace := func(arg string) bool { return strings.HasPrefix(arg, "-") && strings.Contains(arg, "i") }
		return !slices.ContainsFunc(command.Args, isInPlace)
	case "find":
		return !command.HasOption("-delete", "-exec", "-execdir", "-ok", "-okdir")
	case "sort":
		return !command.HasOption("-o", "--output")
	}
	return command.Name == "nl" || command.Name == "mkdir"
}

// RewritesWithGit reports whether git is to change files within the work, rather than move to other work.
func RewritesWithGit(command shell.Command) bool {
	git, ok := command.Git()
	if !ok {
		return false
	}
	switch git.Name {
	case "restore", "revert", "cherry-pick", "am":
		return true
	case "checkout":
		isFile := func(arg string) bool { return arg == "--" || project.Exists(filepath.Join(git.Dir, arg)) }
		return slices.ContainsFunc(git.Args, isFile)
	}
	return false
}
