package checks

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/gatehouse/gatehouse/checks/internal/blastradius"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/tdd"
	"github.com/gatehouse/gatehouse/checks/internal/workflow"
	"github.com/gatehouse/gatehouse/checks/report"
)

// Status gives the plan's progress, the state of the tests and the workflow's phase. It changes and logs nothing.
func (w Workspace) Status(ctx context.Context) (report.Status, error) {
	return request(ctx, w, "", func(e *event.Event, _ string) (report.Status, error) {
		e.Project().DryRun = true
		status := report.Status{Root: e.Project().Root, Plan: coverage(e, blastradius.Query{}), Workflow: phaseGate(e)}
		status.TDD, _ = tdd.Status(e)
		if fired := e.Project().LastHook(); !fired.IsZero() {
			status.LastHook = fired.Format(time.RFC3339)
		}
		return status, nil
	})
}

// Log returns the latest verdicts, oldest first.
func (w Workspace) Log(ctx context.Context, most int) ([]report.LogEntry, error) {
	return request(ctx, w, "", func(e *event.Event, _ string) ([]report.LogEntry, error) { return e.Project().ReadLog(most) })
}

// Examine checks what the gates need from the project. It changes nothing.
func (w Workspace) Examine(ctx context.Context) ([]report.Finding, error) {
	return request(ctx, w, "", func(e *event.Event, _ string) ([]report.Finding, error) {
		p := e.Project()
		p.DryRun = true
		_, configErr := p.Config()
		if configErr != nil {
			return []report.Finding{finding("config", "", configErr, report.Broken)}, nil
		}
		planned, planErr := blastradius.Check(e, blastradius.Query{})
		plan := finding("plan", planned.Plan, planErr, report.Broken)
		branch, baseErr := blastradius.DefaultBranch(e)
		// A repository with no commit yet is only young.
		base := finding("base branch", branch, baseErr, report.Broken)
		if errors.Is(baseErr, blastradius.ErrNoCommit) {
			base.Status = report.Noted
		}
		if planErr == nil && planned.Plan == "" {
			plan = report.Finding{Name: plan.Name, Status: report.Noted, Detail: "none is active", Fix: "approve one in plan mode, or run: gatehouse plan use FILE"}
		}
		suite, suiteErr := evidence.FindSuite(p, e.Dir)
		findings := []report.Finding{finding("config", project.ConfigFile+" is valid, or absent", nil, ""), base, plan, finding("test command", suite.Command, suiteErr, report.Noted)}
		if active, err := e.Workflow(); active.Exists() || err != nil {
			_, gateErr := workflow.Check(e, radius)
			findings = append(findings, finding("workflow", "phase "+active.Phase, cmp.Or(err, gateErr), report.Broken))
		}
		fired := report.Finding{Name: "last hook", Status: report.Noted, Detail: "none has fired here yet", Fix: "start the agent, send a prompt, and run this again"}
		if last := p.LastHook(); !last.IsZero() {
			fired = finding(fired.Name, "fired "+time.Since(last).Round(time.Second).String()+" ago", nil, "")
		}
		return append(append(findings, tdd.Examine(e)...), fired), nil
	})
}

// finding is sound, unless there is an error; the engine's errors end with their own fix.
func finding(name, detail string, err error, ifErr report.Health) report.Finding {
	if err != nil {
		return report.Finding{Name: name, Status: ifErr, Detail: describe(err)}
	}
	return report.Finding{Name: name, Status: report.Sound, Detail: detail}
}
