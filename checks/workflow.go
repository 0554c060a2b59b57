package checks

import (
	"context"
	"fmt"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/state"
	"github.com/gatehouse/gatehouse/checks/internal/workflow"
	"github.com/gatehouse/gatehouse/checks/report"
)

// ValidateState gives the verdict that the hook would give on writing content to
// a state file. An empty path is the project's, and nil content is what the file holds now.
func (w Workspace) ValidateState(ctx context.Context, path string, content *string) (gate.Verdict, error) {
	return request(ctx, w, path, func(e *event.Event, path string) (gate.Verdict, error) {
		if path == "" {
			path = e.State().Path
		} else if !state.IsFile(e.Project().Abs(path)) {
			return gate.Verdict{}, fmt.Errorf("%s is not a state file; leave the path out for this project's own", path)
		}
		file := gate.File{Path: e.Project().Abs(path), Content: content}
		if content == nil {
			disk := e.StateAt(file.Path)
			if !disk.Exists() && disk.Err == nil {
				return gate.Verdict{}, fmt.Errorf("there is no %s", e.Project().Rel(file.Path))
			} else if disk.Err != nil {
				return gate.Verdict{}, disk.Err
			}
		}
		e.Files = []gate.File{file}
		verdict := decide(e, stateWrite.Name, "validate", true, func() (gate.Verdict, error) { return stateWrite.Check(e) })
		if content == nil && verdict.Outcome == gate.Pass {
			verdict.Message = "No new content was given. The state on disk is valid."
		}
		return verdict, nil
	})
}

// PhaseGate lists what keeps the active workflow's phase from ending.
func (w Workspace) PhaseGate(ctx context.Context) (report.Phase, error) {
	return request(ctx, w, "", func(e *event.Event, _ string) (report.Phase, error) { return phaseGate(e), nil })
}

func phaseGate(e *event.Event) report.Phase {
	result := workflow.Standing(e)
	verdict := decide(e, workflow.Name, "phase gate", true, func() (_ gate.Verdict, err error) {
		result, err = workflow.Check(e, radius)
		return result.Verdict, err
	})
	result.Verdict = verdict
	return result
}

// AdvancePhase moves to the next phase, unless [Workspace.PhaseGate] blocks.
func (w Workspace) AdvancePhase(ctx context.Context) (report.Phase, error) {
	return request(ctx, w, "", func(e *event.Event, _ string) (report.Phase, error) {
		checked := phaseGate(e)
		// A configuration that cannot be read could hide any requirement.
		if _, err := e.Project().Config(); checked.Outcome == gate.Block || err != nil {
			return checked, nil
		}
		if checked.Outcome == gate.Unknown {
			checked.Notice = checked.Message
		}
		return moveWorkflow(e, "advance", checked.Verdict, func() (string, error) { return workflow.Advance(e) })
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

func (w Workspace) changeWorkflow(ctx context.Context, name string, change func(*event.Event) (string, error)) (report.Phase, error) {
	return request(ctx, w, "", func(e *event.Event, _ string) (report.Phase, error) {
		return moveWorkflow(e, name, gate.Verdict{}, func() (string, error) { return change(e) })
	})
}

func moveWorkflow(e *event.Event, name string, verdict gate.Verdict, change func() (string, error)) (_ report.Phase, err error) {
	if verdict.Message, err = change(); err == nil {
		err = e.SaveState()
	}
	result := workflow.Standing(e)
	result.Verdict = verdict
	err = confirm(e, workflow.Name, "workflow "+name, &result.Verdict, err)
	return result, err
}
