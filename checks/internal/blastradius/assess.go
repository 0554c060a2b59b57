package blastradius

import (
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/blastradius/classify"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/compare"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/planstore"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/work"
	"github.com/gatehouse/gatehouse/checks/report"
)

// assessment is how each of a plan's files stands.
type assessment struct {
	items classify.Items
	// work is the zero value if there are no items.
	work compare.Range
}

func (s assessment) owed() classify.Items { return s.items.With(classify.Unaddressed) }

func newRange(p *project.Project, record *planstore.Record, q Query) (compare.Range, error) {
	options := work.Options{Base: q.Base, Committed: q.Committed, Target: q.target, IsHandOver: q.isHandOver, Plan: q.Plan}
	found, err := work.NewRange(p, record.Start(), options)
	span := compare.Range{Range: found}
	span.Staging = q.staging
	if err == nil {
		return span, nil
	}
	// The range needs the configuration, but a fault in that is not about the base.
	if _, configErr := p.Config(); configErr != nil {
		return span, err
	}
	return span, kindError{ErrNoBase, err}
}

// assess gives every planned file its status, and adds to the plan's warnings.
// It saves which files the plan's names mean, so that the hook knows them without asking git.
func (a *activePlan) assess(q Query) (assessment, error) {
	if a.namesNoFile() {
		return assessment{}, noFilesError(a)
	}
	if len(a.files) == 0 {
		return assessment{}, nil
	}
	q.Plan = a.path
	span, err := newRange(a.project, a.record, q)
	if err != nil {
		return assessment{}, err
	}
	items, err := a.classify(span)
	if err != nil {
		return assessment{}, err
	}
	for _, warning := range items.Warnings() {
		a.warnings.add("%s", warning)
	}
	a.updateRecord(a.record, func(r *planstore.Record) { r.Resolved = resolvedPaths(items) })
	dropped := droppedNotice(a, items)
	if dropped != "" {
		a.warnings.add("%s", dropped)
	}
	result := assessment{items: items, work: span}
	if q.Committed || q.staging != nil {
		err = a.noteUncommitted(result)
	}
	return result, err
}

// assessQuietly is assess for a first look, whose warnings would be given twice.
func (a *activePlan) assessQuietly(q Query) (assessment, error) {
	quiet := *a
	quiet.selection = &selection{project: a.project, path: a.path, record: a.record}
	return quiet.assess(q)
}

func (a *activePlan) classify(span compare.Range) (classify.Items, error) {
	items, err := span.Resolve(a.files)
	if err != nil {
		return nil, err
	}
	changes, err := span.Changes(items.Targets())
	if err != nil {
		return nil, err
	}
	coverage, err := a.readCoverageFile()
	if err != nil {
		return nil, err
	}
	evidence := classify.Evidence{Changes: changes, Deferrals: coverage.Deferrals(), CoverageFile: a.coverageFile()}
	a.deferralsEnded = len(evidence.Deferrals) > 0 && a.hasEarlierDeferrals(span)
	if a.deferralsEnded {
		evidence.Deferrals = nil
	}
	items = classify.Classify(items, evidence)
	return items, span.Locate(items, changes)
}

// untouched returns those of entries that the work has not changed, and that are no other name for a planned file.
func untouched(span compare.Range, entries, planned []report.Entry) ([]report.Entry, error) {
	found := []report.Entry{}
	if len(entries) == 0 {
		return found, nil
	}
	// Resolving them together merges the entries that mean the same file, and keeps the planned one.
	items, err := span.Resolve(slices.Concat(planned, entries))
	if err != nil {
		return found, err
	}
	plannedNames := entriesByName(planned)
	items = slices.DeleteFunc(items.With(classify.Unaddressed), func(it classify.Item) bool {
		_, isPlanned := plannedNames[it.Spellings[0]]
		return isPlanned
	})
	changes, err := span.Changes(items.Targets())
	if err != nil {
		return found, err
	}
	return classify.Classify(items, classify.Evidence{Changes: changes}).With(classify.Unaddressed).Entries(), nil
}

// resolvedPaths lists the paths that differ from how the plan writes them.
func resolvedPaths(items classify.Items) []string {
	var paths []string
	for _, it := range items {
		if !slices.Contains(it.Spellings, it.Path) {
			paths = append(paths, it.Path)
		}
		if it.As != "" {
			paths = append(paths, it.As)
		}
	}
	return paths
}

// noteUncommitted marks the owed items that a commit would cover, and warns of deferrals that are not committed.
func (a *activePlan) noteUncommitted(s assessment) error {
	if !s.work.IsCheckedOut() {
		return nil
	}
	if len(s.owed()) > 0 {
		worktree := s.work
		worktree.Head = ""
		worktree.Staging = nil
		items, err := a.classify(worktree)
		if err != nil {
			return err
		}
		covered := entriesByName(items.With(classify.Covered).Entries())
		for i, it := range s.items {
			_, isCoveredOnDisk := covered[it.Path]
			s.items[i].Uncommitted = isCoveredOnDisk && it.Status == classify.Unaddressed
		}
		if err := a.warnOfOverlooked(s); err != nil {
			return err
		}
	}
	if len(s.items.With(classify.Deferred)) == 0 || s.work.Head == "" {
		return nil
	}
	statuses, err := s.work.Uncommitted(a.project.ToTop(a.coverageFile()))
	for _, status := range statuses {
		if status.Changed {
			a.warnings.add("%s is not committed, so reviewers will not see the deferrals", a.coverageFile())
		}
	}
	return err
}

// warnOfOverlooked says why committing will not help a file that git does not look at.
func (a *activePlan) warnOfOverlooked(s assessment) error {
	var uncommitted []string
	for _, it := range s.items {
		if it.Uncommitted {
			uncommitted = append(uncommitted, it.Targets...)
		}
	}
	files, err := s.work.Overlooked(uncommitted)
	for _, file := range files {
		a.warnings.add("git leaves %s out of commits; first run git update-index on it, "+
			"once with --no-assume-unchanged and once with --no-skip-worktree", a.project.FromTop(file))
	}
	return err
}
