package tdd

import (
	"errors"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/catches"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/report"
)

// Edits is a recorder, so that an action that a later gate stops leaves no record.
var Edits = event.Recorder{
	Name:     Name,
	Concerns: func(e *event.Event) bool { return changesFiles(e) && len(checkerFor(e).passed) > 0 },
	Record:   recordEdits,
}

func recordEdits(e *event.Event) (event.Note, error) {
	c := checkerFor(e)
	rememberForStop(e, c.passed)
	for _, file := range c.approved {
		catches.EditPassed(e, file, report.PutRight)
	}
	err := errors.Join(
		c.data.SaveModification(e.Action),
		saveRemovedCode(c.project, c.passed),
	)
	if err != nil {
		return event.Note{Notice: gate.Printable("The edit was not recorded: " + err.Error())}, nil
	}
	return event.Note{}, nil
}
