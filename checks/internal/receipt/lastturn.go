package receipt

import (
	"github.com/gatehouse/gatehouse/checks/internal/audit"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/report"
)

// LastTurn is what [Stop] has found, for the gates that come after it. It is empty if the turn changed nothing.
type LastTurn struct {
	// Examined is set if the turn's changes were searched for findings.
	Examined bool
	Tests    report.Tests
	Findings []report.WorkFinding
	// FreeLines is the room that is left in the notice.
	FreeLines int

	// byPrograms are the files that were written in a turn that ran a program.
	byPrograms []string
}

// ProgramsChanges compares the files that a program may have written with how the conversation found them.
func (t *LastTurn) ProgramsChanges(e *event.Event) []audit.Change {
	if len(t.byPrograms) == 0 {
		return nil
	}
	// The files that cannot be compared are left out.
	w, _ := workOn(e.Project(), loadActivity(e).BeganAt, t.byPrograms)
	changes, _ := w.read()
	return changes
}

// LastTurnOf returns the event's one LastTurn.
func LastTurnOf(e *event.Event) *LastTurn {
	return event.Shared(e, func() *LastTurn { return &LastTurn{FreeLines: linesForPerson} })
}
