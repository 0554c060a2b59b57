package checks

import (
	"errors"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

// commandLimits says so when a command is too large to read, since every other gate then sees nothing in it.
var commandLimits = event.Gate{
	Name:     "limits",
	Concerns: func(e *event.Event) bool { return e.Kind == gate.Run },
	Check: func(e *event.Event) (gate.Verdict, error) {
		if _, err := e.Commands(); errors.Is(err, shell.ErrPastLimit) {
			return gate.Verdict{}, err
		}
		return gate.Verdict{}, nil
	},
}
