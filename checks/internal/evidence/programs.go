package evidence

import (
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/event"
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
		if !slices.Contains(tests, i) && command.Effect() == shell.MayWriteAnyFile {
			return true
		}
	}
	return false
}
