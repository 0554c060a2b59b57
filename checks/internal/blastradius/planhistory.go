package blastradius

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/blastradius/classify"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/compare"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/planstore"
	"github.com/gatehouse/gatehouse/checks/internal/git"
	"github.com/gatehouse/gatehouse/checks/internal/markdown"
	"github.com/gatehouse/gatehouse/checks/internal/plan"
	"github.com/gatehouse/gatehouse/checks/report"
	"github.com/gatehouse/gatehouse/checks/textfile"
)

// mostVersionsRead bounds the earlier versions of a plan that are searched for dropped files.
const mostVersionsRead = 50

// planHistory is what git knows of one of a branch's plans.
type planHistory struct {
	branch Branch
	plan   *activePlan
	repo   *git.Repo
	// file and fileInBase are the plan's paths in the repository. They differ if the branch renamed it.
	file, fileInBase string
	// isOld is set if the plan is from before the branch. It then named oldFiles.
	isOld    bool
	oldFiles []report.Entry
}

func (b Branch) historyOf(a *activePlan) (planHistory, error) {
	repo, err := a.project.Repo()
	if err != nil {
		return planHistory{}, err
	}
	published := planstore.PublishedPath(a.path)
	// A branch's plans are among its changes, so they are in the repository.
	file := compare.InRepository(a.project, published)[0]
	h := planHistory{branch: b, plan: a, repo: repo, file: file, fileInBase: b.pathInBase(repo, file)}
	before, err := h.textAt(b.work.Base, h.fileInBase)
	if err != nil || before == "" {
		return h, err
	}
	now, err := textfile.Read(a.project.Abs(published), markdown.SizeLimit)
	if err != nil || isRewritten(before, now) {
		return h, err
	}
	h.isOld = true
	h.oldFiles = filesNamedIn(before)
	return h, nil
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

func (h planHistory) textAt(commit, file string) (string, error) {
	content, err := h.repo.ContentAt(commit, file)
	if err != nil {
		return "", err
	}
	return textfile.Decode(strings.NewReader(content), markdown.SizeLimit)
}

// filesNamedIn takes an earlier version that cannot be read for one that names nothing.
func filesNamedIn(text string) []report.Entry {
	parsed, _ := plan.Read(text)
	return parsed.Files
}

// isRewritten reports whether a file such as plan.md has been reused for another plan: most of its words are gone.
func isRewritten(before, now string) bool {
	left := map[string]int{}
	for word := range strings.FieldsSeq(now) {
		left[word]++
	}
	kept := 0
	words := strings.Fields(before)
	for _, word := range words {
		if left[word] > 0 {
			left[word]--
			kept++
		}
	}
	return 2*kept < len(words)
}

// filesOfThisBranch returns what a branch owes to an old plan. That is the files that it added to the plan
// and, if it carries the plan on, the files that earlier work left undone.
func (h planHistory) filesOfThisBranch(q Query) ([]report.Entry, error) {
	a := h.plan
	if len(a.files) == 0 {
		return nil, nil
	}
	s, err := a.assessQuietly(Query{Base: q.Base})
	if err != nil {
		return nil, err
	}
	start, err := h.commitBeforePlan()
	if err != nil {
		return nil, err
	}
	sinceStart, err := h.repo.Compare(start, h.branch.work.Base, s.items.Targets())
	if err != nil {
		return nil, err
	}
	old := entriesByName(h.oldFiles)

	carriesOn := h.changesDeferrals()
	done := map[string]bool{}
	for _, it := range s.items {
		before, isOld := old[it.Spellings[0]]
		if !isOld {
			continue
		}
		changedEarlier := slices.ContainsFunc(it.Targets, func(file string) bool { return sinceStart[file].Changed })
		// Where history begins with the plan, every file looks changed, and that proves nothing.
		isDone := before.Ticked || (changedEarlier && start != "")
		for _, name := range it.Spellings {
			done[name] = isDone
		}
		isFirstWork := !it.IsGroup && !changedEarlier
		if it.Status == classify.Covered && !isDone && (isFirstWork || it.Ticked) {
			carriesOn = true
		}
	}
	return slices.DeleteFunc(slices.Clone(a.files), func(entry report.Entry) bool {
		name := plan.Normalize(entry.Path)
		_, isOld := old[name]
		return isOld && (done[name] || !carriesOn)
	}), nil
}

func entriesByName(entries []report.Entry) map[string]report.Entry {
	byName := map[string]report.Entry{}
	for _, entry := range entries {
		byName[plan.Normalize(entry.Path)] = entry
	}
	return byName
}

func (h planHistory) changesDeferrals() bool {
	files := compare.InRepository(h.plan.project, h.plan.coverageFile())
	isRenamed := h.file != h.fileInBase
	return !isRenamed && slices.ContainsFunc(files, func(file string) bool { return h.branch.changes[file].Changed })
}

// commitBeforePlan returns the parent of the commit that added the plan, or "" if there is none.
func (h planHistory) commitBeforePlan() (string, error) {
	commits, err := h.repo.CommitsChanging(h.fileInBase, "", h.branch.work.Base)
	if err != nil || len(commits) == 0 {
		return "", err
	}
	return h.repo.FirstParent(commits[len(commits)-1])
}

// droppedFiles lists the unchanged files that a commit of the branch put in the plan, and that it no longer names.
func (h planHistory) droppedFiles() ([]report.Entry, error) {
	work := h.branch.work
	commits, err := h.repo.CommitsChanging(h.file, work.Base, cmp.Or(work.Head, "HEAD"))
	if err != nil {
		return nil, err
	}
	slices.Reverse(commits)
	known := union(union(h.plan.files, h.plan.text.Files), h.oldFiles)
	named := known
	for _, commit := range commits[:min(len(commits), mostVersionsRead)] {
		text, err := h.textAt(commit, h.file)
		if err != nil {
			return nil, err
		}
		named = union(named, filesNamedIn(text))
	}
	dropped, err := untouched(work, named[len(known):], h.plan.files)
	for i := range dropped {
		dropped[i].Line = 0
		dropped[i].Ticked = false
	}
	return dropped, err
}
