package receipt

import (
	"fmt"
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/audit"
	"github.com/gatehouse/gatehouse/checks/internal/conversation"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/problem"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
	"github.com/gatehouse/gatehouse/checks/internal/work"
	"github.com/gatehouse/gatehouse/checks/report"
)

// This file has what the project itself adds to the definition of done: its checks and its rules.

// holdingChecks are the due checks that keep the work from being done. They hold as the tests do.
func (r Receipt) holdingChecks() []evidence.CheckAssessment {
	return slices.DeleteFunc(slices.Clone(r.Checks), func(check evidence.CheckAssessment) bool {
		return check.Status == report.Green || (check.Status == report.NoRun && r.isFreshClone())
	})
}

// UnmetChecks says, for a workflow, what keeps each due check from being green.
func UnmetChecks(e *event.Event) ([]problem.Problem, error) {
	config, _ := e.Project().Config() // the workflow reports one that cannot be read
	if len(config.Done.Checks) == 0 {
		return nil, nil
	}
	checks, err := evidence.AssessChecks(e, work.All(e))
	return checkProblems(Receipt{Checks: checks, IsWatched: true}.holdingChecks()), err
}

func checkProblems(checks []evidence.CheckAssessment) []problem.Problem {
	var problems []problem.Problem
	for _, check := range checks {
		p := problem.Problem{Kind: problem.Unchecked, Subject: check.Name, Cause: check.Message, Remedy: "Run: " + evidence.RunTheTests()}
		if check.HasFailed {
			p.Kind = problem.FailingCheck
		}
		if check.Status == report.Red {
			p.Remedy = runWhenFixed + evidence.RunTheTests()
		}
		p.Key = fmt.Sprint(p.Kind, check.Name)
		problems = append(problems, p)
	}
	return problems
}

// checksAtStop speaks of a check that has failed, or that the turn's own changes have made due.
func checksAtStop(e *event.Event, changes work.Changes, lately []string) ([]problem.Problem, error) {
	checks, err := evidence.AssessChecks(e, changes)
	source := func() []string { return among(changes.SourceWithLayout(), lately) }
	var open []evidence.CheckAssessment
	for _, check := range checks {
		switch {
		case check.Status == report.Green:
			notePutRight(e.Memory(), problem.Problem{Kind: problem.FailingCheck, Subject: check.Name})
		case check.Status == report.Red:
			open = append(open, check)
		case !evidence.IsCheckDue(check.Definition, lately, source):
		case evidence.IsRunUnderWay(e):
			awaitsRun.Set(e.Memory(), true)
		default:
			open = append(open, check)
		}
	}
	return checkProblems(open), err
}

// awaitsChecks reports whether the person has been told of a check that has not been seen to pass since.
func awaitsChecks(memory *conversation.Memory, checks []project.Check) bool {
	return slices.ContainsFunc(checks, func(check project.Check) bool {
		return memory.HasToldOf(topicOf(problem.Problem{Kind: problem.FailingCheck, Subject: check.Name}))
	})
}

// checksAtHandOver leaves out the checks on the same line whose failure would stop the hand-over.
func (r Receipt) checksAtHandOver(p *project.Project, guards []shell.Command) []problem.Problem {
	isGuard := func(check evidence.CheckAssessment) bool { return evidence.RunsCheck(p, guards, check.Definition) }
	problems := checkProblems(slices.DeleteFunc(r.holdingChecks(), isGuard))
	for i := range problems {
		problems[i].Hold = problem.Once
	}
	return problems
}

// checkedIn lists those of some changes that a green check has seen.
func (r Receipt) checkedIn(changes work.Changes) []string {
	var files []string
	for _, check := range r.Checks {
		switch {
		case check.Status != report.Green:
		case len(check.Definition.When) == 0:
			files = append(files, changes.SourceWithLayout()...)
		default:
			files = append(files, check.Definition.When.Among(changes.Files())...)
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// unmetRules gives one finding for each rule, at the first of the changed files that it is about.
func unmetRules(p *project.Project, changed []string) []report.WorkFinding {
	config, _ := p.Config() // the base reports one that cannot be read
	var found []report.WorkFinding
	for _, rule := range config.Done.Rules {
		causes := rule.When.Among(changed)
		if len(causes) > 0 && len(rule.Needs.Among(changed)) == 0 {
			found = append(found, audit.UnmetRule(causes[0], rule.When, rule.Needs))
		}
	}
	return found
}
