package workflow

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/state"
)

// ownFiles keeps a state folder that gatehouse made out of git.
const ownFiles = ".gitignore\nstate.json\nstate-archive.json\nhook-activity.log\n"

type started struct {
	Type        string   `json:"type"`
	ManagedBy   string   `json:"managed_by"`
	Format      int      `json:"format"`
	Description string   `json:"description,omitempty"`
	StartedAt   string   `json:"started_at"`
	Phases      []string `json:"phases"`
	Index       int      `json:"current_phase_index"`
}

// Start begins the project's own workflow, or the built-in one.
func Start(e *event.Event, description string) (string, error) {
	v, p := look(e), e.Project()
	if v.active.Exists() {
		return "", errors.New(say("a workflow is already active, in phase %s; finish it, or run: gatehouse workflow cancel", v.active.Phase))
	}
	phases, err := ownPhases(p)
	if err == nil && !state.HasFolder(p) {
		err = p.Write(p.Abs(state.Folder+"/.gitignore"), []byte(ownFiles))
	}
	if err != nil {
		return "", err
	}
	var names []string
	for _, phase := range phases {
		names = append(names, phase.name)
	}
	return say("Started a workflow with the phases %s. The current phase is %s.", strings.Join(names, ", "), names[0]), v.transition(func(d *state.Draft) {
		if !d.Exists() {
			d.Set(creatorKey, state.Owner)
		}
		d.Set("active_workflow", started{Type: state.Owner, ManagedBy: state.Owner, Format: ownFormat, Description: description, StartedAt: state.Now(), Phases: names})
		for _, name := range names {
			d.Set("active_workflow.phase_status."+state.Key(name), "pending")
			d.Delete(d.PhasePath(name))
		}
		enter(d, names[0])
	})
}

// Approve records that the person accepts the current phase's escalations, or the phase itself.
func Approve(e *event.Event) (string, error) {
	v := look(e)
	if v.active.Phase == "" {
		return "", cmp.Or(v.file.Err, errNoWorkflow)
	}
	var keys, subjects []string
	for _, part := range [][2]string{{state.Tests, "the escalated tests"}, {state.Constitution, "the escalated constitutional validation"}} {
		if v.Get(v.phase+part[0]+".status").Str == "escalated" {
			keys, subjects = append(keys, part[0]+approvalKey), append(subjects, part[1])
		}
	}
	// A record that someone else escalated may have been left open.
	if slices.Contains(keys, state.Tests+approvalKey) {
		keys = append(keys, state.Tests+".completed")
	}
	if phase, _ := v.ownPhase(); v.active.Own && slices.Contains(phase.requires, "approval") {
		keys, subjects = append(keys, phaseApproval), append(subjects, "the work")
	}
	if len(keys) == 0 {
		return "", errors.New(say("nothing in phase %s awaits approval; to see what it needs, run: gatehouse workflow status", v.active.Phase))
	}
	return say("Approved %s of phase %s.", strings.Join(subjects, " and "), v.active.Phase), v.transition(func(d *state.Draft) {
		for _, key := range keys {
			d.Set(v.phase+key, true)
		}
		for i, pending := range slices.Backward(d.Get("pending_escalations").Array()) {
			if pending.Get("phase").Str == v.active.Phase {
				d.Delete(fmt.Sprint("pending_escalations.", i))
			}
		}
	})
}

// Cancel ends the active workflow where it is.
func Cancel(e *event.Event, reason string) (string, error) {
	v := look(e)
	if !v.active.Exists() {
		return "", cmp.Or(v.file.Err, errNoWorkflow)
	}
	return say("Cancelled the workflow in phase %s.", v.active.Phase), v.transition(func(d *state.Draft) {
		if reason != "" {
			d.Set("active_workflow.cancellation_reason", reason)
		}
		v.end(d, "cancelled")
	})
}

// end moves the active workflow to the history. status is completed or cancelled.
func (v *view) end(d *state.Draft, status string) {
	d.Set("active_workflow.status", status)
	d.Set("active_workflow."+status+"_at", state.Now())
	d.Append("workflow_history", raw(d.Get("active_workflow")))
	d.Set("active_workflow", nil)
	complete(v.e, v.file.Path, d)
}
