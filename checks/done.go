package checks

import (
	"context"
	"io"
	"slices"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/audit"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/receipt"
	"github.com/gatehouse/gatehouse/checks/internal/work"
	"github.com/gatehouse/gatehouse/checks/report"
)

// DoneQuery says what to check. Its zero value is this branch's work, as it is in the working tree.
type DoneQuery struct {
	// Base is a revision whose merge base with HEAD replaces the usual base.
	Base string
	// Strict makes a finding block, unless it was accepted.
	Strict bool
	// Run first runs the tests and the project's due checks, unless they are green. Cancelling the context ends them.
	Run bool
	// Output, if set, gets what they print as it comes.
	Output io.Writer
}

// Done says whether the work is finished. It blocks for owed files, and for due tests and checks that have not passed.
func (w Workspace) Done(ctx context.Context, q DoneQuery) (report.Done, error) {
	ran, err := w.runDue(ctx, q)
	if err != nil {
		return report.Done{}, err
	}
	return request(ctx, w, func(e *event.Event) (report.Done, error) {
		plans := plansOfWork(e, blastradius.Query{Base: q.Base, Unplanned: true})
		done, _ := checkDone(e, q, plans)
		ran.addTo(&done)
		return done, nil
	})
}

// Review is [Workspace.Done] with each plan of the branch and the lines changed in each file. It works in a fresh clone.
func (w Workspace) Review(ctx context.Context, q DoneQuery) (report.Review, error) {
	ran, err := w.runDue(ctx, q)
	if err != nil {
		return report.Review{}, err
	}
	return request(ctx, w, func(e *event.Event) (report.Review, error) {
		plans := plansOfWork(e, blastradius.Query{Base: q.Base, Unplanned: true})
		done, changes := checkDone(e, q, plans)
		ran.addTo(&done)
		result := report.Review{Done: done, Folder: projectFolder(e), Base: changes.Base}
		result.Plans = slices.DeleteFunc(plans, func(plan report.Coverage) bool { return plan.Plan == "" })
		texts, _ := changes.Read() // the receipt names the files that cannot be read
		result.Suppressions = audit.NewSuppressions(texts)
		var err error
		result.Files, err = changes.CountLines()
		if err != nil {
			result.Warnings = append(result.Warnings, "changed lines are not counted: "+describe(err))
		}
		return result, nil
	})
}

// Accept records, in a file to commit, that a finding of [Workspace.Done] is meant. It excuses that finding in this work only.
func (w Workspace) Accept(ctx context.Context, q DoneQuery, id, reason string) (report.Acceptance, error) {
	return request(ctx, w, func(e *event.Event) (report.Acceptance, error) {
		r, err := receipt.Check(e, q.Base, coveredBy(plansOfWork(e, blastradius.Query{Base: q.Base})))
		if err != nil {
			return report.Acceptance{}, err
		}
		result, err := r.Accept(e.Project(), id, reason)
		if err != nil {
			return result, err
		}
		result.Verdict = confirm(e, receipt.Name, "accept", result.Verdict)
		return result, nil
	})
}

func coveredBy(plans []report.Coverage) []report.Entry {
	var covered []report.Entry
	for _, plan := range plans {
		covered = append(covered, plan.Covered...)
	}
	return covered
}

func checkDone(e *event.Event, q DoneQuery, plans []report.Coverage) (report.Done, work.Changes) {
	result := report.Done{Plan: worstPlan(plans), Findings: []report.WorkFinding{}}
	var changes work.Changes
	doneCheck := check{gate: receipt.Name, request: "done"}
	verdict := doneCheck.run(e, func() (gate.Verdict, error) {
		r, err := receipt.Check(e, q.Base, coveredBy(plans))
		changes = r.Changes
		result = r.Done(result.Plan, q.Strict)
		if err == nil {
			r.LookBack(e)
			addProof(e, &result, changes.Base, q.Strict)
			return result.Verdict, nil
		}
		// What is known to be wrong counts, even if the rest could not be checked.
		if result.Outcome == gate.Block {
			result.Warnings = append(result.Warnings, "not everything could be checked: "+describe(err))
			return result.Verdict, nil
		}
		result.Headline = ""
		return result.Verdict, err
	})
	result.Verdict = verdict
	return result, changes
}

// plansOfWork checks the plans that a hand-over would. With none, it has one result that says so.
func plansOfWork(e *event.Event, q blastradius.Query) []report.Coverage {
	// On the default branch nothing says which plans are this work's, and only the active one counts.
	plans, _ := checkBranchPlans(e, q)
	if len(plans) == 0 {
		return []report.Coverage{coverage(e, q)}
	}
	return plans
}

func worstPlan(plans []report.Coverage) report.Coverage {
	for _, outcome := range []gate.Outcome{gate.Block, gate.Unknown} {
		for _, plan := range plans {
			if plan.Outcome == outcome {
				return plan
			}
		}
	}
	return plans[0]
}
