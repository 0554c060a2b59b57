package workflow

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/edit"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/state"
)

// StateWrite judges an edit tool's change to a state file, before it is made.
func StateWrite(radius Radius) event.Gate {
	return event.Gate{
		Name:     "state-write-validator",
		Concerns: func(e *event.Event) bool { return e.Kind == gate.Edit && slices.ContainsFunc(e.Changes(), writesState) },
		Check: func(e *event.Event) (verdict gate.Verdict, err error) {
			for _, change := range e.Changes() {
				if writesState(change) && err == nil && verdict.Outcome != gate.Block {
					verdict, err = judgeWrite(e, change, radius)
				}
			}
			return verdict, err
		},
	}
}

func writesState(change edit.Change) bool { return !change.Removed && state.IsFile(change.Path) }

func judgeWrite(e *event.Event, change edit.Change, radius Radius) (gate.Verdict, error) {
	disk, name := e.StateAt(change.Path), e.Project().Rel(change.Path)
	if disk.Err != nil && !errors.Is(disk.Err, state.ErrCorrupt) {
		return gate.Verdict{}, disk.Err
	}
	text, err := change.Apply(disk.Text())
	if err != nil {
		return gate.Verdict{}, fmt.Errorf("%s: %w", name, err)
	}
	var incoming state.State
	incoming.Result, err = state.ParseObject(text)
	switch {
	case errors.Is(err, state.ErrCorrupt) && disk.Exists():
		return gate.Verdict{Outcome: gate.Block, Message: say("STATE WRITE BLOCKED: the new %s %s, which would turn every workflow gate off.\n"+
			"Write the whole state as one complete JSON object.", name, err.Error())}, nil
	case errors.Is(err, state.ErrCorrupt):
		return gate.Verdict{Message: "There is no good state to lose.", Warnings: []string{say("the new %s %s, so no workflow gate will work", name, err.Error())}}, nil
	case err != nil:
		return gate.Verdict{}, fmt.Errorf("the new %s %w", name, err)
	}
	verdict := gate.Verdict{Message: "The state may be written.", Warnings: suspicions(incoming)}
	objections := slices.Concat(staleVersion(disk.State, incoming), regressions(disk.State, incoming))
	if len(objections) == 0 {
		objections, err = newView(e, disk).leavesUnmet(incoming, radius)
	}
	if disk.Exists() {
		verdict.Notice = loosening(disk.State, incoming)
	}
	if len(objections) > 0 {
		config, err := e.Project().Config()
		if change.Tool == edit.Whole || config.State.Edits == project.BlockStateEdits {
			verdict.Outcome, verdict.Notice, verdict.Message = gate.Block, "", "STATE WRITE BLOCKED. "+strings.Join(objections, "\n")
			return verdict, nil
		}
		verdict.Warnings = append(objections, verdict.Warnings...)
		return verdict, err
	}
	return verdict, err
}

// leavesUnmet applies the phase's gate to a write that moves past it.
func (v *view) leavesUnmet(incoming state.State, radius Radius) ([]string, error) {
	next := incoming.Workflow()
	from, had := v.active.Index()
	to, _ := next.Index()
	if v.active.Own && (to > from+1 || !keepsCourse(v.active, next)) {
		return []string{"This workflow moves one phase at a time: call advance_phase. Only the user can end it early, with: gatehouse workflow cancel"}, nil
	}
	if v.active.Phase == "" || !had || to <= from {
		return nil, nil
	}
	unmet, _, err := v.gate(radius)
	if len(unmet) > 0 && !v.active.Own {
		// One write may both record the phase's last result and move on.
		recorded := newView(v.e, &state.File{State: incoming})
		recorded.active, recorded.phase = v.active, incoming.PhasePath(v.active.Phase)
		if recorded.enforced() {
			unmet, _, err = recorded.gate(radius)
		}
	}
	if len(unmet) == 0 {
		return nil, err
	}
	return []string{say("Keep current_phase_index at %d until the gate of phase %s is met:", from, v.active.Phase) + listed(unmet)}, nil
}

// keepsCourse reports whether gatehouse's own workflow still has its phases, and is in the one that its index names.
func keepsCourse(was, now state.Workflow) bool {
	phases := state.Strings(now.Get("phases"))
	index, _ := now.Index()
	return now.Own && slices.Equal(phases, state.Strings(was.Get("phases"))) && slices.Index(phases, now.Phase) == index
}
