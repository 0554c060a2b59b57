package blastradius

import (
	"fmt"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/planstore"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
)

// Briefing tells the agent what is owed when a conversation starts or resumes, and retires a finished plan at a start.
var Briefing = event.Recorder{
	Name:     Name,
	Concerns: func(e *event.Event) bool { return e.Kind == gate.Started || e.Kind == gate.Resumed },
	Record:   brief,
}

func brief(e *event.Event) (event.Note, error) {
	a, err := openPlan(e, "")
	if err != nil || !a.found() {
		return event.Note{}, err
	}
	var s assessment
	// A plan that names no file owes nothing, and whoever set it has been told so.
	if !a.namesNoFile() {
		s, err = a.assess(Query{})
		if err != nil {
			return event.Note{}, err
		}
	}
	owed := s.owed().Paths()
	if len(owed) > 0 {
		briefing := fmt.Sprintf("The active plan %s has %d of its %d files still to change: %s. "+
			"If you are asked to work on it, change each or defer it with record_deferral before you finish. "+
			"If you are asked for something else, leave it.",
			gate.Printable(a.path), len(owed), len(s.items), listInSentence(owed))
		return event.Note{Warnings: []string{briefing}}, nil
	}

	if e.Kind != gate.Started || !a.record.WasSet() || isMidOperation(a.project) {
		return event.Note{}, nil
	}
	a.updateRecord(a.record, (*planstore.Record).End)
	return event.Note{Message: gate.Printable(a.path) + " is finished, so it is no longer active."}, nil
}

// isMidOperation reports whether the working tree is that of a merge or a rebase, which may yet be aborted.
func isMidOperation(p *project.Project) bool {
	repo, err := p.Repo()
	return err == nil && repo.IsMidOperation()
}
