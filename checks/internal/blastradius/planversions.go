package blastradius

import (
	"cmp"
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/blastradius/classify"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/planstore"
	"github.com/gatehouse/gatehouse/checks/internal/git"
	"github.com/gatehouse/gatehouse/checks/internal/plan"
	"github.com/gatehouse/gatehouse/checks/report"
)

// planVersions is one of a branch's plans as its commits and its base have it.
type planVersions struct {
	planHistory
	branch Branch
	plan   *activePlan
	// file and fileInBase are the plan's paths in the repository. They differ if the branch renamed it.
	file, fileInBase string
}

func (b Branch) versionsOf(a *activePlan) (planVersions, error) {
	repo, err := a.project.Repo()
	if err != nil {
		return planVersions{}, err
	}
	published := planstore.PublishedPath(a.path)
	// A branch's plans are among its changes, so they are in the repository.
	file := a.project.ToTop(published)[0]
	v := planVersions{branch: b, plan: a, file: file, fileInBase: b.pathInBase(repo, file)}
	v.planHistory, err = historyOf(a.project, published, v.fileInBase, b.work.Base)
	return v, err
}

func (b Branch) pathInBase(repo *git.Repo, file string) string {
	isAdded := b.changes[file].Changed && !b.changes[file].Existed
	removesFiles := false
	for _, status := range b.changes {
		removesFiles = removesFiles || !status.Exists
	}
	if !isAdded || !removesFiles {
		return file
	}
	// If git cannot tell, the plan counts as new.
	renames, _ := repo.Renames(b.work.Base, b.work.Head)
	for from, to := range renames {
		if to == file {
			return from
		}
	}
	return file
}

// filesOfThisBranch returns what a branch owes to an old plan. That is the files that it added to the plan
// and, if it carries the plan on, the files that earlier work left undone.
func (v planVersions) filesOfThisBranch(q Query) ([]report.Entry, error) {
	a := v.plan
	if len(a.files) == 0 {
		return nil, nil
	}
	s, err := a.assessQuietly(Query{Base: q.Base})
	if err != nil {
		return nil, err
	}
	earlier, err := v.findEarlierWork(s.items)
	if err != nil {
		return nil, err
	}
	if v.changesDeferrals() || slices.ContainsFunc(earlier.toDo, v.showsWorkGoesOn) {
		return without(a.files, earlier.doneNames()), nil
	}
	return without(a.files, pathsOf(v.oldFiles)), nil
}

// showsWorkGoesOn reports whether the branch has changed, for the plan's sake, a file that was still to do.
func (v planVersions) showsWorkGoesOn(it classify.Item) bool {
	if it.Status != classify.Covered {
		return false
	}
	// Where history begins with the plan, as in a shallow clone, any file that was there may be done already.
	mayBeDone := v.before == "" && slices.ContainsFunc(it.Targets, func(file string) bool { return v.has(v.base, file) })
	return it.Ticked || (!it.IsGroup && !mayBeDone)
}

func entriesByName(entries []report.Entry) map[string]report.Entry {
	byName := map[string]report.Entry{}
	for _, entry := range entries {
		byName[plan.Normalize(entry.Path)] = entry
	}
	return byName
}

func (v planVersions) changesDeferrals() bool {
	files := v.plan.project.ToTop(v.plan.coverageFile())
	isRenamed := v.file != v.fileInBase
	return !isRenamed && slices.ContainsFunc(files, func(file string) bool { return v.branch.changes[file].Changed })
}

// droppedFiles lists the unchanged files that a commit of the branch put in the plan, and that it no longer names.
func (v planVersions) droppedFiles() ([]report.Entry, error) {
	span := v.branch.work
	commits, err := v.repo.CommitsChanging(v.file, span.Base, cmp.Or(span.Head, "HEAD"))
	if err != nil {
		return nil, err
	}
	slices.Reverse(commits)
	known := union(union(v.plan.files, v.plan.text.Files), v.oldFiles)
	var named []report.Entry
	for _, commit := range commits[:min(len(commits), mostVersionsRead)] {
		text, err := textAt(v.repo, commit, v.file)
		if err != nil {
			return nil, err
		}
		named = union(named, filesNamedIn(text))
	}
	dropped, err := untouched(span, notIn(known, named), v.plan.files)
	if err != nil {
		return nil, err
	}
	oldDropped, err := v.droppedOldFiles()
	dropped = append(oldDropped, dropped...)
	for i := range dropped {
		dropped[i].Line = 0
		dropped[i].Ticked = false
	}
	return dropped, err
}

// droppedOldFiles lists the files that were still to do in an old plan, and that the branch which carries it on took out.
func (v planVersions) droppedOldFiles() ([]report.Entry, error) {
	current := union(v.plan.files, v.plan.text.Files)
	removed := notIn(current, v.oldFiles)
	removed = slices.DeleteFunc(removed, func(entry report.Entry) bool { return entry.Ticked })
	owesOldFiles := sharedFiles(v.plan.files, v.oldFiles) > 0
	if len(removed) == 0 || !owesOldFiles {
		return nil, nil
	}
	sincePlan := v.branch.work
	sincePlan.Base = cmp.Or(v.before, sincePlan.Base)
	return untouched(sincePlan, removed, v.plan.files)
}
