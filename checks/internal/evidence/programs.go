package evidence

import (
	"github.com/gatehouse/gatehouse/checks/internal/event"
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
