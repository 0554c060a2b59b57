package blastradius

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/classify"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/planstore"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/git"
	"github.com/gatehouse/gatehouse/checks/internal/handover"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
	"github.com/gatehouse/gatehouse/checks/report"
)

// HandOver is the gate at a pull request.
var HandOver = event.Gate{
	Name:     Name,
	Doc:      "Blocks a pull request, or a configured push or commit, while planned files are owed.",
	Concerns: handover.MayBeIn,
	Check:    checkHandOvers,
}

func checkHandOvers(e *event.Event) (gate.Verdict, error) {
	handOvers, findErr := handover.Find(e)
	var verdict gate.Verdict
	for _, h := range handOvers {
		var err error
		verdict, err = checkHandOver(eventOfHandOver(e, h), h)
		if err != nil {
			return verdict, err
		}
		if verdict.Outcome == gate.Block {
			commands, _ := e.Commands()
			if slices.ContainsFunc(commands, shell.Command.MayEdit) {
				verdict.Warnings = append(verdict.Warnings,
					"no part of this command line has run; change or defer the files in a separate call first")
			}
			return verdict, nil
		}
	}
	return verdict, findErr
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

func checkHandOver(e *event.Event, h handover.HandOver) (gate.Verdict, error) {
	if other, ok := otherBranch(e, h.Branch); ok {
		return gate.Verdict{}, requireNoPlan(e, other)
	}
	q := Query{Committed: !h.CommitsFirst, isHandOver: true, target: h.Target}
	if h.CommitsFirst {
		commands, _ := e.Commands()
		q.staging = stagingOf(commands)
	}
	// Finding plans among uncommitted files walks the whole tree, which is spared if it cannot change the outcome.
	if h.CommitsFirst && !h.IsDraft {
		if verdict, ok := blockOfBegunPlan(e, q); ok {
			return verdict, nil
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
	verdict := handOverVerdict(results, h.IsDraft)
	if verdict.Outcome == gate.Block {
		return verdict, nil
	}
	return verdict, cmp.Or(errs...)
}

// blockOfBegunPlan returns the block of a plan that was set and has changed source. No rule of a branch excuses that.
func blockOfBegunPlan(e *event.Event, q Query) (gate.Verdict, bool) {
	a, err := openPlan(e, "")
	if err != nil || a.record == nil {
		return gate.Verdict{}, false
	}
	result, err := check(a, q)
	if err != nil || result.Outcome != gate.Block {
		return gate.Verdict{}, false
	}
	isSourceFile := func(entry report.Entry) bool {
		// A folder or a glob may be covered by the plan's own file.
		isGroup := strings.HasSuffix(entry.Path, "/") || strings.Contains(entry.Path, "*")
		return !isGroup && showsWorkBegun(entry.Path)
	}
	return result.Verdict, slices.ContainsFunc(result.Covered, isSourceFile)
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
		"If it is abandoned, run: gatehouse plan drop"
	result.Verdict = gate.Verdict{Notice: notice}
	return result, nil
}

// handOverVerdict blocks with the message of the first plan that is owed files. A draft is never blocked.
func handOverVerdict(results []report.Coverage, isDraft bool) gate.Verdict {
	verdict := gate.Verdict{Message: results[0].Message}
	for _, result := range results {
		verdict.Warnings = append(verdict.Warnings, result.Warnings...)
		verdict.Notice = joinLines(verdict.Notice, result.Notice)
		if result.Outcome != gate.Block {
			continue
		}
		owed := listInSentence(pathsOf(result.Unaddressed))
		plan := gate.Printable(result.Plan)
		switch {
		case isDraft:
			verdict.Message = fmt.Sprintf("This draft pull request has not yet changed or deferred %s, which %s names.", owed, plan)
			verdict.Notice = joinLines(verdict.Notice, verdict.Message)
		case verdict.Outcome == gate.Block:
			verdict.Warnings = append(verdict.Warnings, fmt.Sprintf("%s also has files to change or defer: %s", plan, owed))
		default:
			verdict.Outcome = gate.Block
			verdict.Message = result.Message
		}
	}
	return verdict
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
