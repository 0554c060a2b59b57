package blastradius

import (
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/blastradius/classify"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/compare"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/planstore"
	"github.com/gatehouse/gatehouse/checks/internal/project"
)

// assessment is how each of a plan's files stands.
type assessment struct {
	items classify.Items
	// work is the zero value if there are no items.
	work compare.Range
}

func (s assessment) owed() classify.Items { return s.items.With(classify.Unaddressed) }

func newRange(p *project.Project, record *planstore.Record, q Query) (compare.Range, error) {
	work, err := compare.NewRange(p, record, compare.Options{Base: q.Base, Committed: q.Committed})
	if err == nil {
		return work, nil
	}
	// The range needs the configuration, but a fault in that is not about the base.
	if _, configErr := p.Config(); configErr != nil {
		return work, err
	}
	return work, kindError{ErrNoBase, err}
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
	work, err := newRange(a.project, a.record, q)
	if err != nil {
		return assessment{}, err
	}
	items, err := work.Resolve(a.files)
	if err != nil {
		return assessment{}, err
	}
	changes, err := work.Changes(items.Targets())
	if err != nil {
		return assessment{}, err
	}
	coverage, err := a.readCoverageFile()
	if err != nil {
		return assessment{}, err
	}

	evidence := classify.Evidence{Changes: changes, Deferrals: coverage.Deferrals(), CoverageFile: a.coverageFile()}
	items, found := classify.Classify(items, evidence)
	for _, warning := range found {
		a.warnings.add("%s", warning)
	}
	a.updateRecord(a.record, func(r *planstore.Record) { r.Resolved = resolvedPaths(items) })
	dropped := droppedNotice(a, items)
	if dropped != "" {
		a.warnings.add("%s", dropped)
	}
	result := assessment{items: items, work: work}
	if q.Committed {
		err = a.warnOfUncommitted(result)
	}
	return result, err
}

// resolvedPaths lists the paths that differ from how the plan writes them.
func resolvedPaths(items classify.Items) []string {
	var paths []string
	for _, it := range items {
		if !slices.Contains(it.Spellings, it.Path) {
			paths = append(paths, it.Path)
		}
	}
	return paths
}

func (a *activePlan) warnOfUncommitted(s assessment) error {
	coverageFile := compare.InRepository(a.project, a.coverageFile())
	uncommitted, err := s.work.Uncommitted(append(s.owed().Targets(), coverageFile...))
	isUncommitted := func(file string) bool { return uncommitted[file].Changed }
	for _, it := range s.owed() {
		if slices.ContainsFunc(it.Targets, isUncommitted) {
			a.warnings.add("%s is changed but not committed, and only commits count here: commit it", it.Path)
		}
	}
	hasDeferrals := len(s.items.With(classify.Deferred)) > 0
	if hasDeferrals && slices.ContainsFunc(coverageFile, isUncommitted) {
		a.warnings.add("%s is not committed, so reviewers will not see the deferrals", a.coverageFile())
	}
	return err
}
