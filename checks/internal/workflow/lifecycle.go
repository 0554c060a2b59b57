package workflow

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/advice"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/receipt"
	"github.com/gatehouse/gatehouse/checks/internal/state"
	"github.com/gatehouse/gatehouse/checks/internal/workflow/builtin"
	"github.com/gatehouse/gatehouse/checks/internal/workflow/isdlc"
	"github.com/gatehouse/gatehouse/checks/internal/workflow/phase"
)

// gitignore keeps a state folder that gatehouse made out of git.
const gitignore = ".gitignore\nstate.json\nstate-archive.json\nhook-activity.log\n"

func noWorkflowError() error {
	return errors.New("no workflow is active; the user can begin one with: " + advice.Command("workflow start"))
}

// Start begins the built-in workflow, with the project's phases if it has any.
func Start(e *event.Event, description string) (string, error) {
	v := phase.LoadView(e)
	if v.Workflow.Exists() {
		return "", errors.New(phase.SafeSprintf(
			"a workflow is already active, in phase %s; finish it, or run: ", v.Key()) + advice.Command("workflow cancel"))
	}
	p := e.Project()
	phases, err := builtin.Phases(p)
	if err != nil {
		return "", err
	}
	if !state.HasFolder(p) {
		if err := p.Write(p.Abs(state.Folder+"/.gitignore"), []byte(gitignore)); err != nil {
			return "", err
		}
	}
	var names []string
	for _, configured := range phases {
		names = append(names, configured.Name)
	}
	message := phase.SafeSprintf("Started a workflow with the phases %s. The current phase is %s.",
		strings.Join(names, ", "), names[0])
	return message, v.ChangeOrFail(func(d *state.Draft) { d.StartWorkflow(description, names) })
}

// Advance ends the current phase, whose gate the caller has checked, and says what comes next.
func Advance(e *event.Event) (string, error) {
	v := phase.LoadView(e)
	current := v.Key()
	if current == "" {
		return "", cmp.Or(v.File.Err, noWorkflowError())
	}
	keys, err := isdlc.PhaseKeys(v)
	if err != nil {
		return "", err
	}
	index := slices.Index(keys, current)
	if index < 0 {
		return "", errors.New(phase.SafeSprintf(
			"the workflow's list of phases does not have %s, so the next one is not known", current))
	}
	next := index + 1
	hasNext := next < len(keys)
	var message string
	switch {
	case hasNext:
		message = phase.SafeSprintf("Phase %s is complete. The current phase is %s.", current, keys[next])
	case v.Workflow.BuiltIn:
		message = phase.SafeSprintf("Phase %s is complete, and the workflow with it.", current)
	default:
		message = phase.SafeSprintf("Phase %s is complete, and was the last. Let iSDLC finalize the workflow.", current)
	}
	return message, v.ChangeOrFail(func(d *state.Draft) {
		d.CompletePhase(current, next)
		if hasNext {
			d.EnterPhase(keys[next])
		} else if v.Workflow.BuiltIn {
			d.CompleteWorkflow()
		}
	})
}

// Approve records that the person accepts the current phase's escalations, or the phase itself.
func Approve(e *event.Event) (string, error) {
	v := phase.LoadView(e)
	current := v.Key()
	if current == "" {
		return "", cmp.Or(v.File.Err, noWorkflowError())
	}
	var subjects []string
	var approvals []func(*state.Draft, string)
	if v.Record().Tests().Escalated() {
		subjects = append(subjects, "the escalated tests")
		approvals = append(approvals, (*state.Draft).ApproveTests)
	}
	if v.Record().Constitution().Escalated() {
		subjects = append(subjects, "the escalated constitutional validation")
		approvals = append(approvals, (*state.Draft).ApproveConstitution)
	}
	if v.Workflow.BuiltIn && builtin.RequiresApproval(v) {
		subjects = append(subjects, "the work")
		approvals = append(approvals, (*state.Draft).ApprovePhase)
	}
	if v.Workflow.BuiltIn && len(receipt.VanishedTests(e)) > 0 {
		// The person is asked about that alone, and may not mean to approve the phase.
		message := "Approved the removal of the tests that were failing."
		return message, evidence.ForgetFailingTests(e)
	}
	if len(approvals) == 0 {
		return "", errors.New(phase.SafeSprintf(
			"nothing in phase %s awaits approval; to see what it needs, run: ", current) + advice.Command("workflow status"))
	}
	message := phase.SafeSprintf("Approved %s of phase %s.", strings.Join(subjects, " and "), current)
	return message, v.ChangeOrFail(func(d *state.Draft) {
		for _, approve := range approvals {
			approve(d, current)
		}
		d.RemoveEscalations(current)
	})
}

// Cancel ends the active workflow where it is.
func Cancel(e *event.Event, reason string) (string, error) {
	v := phase.LoadView(e)
	if !v.Workflow.Exists() {
		return "", cmp.Or(v.File.Err, noWorkflowError())
	}
	message := phase.SafeSprintf("Cancelled the workflow in phase %s.", v.Key())
	return message, v.ChangeOrFail(func(d *state.Draft) { d.CancelWorkflow(reason) })
}
