package blastradius

import (
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/blastradius/classify"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
)

// turn is what one conversation has done since the person last wrote.
type turn struct {
	// Present says that the conversation has been in this worktree.
	Present bool `json:"present,omitempty"`
	// Touched are the planned files that it changed, and the coverage file.
	Touched []string `json:"touched,omitempty"`
	// Running has the planned files' stamps from before each unfinished shell command, by the id of the call.
	Running map[string]fileStamps `json:"running,omitempty"`
	// Blocks counts the blocked stops.
	Blocks          int `json:"blocks,omitempty"`
	OwedAtLastBlock int `json:"held,omitempty"`
	// Told is the last thing that the person was told. It outlasts the turn, so that nothing is said twice.
	Told string `json:"told,omitempty"`

	// TookUp is the plan that the conversation has set or worked on. It outlasts the turn.
	TookUp string `json:"took_up,omitempty"`
	// AskedForTable is set once the agent has been asked to end its plan with a table.
	AskedForTable bool `json:"asked_for_table,omitempty"`
	// Proposal was waiting for an answer when the context was cleared and this conversation began.
	Proposal *proposal `json:"proposal,omitempty"`
	// SeenPlans are the plan files that the conversation knows of, oldest first. They outlast the turn.
	SeenPlans []seenPlan `json:"seen_plans,omitempty"`
	// Watching is as Running, for the seen plans.
	Watching map[string]watchedCommand `json:"watching,omitempty"`
}

// next is the turn that begins when the person writes again.
func (t *turn) next() turn { return turn{Told: t.Told, TookUp: t.TookUp, SeenPlans: t.SeenPlans} }

func loadTurn(p *project.Project, conversation string) (turn, error) {
	return project.Load[turn](p, project.Turns.Record(conversation))
}

// updateTurn starts afresh from a damaged record: at worst one stop goes unchecked.
func updateTurn(e *event.Event, change func(*turn)) error {
	return project.Amend(e.Project(), project.Turns.Record(e.Conversation), func(t *turn) {
		change(t)
		t.Present = true
	})
}

// markTold notes that the person is told text. It reports false if that is what they were last told.
func markTold(e *event.Event, text string) bool {
	isNew := true
	_ = updateTurn(e, func(t *turn) {
		isNew = t.Told != text
		t.Told = text
	})
	return isNew
}

func (t *turn) touch(files ...string) {
	t.Touched = append(t.Touched, files...)
	slices.Sort(t.Touched)
	t.Touched = slices.Compact(t.Touched)
}

// coveredAny reports whether this turn changed any of the items.
func (t *turn) coveredAny(p *project.Project, items classify.Items) bool {
	wasTouched := func(target string) bool { return slices.Contains(t.Touched, p.FromTop(target)) }
	for _, it := range items.With(classify.Covered) {
		if slices.Contains(t.Touched, it.Path) || slices.ContainsFunc(it.Targets, wasTouched) {
			return true
		}
	}
	return false
}
