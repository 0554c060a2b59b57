package workflow

import (
	"cmp"
	"errors"
	"slices"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/state"
	"github.com/gatehouse/gatehouse/checks/report"
)

var errNoWorkflow = errors.New("no workflow is active; the user can begin one with: gatehouse workflow start")

// gate lists all that keeps the current phase from ending. Its error is about a part that could not be checked.
func (v *view) gate(radius Radius) (unmet []report.Requirement, warnings []string, err error) {
	if v.active.Own {
		return v.unmetOwn(radius)
	}
	unmet, err = v.unmet()
	r, _ := v.requirements()
	if warnings = r.warnings; v.implementsPlan() {
		coverage, radiusErr := radius(v.e)
		return append(unmet, unmetRadius(coverage)...), slices.Concat(warnings, coverage.Warnings), cmp.Or(err, radiusErr)
	}
	return unmet, warnings, err
}

// Standing says where the workflow stands, with the changes of this event.
func Standing(e *event.Event) report.Phase {
	v := newView(e, e.State())
	result := report.Phase{Workflow: v.active.Type, Phase: v.active.Phase, Phases: []string{}, Unmet: []report.Requirement{}}
	if v.active.Exists() {
		result.Phases, _ = v.phaseList()
	}
	return result
}

// Check lists every unmet requirement of the current phase, and changes nothing.
func Check(e *event.Event, radius Radius) (report.Phase, error) {
	v, result := look(e), Standing(e)
	if v.active.Phase == "" {
		result.Message = "No workflow is active."
		return result, v.file.Err
	}
	unmet, warnings, err := v.gate(radius)
	if result.Message, result.Warnings = v.metMessage(), warnings; len(unmet) == 0 {
		return result, err
	}
	if err != nil {
		result.Warnings = append(result.Warnings, say("not everything could be checked: %s", err.Error()))
	}
	result.Outcome, result.Message, result.Unmet = gate.Block, v.blockedMessage(unmet), unmet
	return result, nil
}

// Advance ends the current phase, whose gate the caller has checked, and says what comes next.
func Advance(e *event.Event) (string, error) {
	v := look(e)
	if v.active.Phase == "" {
		return "", cmp.Or(v.file.Err, errNoWorkflow)
	}
	phases, err := v.phaseList()
	next := slices.Index(phases, v.active.Phase) + 1
	if next == 0 {
		return "", cmp.Or(err, errors.New(say("the workflow's list of phases does not have %s, so the next one cannot be told", v.active.Phase)))
	}
	message := say("Phase %s is complete, and was the last. Let iSDLC finalize the workflow.", v.active.Phase)
	if next < len(phases) {
		message = say("Phase %s is complete. The current phase is %s.", v.active.Phase, phases[next])
	} else if v.active.Own {
		message = say("Phase %s is complete, and the workflow with it.", v.active.Phase)
	}
	return message, v.transition(func(d *state.Draft) {
		setStatus(d, v.active.Phase, "completed", "completed")
		d.Set(v.phase+".gate_passed", true)
		d.Delete(v.phase + ".gate_validation")
		d.Set("active_workflow.current_phase_index", next)
		if next < len(phases) {
			enter(d, phases[next])
		} else if v.active.Own {
			v.end(d, "completed")
		}
	})
}

// transition is [view.record] for a change that must not be dropped in silence.
func (v *view) transition(change func(*state.Draft)) error {
	return v.file.Change(func(d *state.Draft) {
		if now := d.Workflow(); now.Exists() != v.active.Exists() || now.Phase != v.active.Phase {
			d.Refuse(errors.New("another process has just moved the workflow; look at it again"))
			return
		}
		change(d)
	})
}

func enter(d *state.Draft, phase string) {
	d.Set("active_workflow.current_phase", phase)
	d.Set("current_phase", phase)
	setStatus(d, phase, "in_progress", "started")
}

func setStatus(d *state.Draft, phase, status, timeKey string) {
	d.Set("active_workflow.phase_status."+state.Key(phase), status)
	d.Set(d.PhasePath(phase)+".status", status)
	d.Set(d.PhasePath(phase)+"."+timeKey, state.Now())
}
