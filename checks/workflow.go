package checks

import (
	"context"
	"fmt"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/catches"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/state"
	"github.com/gatehouse/gatehouse/checks/internal/workflow"
	"github.com/gatehouse/gatehouse/checks/report"
)

// ValidateState gives the verdict that the hook would give on writing content to
// a state file. An empty path is the project's, and nil content is what the file holds now.
func (w Workspace) ValidateState(ctx context.Context, path string, content *string) (gate.Verdict, error) {
	return requestOnFile(ctx, w, path, func(e *event.Event, path string) (gate.Verdict, error) {
		if path == "" {
			path = e.State().Path
		} else if !state.IsFile(e.Project().Abs(path)) {
			return gate.Verdict{}, fmt.Errorf("%s is not a state file; leave the path out for this project's own", path)
		}
		file := gate.File{Path: e.Project().Abs(path), Content: content}
		if content == nil {
			onDisk := e.StateAt(file.Path)
			if onDisk.Err != nil {
				return gate.Verdict{}, onDisk.Err
			}
			if !onDisk.Exists() {
				return gate.Verdict{}, fmt.Errorf("there is no %s", e.Project().Rel(file.Path))
			}
		}
		e.Files = []gate.File{file}
		validation := check{gate: stateWrite.Name, request: "validate"}
		verdict := validation.run(e, func() (gate.Verdict, error) { return stateWrite.Check(e) })
		if content == nil && verdict.Outcome == gate.Pass {
			verdict.Message = "No new content was given. The state on disk is valid."
		}
		return verdict, nil
	})
}

// PhaseGate lists what keeps the active workflow's phase from ending.
func (w Workspace) PhaseGate(ctx context.Context) (report.Phase, error) {
	return request(ctx, w, func(e *event.Event) (report.Phase, error) { return phaseGate(e), nil })
}

func phaseGate(e *event.Event) report.Phase {
	result := workflow.Status(e)
	phaseCheck := check{gate: workflow.Name, request: "phase gate"}
	verdict := phaseCheck.run(e, func() (gate.Verdict, error) {
		var err error
		result, err = workflow.Check(e, planCoverage)
		return result.Verdict, err
	})
	result.Verdict = verdict
	return result
}

// AdvancePhase moves to the next phase, unless [Workspace.PhaseGate] blocks.
func (w Workspace) AdvancePhase(ctx context.Context) (report.Phase, error) {
	return request(ctx, w, func(e *event.Event) (report.Phase, error) {
		checked := phaseGate(e)
		if checked.Outcome == gate.Block && checked.Cause == nil && checked.Phase != "" {
			catches.PhaseBlocked(e)
		}
		// A configuration that cannot be read could hide any requirement.
		_, configErr := e.Project().Config()
		if checked.Outcome == gate.Block || configErr != nil {
			return checked, nil
		}
		if checked.Outcome == gate.Unknown {
			checked.Notice = checked.Message
		}
		finished := catches.OfPhase(e)
		result, err := applyWorkflowChange(e, "advance", checked.Verdict, workflow.Advance)
		if err == nil {
			catches.PhaseFinished(e, finished)
		}
		return result, err
	})
}

// StartWorkflow begins the workflow of the configuration, or the built-in one.
func (w Workspace) StartWorkflow(ctx context.Context, description string) (report.Phase, error) {
	return w.changeWorkflow(ctx, "start", func(e *event.Event) (string, error) { return workflow.Start(e, description) })
}

// ApproveWorkflow records a person's approval of the current phase or its escalations.
func (w Workspace) ApproveWorkflow(ctx context.Context) (report.Phase, error) {
	return w.changeWorkflow(ctx, "approve", workflow.Approve)
}

// CancelWorkflow ends the active workflow on a person's word.
func (w Workspace) CancelWorkflow(ctx context.Context, reason string) (report.Phase, error) {
	return w.changeWorkflow(ctx, "cancel", func(e *event.Event) (string, error) { return workflow.Cancel(e, reason) })
}

// workflowChange changes the state in memory, and says in a sentence what it did.
type workflowChange func(*event.Event) (string, error)

func (w Workspace) changeWorkflow(ctx context.Context, name string, change workflowChange) (report.Phase, error) {
	return request(ctx, w, func(e *event.Event) (report.Phase, error) {
		return applyWorkflowChange(e, name, gate.Verdict{}, change)
	})
}

func applyWorkflowChange(e *event.Event, name string, verdict gate.Verdict, change workflowChange) (report.Phase, error) {
	message, err := change(e)
	if err != nil {
		return report.Phase{}, err
	}
	if err := e.SaveState(); err != nil {
		return report.Phase{}, err
	}
	verdict.Message = message
	result := workflow.Status(e)
	result.Verdict = confirm(e, workflow.Name, "workflow "+name, verdict)
	return result, nil
}
