package blastradius

import (
	"fmt"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
)

// Briefing tells the agent what is owed when a conversation starts or has been
// compacted. A new conversation retires a plan that is finished.
var Briefing = event.Recorder{
	Name:     Name,
	Concerns: func(e *event.Event) bool { return e.Kind == gate.Started || e.Kind == gate.Resumed },
	Record:   brief,
}

func brief(e *event.Event) (event.Note, error) {
	a, err := openPlan(e, "")
	if err != nil || a.path == "" {
		return event.Note{}, err
	}
	var items []item
	// A plan that names no file owes nothing, and whoever set it has been told so.
	if len(a.files) > 0 {
		if items, _, err = a.classify(Query{}); err != nil {
			return event.Note{}, err
		}
	}
	owed := pathsOf(items, unaddressed)
	if len(owed) == 0 {
		if e.Kind == gate.Resumed || a.record == nil || a.record.Origin == wasFound {
			return event.Note{}, nil
		}
		a.amend(a.record, func(r *record) { r.Standing = retired })
		return event.Note{Message: gate.Printable(a.path) + " owes nothing and has retired."}, nil
	}
	briefing := fmt.Sprintf("The active plan %s still owes %d of its %d files: %s. If you are asked to work on it, change each or defer it "+
		"with record_deferral before you hand over. If you are asked for something else, leave it.", gate.Printable(a.path), len(owed), len(items), inWords(owed))
	return event.Note{Warnings: []string{briefing}}, nil
}
