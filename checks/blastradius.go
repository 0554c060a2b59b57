package checks

import (
	"context"
	"errors"
	"path/filepath"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius"
	"github.com/gatehouse/gatehouse/checks/internal/cochange"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/report"
)

// BlastRadiusQuery says what to check. Its zero value is the active plan against the working tree.
type BlastRadiusQuery struct {
	// Plan is the plan's file, in place of the active one.
	Plan string
	// Base is a revision whose merge base with HEAD replaces the usual base.
	Base string
	// Committed leaves out changes that are not committed.
	Committed bool
}

var (
	errNoPlanNamed   = errors.New("name the plan's file")
	blastRadiusCheck = check{gate: blastradius.Name, request: "check"}
)

// BlastRadius compares a plan with what has changed.
func (w Workspace) BlastRadius(ctx context.Context, q BlastRadiusQuery) (report.Coverage, error) {
	return requestOnFile(ctx, w, q.Plan, func(e *event.Event, plan string) (report.Coverage, error) {
		result := coverage(e, blastradius.Query{Plan: plan, Base: q.Base, Committed: q.Committed, Unplanned: true})
		result.Suggestions = cochange.Advise(e.Project(), filesOf(result))
		return result, nil
	})
}

// BlastRadiusOfPush is [Workspace.BlastRadius] for the committed work of a commit that need not be checked out.
// ref is the full name of its branch, if it has one. It writes nothing.
func (w Workspace) BlastRadiusOfPush(ctx context.Context, q BlastRadiusQuery, commit, ref string) (report.Coverage, error) {
	return inspect(ctx, w, func(e *event.Event) (report.Coverage, error) {
		plan, err := w.resolveFile(e, q.Plan)
		return runCoverage(e, func() (report.Coverage, error) {
			return blastradius.CheckPush(e, blastradius.Query{Plan: plan, Base: q.Base, Unplanned: true}, commit, ref)
		}), err
	})
}

// Unaddressed is [Workspace.BlastRadius] for only the files that are still owed. It is quicker in a large repository.
func (w Workspace) Unaddressed(ctx context.Context, q BlastRadiusQuery) (report.Owed, error) {
	return requestOnFile(ctx, w, q.Plan, func(e *event.Event, plan string) (report.Owed, error) {
		result := coverage(e, blastradius.Query{Plan: plan, Base: q.Base, Committed: q.Committed})
		return report.Owed{Verdict: result.Verdict, Unaddressed: result.Unaddressed}, nil
	})
}

func coverage(e *event.Event, q blastradius.Query) report.Coverage {
	return runCoverage(e, func() (report.Coverage, error) { return blastradius.Check(e, q) })
}

// runCoverage logs a check, and turns its error into a verdict.
func runCoverage(e *event.Event, checkPlan func() (report.Coverage, error)) report.Coverage {
	result := blastradius.EmptyCoverage()
	verdict := blastRadiusCheck.run(e, func() (gate.Verdict, error) {
		var err error
		result, err = checkPlan()
		return result.Verdict, err
	})
	result.Verdict = verdict
	if result.Plan == "" {
		result.Warnings = append(result.Warnings, describeLost(e.Project(), e.Project().LostFiles())...)
	}
	return result
}

// CheckBranch is [Workspace.BlastRadius] for the active plan and each plan that the branch has added
// or changed, or else for the query's. It works in a fresh clone.
func (w Workspace) CheckBranch(ctx context.Context, q BlastRadiusQuery) (report.Branch, error) {
	return requestOnFile(ctx, w, q.Plan, func(e *event.Event, plan string) (report.Branch, error) {
		query := blastradius.Query{Plan: plan, Base: q.Base, Committed: q.Committed, Unplanned: true}
		result := report.Branch{Folder: projectFolder(e), Plans: []report.Coverage{}}
		result.Verdict = blastRadiusCheck.run(e, func() (gate.Verdict, error) {
			if plan != "" {
				result.Plans = append(result.Plans, coverage(e, query))
				return worstOf(result.Plans), nil
			}
			plans, err := checkBranchPlans(e, query)
			result.Plans = append(result.Plans, plans...)
			return worstOf(result.Plans), err
		})
		return result, nil
	})
}

// projectFolder is the project's path from the top of the repository.
func projectFolder(e *event.Event) string {
	folder, _ := filepath.Rel(e.Project().Worktree.Top, e.Project().Root)
	return filepath.ToSlash(folder)
}

