package blastradius

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/classify"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/planstore"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/work"
	"github.com/gatehouse/gatehouse/checks/report"
)

// Query says what to check. Its zero value is the active plan against the working tree.
type Query struct {
	// Plan is a path as [project.Project.Rel] gives it.
	Plan string
	// Base and Committed are as in [work.Options].
	Base      string
	Committed bool
	// Unplanned also lists changed files that the plan does not name, and possible files that have not changed.
	// That costs a walk of the whole tree.
	Unplanned bool

	// These are what a hand-over says of its branch and its commit. See [work.Options] and [compare.Range].
	isHandOver bool
	target     string
	staging    work.Staging
}

// EmptyCoverage has lists that are empty rather than null, as the JSON schema requires.
func EmptyCoverage() report.Coverage {
	none := []report.Entry{}
	return report.Coverage{Covered: none, Deferred: none, Unaddressed: none, Unverifiable: none, Unplanned: none, Possible: none}
}

// Check compares a plan with what has changed. Every door's answer comes from here.
// Even with an error, the result names the plan.
func Check(e *event.Event, q Query) (report.Coverage, error) {
	a, err := openPlan(e, q.Plan)
	if err != nil {
		return unchecked(a), err
	}
	return check(a, q)
}

// CheckPush is [Check] for the committed work of a commit, on the branch that ref names if it names one.
func CheckPush(e *event.Event, q Query, commit, ref string) (report.Coverage, error) {
	repo, err := e.Project().Repo()
	if err != nil {
		return EmptyCoverage(), err
	}
	if err := repo.AssumeCheckedOut(commit, ref); err != nil {
		return EmptyCoverage(), err
	}
	q.Committed = true
	q.isHandOver = true
	return Check(e, q)
}

// unchecked is a result that only names the plan.
func unchecked(a *activePlan) report.Coverage {
	result := EmptyCoverage()
	result.Plan = a.path
	result.Warnings = a.warnings
	return result
}

func check(a *activePlan, q Query) (report.Coverage, error) {
	result := EmptyCoverage()
	if !a.found() {
		result.Message = noPlanMessage(a.onOtherBranch)
		result.Warnings = a.warnings
		return result, nil
	}
	result.Plan = a.path
	result.CoverageFile = a.coverageFile()
	s, err := a.assess(q)
	if err != nil {
		result.Total = len(a.files)
		result.Warnings = a.warnings
		return result, err
	}

	result.Base = s.work.Base
	result.Total = len(s.items)
	result.Covered = s.items.With(classify.Covered).Entries()
	result.Deferred = s.items.With(classify.Deferred).Entries()
	result.Unaddressed = s.items.With(classify.Unaddressed).Entries()
	result.Unverifiable = s.items.With(classify.Unverifiable).Entries()
	for _, entry := range result.Unverifiable {
		a.warnings.add("%s cannot be verified: %s", entry.Path, entry.Reason)
	}
	if q.Unplanned && len(s.items) > 0 {
		result.Unplanned, err = unplannedFiles(a, s)
		if err != nil {
			a.warnings.add("unplanned files are not listed: %v", err)
		}
		result.Possible, err = untouched(s.work, a.text.Possible, a.files)
		if err != nil {
			a.warnings.add("possible files are not listed: %v", err)
		}
	}
	if len(result.Unaddressed) > 0 {
		result.Outcome = gate.Block
		result.Block = blockMessage(a, s.items, q)
		result.Message = result.Block.String()
		if s.work.Parent() != "" && q.target == "" {
			a.warnings.add("what %s changed before this branch left it does not count; if it belongs to this work, give --base %s",
				s.work.Parent(), s.work.DefaultBranch())
		}
	} else {
		result.Message = passMessage(a, s.items)
	}
	result.Warnings = a.warnings
	return result, nil
}

func unplannedFiles(a *activePlan, s assessment) ([]report.Entry, error) {
	found := []report.Entry{}
	if s.work.Base == "" {
		return found, errors.New("the plan was approved before the first commit")
	}
	changes, err := s.work.AllChanges()
	for _, file := range slices.Concat(s.items.Targets(), a.project.ToTop(a.path, a.coverageFile())) {
		delete(changes, file)
	}
	for _, file := range slices.Sorted(maps.Keys(changes)) {
		name := a.project.FromTop(file)
		isOurOwn := strings.HasPrefix(name, project.Folder+"/")
		if !isOutsideProject(name) && !isOurOwn {
			found = append(found, report.Entry{Path: name, Change: work.KindOfChange(changes[file])})
		}
	}
	return found, err
}

func isOutsideProject(name string) bool { return strings.HasPrefix(name, "../") }

// Changed lists the files that differ from the default branch or, if that cannot be told, from the last commit.
func Changed(e *event.Event) ([]string, error) {
	p := e.Project()
	span, err := newRange(p, nil, Query{})
	if err != nil {
		span, err = newRange(p, nil, Query{Base: "HEAD"})
	}
	if err != nil {
		return nil, err
	}
	changes, err := span.AllChanges()
	var files []string
	for file := range changes {
		files = append(files, p.FromTop(file))
	}
	return files, err
}

// defaultBranchName is "" if there is no default branch.
func defaultBranchName(p *project.Project) string {
	checkout, _ := planstore.OpenCheckout(p)
	return checkout.Default.Name
}

// DefaultBranch returns the branch that work is measured from, or why none can be.
func DefaultBranch(e *event.Event) (string, error) {
	span, err := newRange(e.Project(), nil, Query{})
	return span.DefaultBranch(), err
}
