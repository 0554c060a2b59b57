package receipt

import (
	"cmp"
	"slices"
	"sync"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius"
	"github.com/gatehouse/gatehouse/checks/internal/catches"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/problem"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/work"
	"github.com/gatehouse/gatehouse/checks/report"
)

// This file records what is held or told as catches, and decides what became of them.

var catchKinds = map[problem.Kind]string{
	problem.FailingTests: catches.TestsFailing,
	problem.Untested:     catches.TestsNotRun,
	problem.FailingCheck: catches.CheckFailing,
	problem.Unchecked:    catches.CheckNotRun,
	problem.Plan:         catches.PlanOwed,
}

// catchesOf leaves out the news and the TDD gate's doubts, which nothing puts right.
func catchesOf(e *event.Event, problems []problem.Problem) []catches.Catch {
	var all []catches.Catch
	for _, p := range problems {
		c := catches.Catch{Subject: p.Subject, Key: catches.KeyOf(p.Subject), AtHandOver: e.Kind != gate.Stop}
		c.Kind, c.Message = cmp.Or(p.Label, catchKinds[p.Kind]), p.Cause
		switch p.Kind {
		case problem.News, problem.Cycle:
			continue
		case problem.Workflow:
			c = catches.OfPhase(e)
		case problem.Finding, problem.VanishedTest:
			c.IsFinding, c.Key, c.Paths = true, p.Key, []string{p.Path}
		case problem.Plan:
			c.Subject, c.Key, c.Paths = p.Path, catches.KeyOf(p.Path), p.Owed
		}
		all = append(all, c)
	}
	return all
}

// noteCatches records the problems that a verdict holds the agent for or tells of. changed lists the work's files.
func noteCatches(e *event.Event, verdict gate.Verdict, problems []problem.Problem, changed func() []string) gate.Verdict {
	verdict.IsCatch = slices.ContainsFunc(problems, func(p problem.Problem) bool { return p.Kind != problem.News })
	caught := catchesOf(e, problems)
	if len(caught) == 0 {
		return verdict
	}
	for i, c := range caught {
		caught[i].Held = verdict.Outcome == gate.Block
		if c.IsFinding {
			caught[i].Content = contentOf(e.Project(), c.Paths[0])
		}
	}
	base, _ := work.FindBase(e, work.Options{}) // without one, only the branch and the files tell the work
	catches.Add(e, catches.WorkOf(e.Project(), base.Commit, changed()), caught...)
	return verdict
}

// LookBack finds out what became of the open catches of the checked-out work, but for problems that are known to stand.
// With no such catch, it reads nothing more.
func LookBack(e *event.Event, standing ...problem.Problem) {
	lookBack(e, catches.Open(e.Project()), standing, examineAll)
}

// lookBackAtStop spares a conversation the catches that are about none of the files that it has changed.
func lookBackAtStop(e *event.Event, changed []string, standing []problem.Problem) {
	isElsewhere := func(c catches.Catch) bool { return len(among(slices.Clone(c.Work.Files), changed)) == 0 }
	lookBack(e, slices.DeleteFunc(catches.Open(e.Project()), isElsewhere), standing, examineAll)
}

func examineAll(e *event.Event) (Receipt, error) {
	plan, _ := blastradius.Check(e, blastradius.Query{}) // a plan that cannot be read covers nothing
	return Check(e, "", plan.Covered)
}

// LookBack is the function of that name for a caller that has the whole receipt.
func (r Receipt) LookBack(e *event.Event) {
	lookBack(e, catches.Open(e.Project()), nil, func(*event.Event) (Receipt, error) { return r, nil })
}

func lookBack(e *event.Event, open []catches.Catch, standing []problem.Problem, examine func(*event.Event) (Receipt, error)) {
	p := e.Project()
	examineOnce := sync.OnceValues(func() (Receipt, error) { return examine(e) })
	stillCaught := catchesOf(e, standing)
	isOfTests := func(c catches.Catch) bool { return c.Kind == catches.TestsFailing || c.Kind == catches.TestsNotRun }
	for _, c := range open {
		fate := report.Left
		switch {
		case c.Kind == catches.TDDBlocked: // the gate itself settles it
		case slices.ContainsFunc(stillCaught, c.Is):
		case isOfTests(c) && slices.ContainsFunc(stillCaught, isOfTests): // only green tests settle it
		case c.Kind == catches.Workflow:
			fate = fateOfPhase(e, c)
		case catches.WorkOf(p, "", nil).MayContinue(p, c):
			if r, err := examineOnce(); err == nil {
				fate = r.fateOf(e, c)
			}
		}
		if fate != report.Left {
			catches.Settle(p, c, fate)
		}
	}
}