// checkBranchPlans checks the active plan, and then the plans that the branch has added or changed.
func checkBranchPlans(e *event.Event, query blastradius.Query) ([]report.Coverage, error) {
	branch, err := blastradius.OpenBranch(e, query)
	checkPlan := func(plan string) report.Coverage {
		query.Plan = plan
		return runCoverage(e, func() (report.Coverage, error) { return branch.Check(query) })
	}
	var results []report.Coverage
	active := checkPlan("")
	if active.Plan != "" {
		results = append(results, active)
		// An active plan knows its own base, so it can do without the branch's.
		err = nil
	}
	for _, plan := range branch.PlansBesides(active.Plan) {
		results = append(results, checkPlan(plan))
	}
	return results, err
}

func worstOf(plans []report.Coverage) gate.Verdict {
	for _, outcome := range []gate.Outcome{gate.Block, gate.Unknown, gate.Pass} {
		for _, plan := range plans {
			if plan.Outcome == outcome {
				return gate.Verdict{Outcome: outcome, Message: plan.Message, Cause: plan.Cause}
			}
		}
	}
	return gate.Verdict{Message: "This branch adds or changes no plan, so there is nothing to check."}
}

// Defer records in the coverage file why a planned file is not being changed.
// An empty plan is the active one.
func (w Workspace) Defer(ctx context.Context, plan, path, reason string) (report.Deferral, error) {
	return w.DeferAll(ctx, plan, []string{path}, reason)
}

// DeferAll is [Workspace.Defer] for several files with one reason. A folder stands for the
// owed files in it. If any path is refused, nothing is deferred.
func (w Workspace) DeferAll(ctx context.Context, plan string, paths []string, reason string) (report.Deferral, error) {
	return w.changeDeferrals(ctx, plan, "defer", func(e *event.Event, plan string) (report.Deferral, error) {
		return blastradius.Defer(e, plan, paths, reason)
	})
}

// UndoDeferrals takes back the deferrals of files, or of the files in folders. If any path is refused, all stay.
func (w Workspace) UndoDeferrals(ctx context.Context, plan string, paths []string) (report.Deferral, error) {
	return w.changeDeferrals(ctx, plan, "undo deferral", func(e *event.Event, plan string) (report.Deferral, error) {
		return blastradius.UndoDeferrals(e, plan, paths)
	})
}

type deferralChange func(e *event.Event, plan string) (report.Deferral, error)

func (w Workspace) changeDeferrals(ctx context.Context, plan, requestName string, change deferralChange) (report.Deferral, error) {
	return requestOnFile(ctx, w, plan, func(e *event.Event, plan string) (report.Deferral, error) {
		result, err := change(e, plan)
		if err != nil {
			return result, err
		}
		result.Verdict = confirm(e, blastradius.Name, requestName, result.Verdict)
		return result, nil
	})
}

// ShowPlan returns the files that a plan names. An empty plan is the active one.
func (w Workspace) ShowPlan(ctx context.Context, plan string) (report.Plan, error) {
	return requestOnFile(ctx, w, plan, blastradius.Show)
}

// UsePlan makes a plan active for a person, who thereby accepts it as it now stands.
func (w Workspace) UsePlan(ctx context.Context, plan string) (report.ActivePlan, error) {
	return w.activate(ctx, plan, "plan use", blastradius.Use)
}

// SetPlan makes a plan active for an agent. Files that it once named stay owed,
// and add names more that the reader missed.
func (w Workspace) SetPlan(ctx context.Context, plan string, add []string) (report.ActivePlan, error) {
	return w.activate(ctx, plan, "set plan", func(e *event.Event, plan string) (report.ActivePlan, error) {
		return blastradius.Set(e, plan, add)
	})
}

type activation func(e *event.Event, plan string) (report.ActivePlan, error)

func (w Workspace) activate(ctx context.Context, plan, requestName string, activate activation) (report.ActivePlan, error) {
	if plan == "" {
		return report.ActivePlan{}, errNoPlanNamed
	}
	return requestOnFile(ctx, w, plan, func(e *event.Event, plan string) (report.ActivePlan, error) {
		result, err := activate(e, plan)
		if err != nil {
			return result, err
		}
		result.Verdict = confirm(e, blastradius.Name, requestName, result.Verdict)
		planned, _ := blastradius.Check(e, blastradius.Query{Plan: result.Plan.Plan, Unplanned: true})
		result.Suggestions = cochange.Advise(e.Project(), filesOf(planned))
		return result, nil
	})
}

// DropPlan retires the active plan.
func (w Workspace) DropPlan(ctx context.Context) (gate.Verdict, error) {
	return request(ctx, w, func(e *event.Event) (gate.Verdict, error) {
		verdict, err := blastradius.Drop(e)
		if err != nil {
			return verdict, err
		}
		return confirm(e, blastradius.Name, "plan drop", verdict), nil
	})
}
