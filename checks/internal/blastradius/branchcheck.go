package blastradius

import (
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/classify"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/compare"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/planstore"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/filekind"
	"github.com/gatehouse/gatehouse/checks/internal/git"
	"github.com/gatehouse/gatehouse/checks/report"
)

// planningFolders are filled along with a plan. The globs are matched in lower case.
var planningFolders = []string{"docs/**", "specs/*/contracts/**", "openspec/**", "_bmad-output/**"}

// showsWorkBegun reports whether a change to a file is more than planning, even if no plan names the file.
func showsWorkBegun(name string) bool {
	isPlanning := matchesAny(planningFolders, strings.ToLower(name))
	return filekind.IsSource(name) && !isPlanning && !filekind.BelongsToTool(name)
}

// Branch is what a branch has done to plans. CI and the hook at a hand-over both judge plans through it.
type Branch struct {
	event *event.Event
	work  compare.Range
	// changes has paths relative to the repository.
	changes map[string]git.Status
	// plans are those that the branch has added or changed, or whose deferrals it has.
	plans         []string
	changesPlan   bool
	changesSource bool
}

// OpenBranch finds a branch's plans. It needs no local record.
// Even with an error, the result can check the active plan.
func OpenBranch(e *event.Event, q Query) (Branch, error) {
	b := Branch{event: e}
	p := e.Project()
	config, err := p.Config()
	if err != nil {
		return b, err
	}
	// Asking for committed work makes the default branch itself an error, as nothing there says where the work began.
	b.work, err = newRange(p, nil, Query{Base: q.Base, Committed: true, target: defaultBranchName(p)})
	if err != nil {
		return b, err
	}
	if !q.Committed {
		b.work.Head = ""
	}
	b.changes, err = b.work.AllChanges()
	for file := range b.changes {
		name := p.FromTop(file)
		plan := planBehindChange(p, name, config.Plans)
		if plan != "" {
			b.plans = append(b.plans, plan)
			b.changesPlan = b.changesPlan || plan == name
		} else if showsWorkBegun(name) {
			b.changesSource = true
		}
	}
	slices.Sort(b.plans)
	b.plans = slices.Compact(b.plans)
	return b, err
}

// CoveredByCommit lists the files that a past commit changed, of the plans that it changed. One that cannot be checked has none.
func CoveredByCommit(e *event.Event, parent, commit string) []report.Entry {
	repo, err := e.Project().Repo()
	if err != nil || repo.AssumeCheckedOut(commit, "") != nil {
		return nil
	}
	// Even the commit that is checked out is read as it was made.
	repo.AssumedCommit = commit
	branch, _ := OpenBranch(e, Query{Base: parent, Committed: true})
	var covered []report.Entry
	for _, plan := range branch.plans {
		result, _ := branch.Check(Query{Plan: plan, Base: parent, Committed: true})
		covered = append(covered, result.Covered...)
	}
	return covered
}

// PlansBesides lists the branch's plans other than the active one, whose local and published copies are one plan.
func (b Branch) PlansBesides(active string) []string {
	isActive := func(plan string) bool { return plan == planstore.PublishedPath(active) }
	return slices.DeleteFunc(slices.Clone(b.plans), isActive)
}

// Check is [Check] for the active plan or one of the branch's, by the rules of a pull request.
func (b Branch) Check(q Query) (report.Coverage, error) {
	a, err := openPlan(b.event, q.Plan)
	if err != nil {
		return unchecked(a), err
	}
	return b.check(a, q)
}

func (b Branch) check(a *activePlan, q Query) (report.Coverage, error) {
	if !a.found() || len(b.plans) == 0 {
		return check(a, q)
	}
	if b.changesPlan && !b.changesSource && !b.hasBegun(a, q) {
		return nothingOwed(a, "This branch changes plans and no source, so "+a.path+" is not checked yet."), nil
	}
	// A hook need not search the history of a plan that was set, since its record remembers what it has named.
	isRemembered := a.record != nil && b.event.Mode.JudgesAction()
	if isRemembered || !slices.Contains(b.plans, planstore.PublishedPath(a.path)) {
		return check(a, q)
	}

	if a.record == nil && statusIn(textOf(a.project, a.path)) == statusGivenUp {
		result := nothingOwed(a, a.path+" says that it is abandoned or superseded, so it is not checked.")
		result.Notice = result.Message
		return result, nil
	}

	versions, err := b.versionsOf(a)
	if err != nil {
		return unchecked(a), err
	}
	// A plan that somebody set is meant to be carried out, however old it is.
	if versions.isOld() && a.record == nil {
		a.files, err = versions.filesOfThisBranch(q)
		if err != nil {
			return unchecked(a), err
		}
		if len(a.files) == 0 {
			return nothingOwed(a, "The files of "+a.path+" belong to earlier work, so they are not checked."), nil
		}
	}
	result, err := check(a, q)
	if err != nil {
		return result, err
	}
	result.Dropped, err = versions.droppedFiles()
	if err != nil {
		a.warnings.add("files that were dropped from %s are not listed: %v", a.path, err)
	} else if len(result.Dropped) > 0 {
		result.Notice = gate.Printable(a.path) + " no longer names " + listInSentence(pathsOf(result.Dropped)) +
			", which this branch planned and did not change."
	}
	result.Warnings = a.warnings
	return result, nil
}

// hasBegun reports whether a planned file other than a plan has changed, even if that is not committed.
func (b Branch) hasBegun(a *activePlan, q Query) bool {
	// A plan that cannot be assessed has no work to show.
	s, _ := a.assessQuietly(Query{Base: q.Base, isHandOver: q.isHandOver, target: q.target})
	// A planned folder, such as docs/, may hold the plan itself.
	isWork := func(file string) bool { return !slices.Contains(b.plans, a.project.FromTop(file)) }
	return slices.ContainsFunc(s.items.With(classify.Covered).Targets(), isWork)
}

func nothingOwed(a *activePlan, message string) report.Coverage {
	result := unchecked(a)
	result.CoverageFile = a.coverageFile()
	result.Message = gate.Printable(message)
	return result
}
