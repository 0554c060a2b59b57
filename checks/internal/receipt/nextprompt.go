package receipt

import (
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/conversation"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/problem"
)

// toldAtStop are the lines that the person saw at the last stop. The agent did not.
const toldAtStop conversation.Part[[]string] = "told_at_stop"

// NextPrompt spares the person from passing on what a stop has told them.
var NextPrompt = event.Recorder{
	Name:     Name,
	Concerns: func(e *event.Event) bool { return e.Kind == gate.Prompted && len(toldAtStop.In(e.Memory())) > 0 },
	Record:   remindAgent,
}

func keepForAgent(e *event.Event, told []problem.Problem) {
	var lines []string
	for _, p := range withEachRemedyOnce(gravestFirst(told)) {
		if p.Kind != problem.News {
			lines = append(lines, lineForAgent(p))
		}
	}
	if len(lines) > 0 {
		toldAtStop.Set(e.Memory(), lines[:min(len(lines), linesForAgent)])
	}
}

func remindAgent(e *event.Event) (event.Note, error) {
	reminder := "When you last stopped, the user was shown this:\n" + strings.Join(toldAtStop.In(e.Memory()), "\n") +
		"\nUnless they ask otherwise, put it right, or say why it is meant, before you say that the work is done."
	toldAtStop.Set(e.Memory(), nil)
	return event.Note{Warnings: []string{placedIn(e.Elsewhere, gate.Verdict{Notice: reminder}).Notice}}, nil
}
