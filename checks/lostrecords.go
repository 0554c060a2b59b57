package checks

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/handover"
	"github.com/gatehouse/gatehouse/checks/internal/project"
)

// lostRecords tells the person, once, that the file of an active plan, the TDD switch or a workflow has been removed.
var lostRecords = event.Recorder{
	Name: "records",
	Concerns: func(e *event.Event) bool {
		return slices.Contains([]gate.Kind{gate.Started, gate.Resumed, gate.Prompted, gate.Stop}, e.Kind) || handover.MayBeIn(e)
	},
	Record: tellOfLostRecords,
}

func tellOfLostRecords(e *event.Event) (event.Note, error) {
	p := e.Project()
	lost := p.LostFiles()
	for path := range lost {
		p.MarkVital(path, "")
	}
	// Another program may have written the state.
	if e.Kind == gate.Started && e.State().Err == nil {
		e.State().MarkVital()
	}
	return event.Note{Notice: strings.Join(describeLost(p, lost), "\n")}, nil
}

func describeLost(p *project.Project, lost map[string]string) []string {
	var lines []string
	for _, path := range slices.Sorted(maps.Keys(lost)) {
		lines = append(lines, gate.Printable(fmt.Sprintf(
			"This project has lost %s: %s was removed, as by git clean or git stash. Restore that file, or set it up again.",
			lost[path], p.Rel(path))))
	}
	return lines
}
