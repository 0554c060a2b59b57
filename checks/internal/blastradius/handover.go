package blastradius

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/advice"
	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/classify"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/planstore"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/git"
	"github.com/gatehouse/gatehouse/checks/internal/handover"
	"github.com/gatehouse/gatehouse/checks/internal/problem"
	"github.com/gatehouse/gatehouse/checks/internal/work"
	"github.com/gatehouse/gatehouse/checks/report"
)

// AtHandOver finds the plans that a pull request, or a configured push or commit, leaves unfinished.
func AtHandOver(e *event.Event, h handover.HandOver) (problem.Found, error) {
	results, err := checkHandOver(eventOfHandOver(e, h), h)
	var found problem.Found
	isBlocked := false
	for _, result := range results {
		found.Summary = cmp.Or(found.Summary, result.Message)
		found.Warnings = append(found.Warnings, result.Warnings...)
		found.AddNews(result.Notice)
		owed := listInSentence(pathsOf(result.Unaddressed))
		plan := gate.Printable(result.Plan)
		switch {
		case result.Outcome != gate.Block:
			continue
		case h.IsDraft:
			found.Summary = fmt.Sprintf("This draft pull request has not yet changed or deferred %s, which %s names.", owed, plan)
			found.AddNews(found.Summary)
		case isBlocked:
			found.Warnings = append(found.Warnings, fmt.Sprintf("%s also has files to change or defer: %s", plan, owed))
		default:
			isBlocked = true
			cause := owedSentence(result.Plan, pathsOf(result.Unaddressed))
			found.Add(problem.Problem{
				Kind: problem.Plan, Path: result.Plan, Key: result.Plan, Cause: cause, Hold: problem.Always, Block: result.Message,
				Owed: pathsOf(result.Unaddressed), Covered: pathsOf(result.Covered),
			})
		}
	}
	if isBlocked && work.MayEdit(e) {
		found.Warnings = append(found.Warnings, "no part of this command line has run; change or defer the files in a separate call first")
	}
	return found, err
}

// eventOfHandOver returns the event as seen from the project that is handed over.
func eventOfHandOver(e *event.Event, h handover.HandOver) *event.Event {
	moved := e.In(h.Dir)
	if moved == e || moved.Project().Worktree.Top != e.Project().Worktree.Top {
		return moved
	}
	// A project in a subfolder is handed over from anywhere in its worktree, unless that place has a plan of its own.
	planThere, err := selectPlan(moved, "")
	if err != nil || planThere.found() {
		return moved
	}
	return e
}

func checkHandOver(e *event.Event, h handover.HandOver) ([]report.Coverage, error) {
	if other, ok := otherBranch(e, h.Branch); ok {
		return nil, requireNoPlan(e, other)
	}
	q := Query{Committed: !h.CommitsFirst, isHandOver: true, target: h.Target}
	if h.CommitsFirst {
		commands, _ := e.Commands()
		q.staging = StagingOf(commands)
	}
	// Finding plans among uncommitted files walks the whole tree, which is spared if it cannot change the outcome.
	if h.CommitsFirst && !h.IsDraft {
		if result, ok := blockOfBegunPlan(e, q); ok {
			return []report.Coverage{result}, nil
		}
	}
	branchQuery := Query{Committed: q.Committed, Base: targetOf(e, h), isHandOver: true, staging: q.staging}
	branch, branchErr := OpenBranch(e, branchQuery)
	if errors.Is(branchErr, ErrNoBase) || errors.Is(branchErr, git.ErrNoProgram) {
		// Nothing shows that there is a plan, and the active one knows its own base.
		branchErr = nil
	}

	active, err := checkActivePlan(branch, q)
	results := []report.Coverage{active}
	errs := []error{err, branchErr}
	for _, plan := range branch.PlansBesides(active.Plan) {
		branchQuery.Plan = plan
		result, err := branch.Check(branchQuery)
		results = append(results, result)
		errs = append(errs, err)
	}
	return results, cmp.Or(errs...)
}

// blockOfBegunPlan returns the block of a plan that was set and has changed source. No rule of a branch excuses that.
func blockOfBegunPlan(e *event.Event, q Query) (report.Coverage, bool) {
	a, err := openPlan(e, "")
	if err != nil || a.record == nil {
		return report.Coverage{}, false
	}
	result, err := check(a, q)
	if err != nil || result.Outcome != gate.Block {
		return report.Coverage{}, false
	}
	isSourceFile := func(entry report.Entry) bool {
		// A folder or a glob may be covered by the plan's own file.
		isGroup := strings.HasSuffix(entry.Path, "/") || strings.Contains(entry.Path, "*")
		return !isGroup && showsWorkBegun(entry.Path)
	}
	return result, slices.ContainsFunc(result.Covered, isSourceFile)
}

// targetOf returns the branch that a pull request asks to be merged into, if it names one that is here.
func targetOf(e *event.Event, h handover.HandOver) string {
	repo, err := e.Project().Repo()
	if err != nil || h.Target == "" {
		return ""
	}
	for _, name := range []string{"upstream/" + h.Target, "origin/" + h.Target, h.Target} {
		if _, err := repo.Resolve(name); err == nil {
			return name
		}
	}
	return ""
}

func checkActivePlan(branch Branch, q Query) (report.Coverage, error) {
	a, err := openPlan(branch.event, "")
	if err != nil {
		return unchecked(a), err
	}
	result, err := branch.check(a, q)
	isOnBranch := slices.Contains(branch.plans, planstore.PublishedPath(a.path))
	if err != nil || result.Outcome != gate.Block || isOnBranch {
		return result, err
	}
	abandoned, err := isAbandoned(a, branch.event.Conversation)
	if err != nil || !abandoned {
		return result, err
	}
	notice := gate.Printable(a.path) + " was approved in another conversation and never begun, so it does not block this work. " +
		"If it is abandoned, run: " + advice.Command("plan drop")
	result.Verdict = gate.Verdict{Notice: notice}
	return result, nil
}

// otherBranch returns a checkout as it would be on a branch, if that has other commits than HEAD.
func otherBranch(e *event.Event, name string) (planstore.Checkout, bool) {
	checkout, err := planstore.OpenCheckout(e.Project())
	if err != nil || name == "" || name == checkout.Head.Branch {
		return checkout, false
	}
	branch, err := checkout.Repo.Branch(name)
	if err != nil || branch.Tip == "" || branch.Tip == checkout.Head.Commit {
		return checkout, false
	}
	checkout.Head.Branch = name
	checkout.Head.Commit = branch.Tip
	return checkout, true
}

// requireNoPlan fails if a branch that is not checked out has a plan, since this working tree says nothing about it.
func requireNoPlan(e *event.Event, other planstore.Checkout) error {
	ledger, err := planstore.Load(e.Project())
	for _, record := range ledger.Records {
		applies, _ := other.Applies(&record)
		if applies && record.IsActive() {
			return fmt.Errorf("%s is the plan of %s, which is not checked out; switch to it in a command of its own first",
				record.Plan, other.Head.Branch)
		}
	}
	return err
}

// isAbandoned reports whether another conversation approved the plan and nobody began it.
func isAbandoned(a *activePlan, conversation string) (bool, error) {
	approvedElsewhere := a.record != nil && a.record.Conversation != "" && a.record.Conversation != conversation
	if !approvedElsewhere {
		return false, nil
	}
	s, err := a.assess(Query{})
	isBegun := len(s.items.With(classify.Covered)) > 0 || len(s.items.With(classify.Deferred)) > 0
	return !isBegun, err
}
