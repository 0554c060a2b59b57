package workflow

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/advice"
	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/edit"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/state"
	"github.com/gatehouse/gatehouse/checks/internal/workflow/builtin"
	"github.com/gatehouse/gatehouse/checks/internal/workflow/phase"
)

// StateWrite returns the gate that blocks a write of the workflow's state that is corrupt, is out of date, moves back
// or skips a phase's gate.
func StateWrite(planCoverage phase.PlanCoverage) event.Gate {
	return event.Gate{
		Name: "state-write-validator",
		Concerns: func(e *event.Event) bool {
			return e.Kind == gate.Edit && slices.ContainsFunc(e.Changes(), writesState)
		},
		Check: func(e *event.Event) (gate.Verdict, error) { return judgeWrites(e, planCoverage) },
	}
}

func writesState(change edit.Change) bool { return !change.Removed && state.IsFile(change.Path) }

func judgeWrites(e *event.Event, planCoverage phase.PlanCoverage) (gate.Verdict, error) {
	var verdict gate.Verdict
	var err error
	for _, change := range e.Changes() {
		if !writesState(change) {
			continue
		}
		verdict, err = judgeWrite(e, change, planCoverage)
		if err != nil || verdict.Outcome == gate.Block {
			break
		}
	}
	return verdict, err
}

func judgeWrite(e *event.Event, change edit.Change, planCoverage phase.PlanCoverage) (gate.Verdict, error) {
	disk := e.StateAt(change.Path)
	if disk.Err != nil && !errors.Is(disk.Err, state.ErrCorrupt) {
		return gate.Verdict{}, disk.Err
	}
	name := e.Project().Rel(change.Path)
	text, err := change.Apply(disk.Text())
	if err != nil {
		return gate.Verdict{}, fmt.Errorf("%s: %w", name, err)
	}
	incoming, err := state.Parse(text)
	if errors.Is(err, state.ErrCorrupt) {
		return judgeCorruptWrite(disk.State, name, err), nil
	}
	if err != nil {
		return gate.Verdict{}, fmt.Errorf("the new %s %w", name, err)
	}

	verdict := gate.Verdict{Message: "The state may be written.", Warnings: checkConsistency(incoming)}
	if disk.Exists() {
		verdict.Notice = noticeForUser(disk.State, incoming)
	}
	problems := slices.Concat(checkVersion(disk.State, incoming), checkRegressions(disk.State, incoming))
	if len(problems) == 0 {
		problems, err = checkAdvance(phase.NewView(e, disk), incoming, planCoverage)
	}
	if len(problems) == 0 {
		return verdict, err
	}

	// A partial edit is only warned about, unless the project says otherwise.
	config, err := e.Project().Config()
	if change.Tool == edit.Whole || config.State.Edits == project.BlockStateEdits {
		message := "STATE WRITE BLOCKED. " + strings.Join(problems, "\n")
		return gate.Verdict{Outcome: gate.Block, Message: message, Warnings: verdict.Warnings}, nil
	}
	verdict.Warnings = append(problems, verdict.Warnings...)
	return verdict, err
}

func judgeCorruptWrite(disk state.State, name string, parseErr error) gate.Verdict {
	if !disk.Exists() {
		warning := phase.SafeSprintf("the new %s %s, so no workflow gate will work", name, parseErr.Error())
		return gate.Verdict{Message: "There is no valid state on disk, so it may be written.", Warnings: []string{warning}}
	}
	message := phase.SafeSprintf("STATE WRITE BLOCKED: the new %s %s, which would turn every workflow gate off.\n"+
		"Write the whole state as one complete JSON object.", name, parseErr.Error())
	return gate.Verdict{Outcome: gate.Block, Message: message}
}

// checkAdvance applies the phase's gate to a write that moves past it.
func checkAdvance(v *phase.View, incoming state.State, planCoverage phase.PlanCoverage) ([]string, error) {
	after := incoming.Workflow()
	if v.Workflow.BuiltIn && !builtin.AllowsMove(v.Workflow, after) {
		return []string{"This workflow moves one phase at a time: call advance_phase. " +
			"Only the user can end it early, with: " + advice.Command("workflow cancel")}, nil
	}
	oldIndex, hadIndex := v.Workflow.PhaseIndex()
	newIndex, _ := after.PhaseIndex()
	if v.Key() == "" || !hadIndex || newIndex <= oldIndex {
		return nil, nil
	}
	findings, err := checkPhase(v, planCoverage)
	if len(findings.Unmet) > 0 && v.InISDLC() && incoming.EnforcesIterations() {
		// One write may both record the phase's last result and move on.
		withNewRecords := *v
		withNewRecords.State = incoming
		findings, err = checkPhase(&withNewRecords, planCoverage)
	}
	if len(findings.Unmet) == 0 {
		return nil, err
	}
	heading := phase.SafeSprintf("Keep current_phase_index at %d until the gate of phase %s is met:", oldIndex, v.Key())
	return []string{heading + phase.FormatUnmet(findings.Unmet)}, nil
}