func (r Receipt) fateOf(e *event.Event, c catches.Catch) report.Fate {
	p := e.Project()
	if !catches.WorkOf(p, r.Changes.Base, r.Changes.Files()).Continues(p, c) {
		return report.Left
	}
	// Nothing is due for work that was undone.
	isUndone := r.Changes.Base == c.Work.Base && !slices.ContainsFunc(c.Work.Files, r.Changes.Has)
	switch c.Kind {
	case catches.TestsFailing:
		return r.fateOfFailure()
	case catches.TestsNotRun:
		return putRightIf(r.Tests.HasPassed() || isUndone)
	case catches.CheckFailing, catches.CheckNotRun:
		isGreen := func(check evidence.CheckAssessment) bool {
			return check.Name == c.Subject && check.Status == report.Green
		}
		return putRightIf(slices.ContainsFunc(r.Checks, isGreen) || isUndone)
	case catches.NotCommitted:
		uncommitted, err := work.Since(p, work.Head(p).Commit)
		return putRightIf(err == nil && len(uncommitted.Source())+len(r.checkedIn(uncommitted)) == 0)
	case catches.PlanOwed:
		return fateOfPlan(planOf(e, c), c.Paths)
	}
	return r.fateOfFinding(e, c)
}

func putRightIf(isGone bool) report.Fate {
	if isGone {
		return report.PutRight
	}
	return report.Left
}

// fateOfFailure takes no silenced test for a repair, and no test that fails still but now counts as older.
func (r Receipt) fateOfFailure() report.Fate {
	isChangedToPass := func(finding report.WorkFinding) bool { return finding.Kind == report.TestChangedToPass }
	return putRightIf(r.Tests.Status == report.Green && len(r.Vanished) == 0 && !slices.ContainsFunc(r.Others, isChangedToPass))
}

func (r Receipt) fateOfFinding(e *event.Event, c catches.Catch) report.Fate {
	p := e.Project()
	finding, err := r.withID(c.Key)
	switch {
	case err == nil && finding.Accepted != "":
		return report.Accepted
	case err == nil || len(c.Paths) == 0 || slices.Contains(r.NotChecked, c.Paths[0]):
		return report.Left
	}
	// A finding also leaves the receipt when it is merged, and when the run or the plan that showed it is forgotten.
	if checkout, err := work.OpenCheckout(p); err == nil {
		if merged, err := checkout.DifferingFiles(c.Work.Base, r.Changes.Base, p.ToTop(c.Paths...)); err != nil || len(merged) > 0 {
			return report.Left
		}
	}
	if c.Kind == string(report.RuleUnmet) {
		return putRightIf(!r.Changes.Has(c.Paths[0]) || meetsRules(p, c.Paths[0], r.Changes.Files()))
	}
	return putRightIf(contentOf(p, c.Paths[0]) != c.Content)
}

func contentOf(p *project.Project, file string) string {
	text, _ := p.ReadOrEmpty(p.Abs(file), work.LargestFileRead) // a file that cannot be read has no finding
	return catches.KeyOf(text)
}

// meetsRules is false for a file that has no rule any more.
func meetsRules(p *project.Project, file string, changed []string) bool {
	config, _ := p.Config() // the receipt could be made
	return slices.ContainsFunc(config.Done.Rules, func(rule project.Rule) bool {
		return rule.When.Match(file) && len(rule.Needs.Among(changed)) > 0
	})
}

// planOf checks a catch's plan as it was checked then. With an error, no file is covered.
func planOf(e *event.Event, c catches.Catch) report.Coverage {
	plan, _ := blastradius.Check(e, blastradius.Query{Plan: c.Subject, Committed: c.AtHandOver})
	return plan
}

// fateOfPlan goes by the files that were owed, so it is no repair to take one out of the plan.
func fateOfPlan(plan report.Coverage, owed []string) report.Fate {
	fate := putRightIf(plan.Total > 0 && len(plan.Unaddressed) == 0)
	for _, file := range owed {
		switch {
		case fate == report.Left || slices.Contains(pathsOf(plan.Covered), file):
		case slices.Contains(pathsOf(plan.Deferred), file):
			fate = report.Accepted
		default:
			fate = report.Left
		}
	}
	return fate
}

func pathsOf(entries []report.Entry) []string {
	var paths []string
	for _, entry := range entries {
		paths = append(paths, entry.Path)
	}
	return paths
}

func fateOfPhase(e *event.Event, c catches.Catch) report.Fate {
	active, _ := e.Workflow()
	phases := active.Phases()
	finished := phases[:max(0, slices.Index(phases, active.Phase))]
	return putRightIf(c.Key == catches.PhaseKey(e, c.Subject) && slices.Contains(finished, c.Subject))
}
