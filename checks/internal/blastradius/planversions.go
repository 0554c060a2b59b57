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

// planVersions is one of a branch's plans as its commits and its base have it.
type planVersions struct {
	branch Branch
	plan   *activePlan
	repo   *git.Repo
	// file and fileInBase are the plan's paths in the repository. They differ if the branch renamed it.
	file, fileInBase string
	// isOld is set if the plan is from before the branch. It then named oldFiles.
	isOld    bool
	oldFiles []report.Entry
}

func (b Branch) versionsOf(a *activePlan) (planVersions, error) {
	repo, err := a.project.Repo()
	if err != nil {
		return planVersions{}, err
	}
	published := planstore.PublishedPath(a.path)
	// A branch's plans are among its changes, so they are in the repository.
	file := compare.InRepository(a.project, published)[0]
	v := planVersions{branch: b, plan: a, repo: repo, file: file, fileInBase: b.pathInBase(repo, file)}
	before, err := v.textAt(b.work.Base, v.fileInBase)
	if err != nil || before == "" {
		return v, err
	}
	now, err := textfile.Read(a.project.Abs(published), markdown.SizeLimit)
	if err != nil {
		return v, err
	}
	oldFiles := filesNamedIn(before)
	// A file such as plan.md may be reused for another plan.
	isReused := mostWordsAreGone(before, now) || mostFilesAreReplaced(oldFiles, a.text.Files)
	if !isReused {
		v.isOld = true
		v.oldFiles = oldFiles
	}
	return v, nil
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

func (v planVersions) textAt(commit, file string) (string, error) {
	content, err := v.repo.ContentAt(commit, file)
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

func mostFilesAreReplaced(before, now []report.Entry) bool {
	shared := len(before) + len(now) - len(union(before, now))
	return 2*shared < len(before) && 2*shared < len(now)
}

func mostWordsAreGone(before, now string) bool {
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
func (v planVersions) filesOfThisBranch(q Query) ([]report.Entry, error) {
	a := v.plan
	if len(a.files) == 0 {
		return nil, nil
	}
	s, err := a.assessQuietly(Query{Base: q.Base})
	if err != nil {
		return nil, err
	}
	start, err := v.commitBeforePlan()
	if err != nil {
		return nil, err
	}
	sinceStart, err := v.repo.Compare(start, v.branch.work.Base, s.items.Targets())
	if err != nil {
		return nil, err
	}
	old := entriesByName(v.oldFiles)

	carriesOn := v.changesDeferrals()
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

func (v planVersions) changesDeferrals() bool {
	files := compare.InRepository(v.plan.project, v.plan.coverageFile())
	isRenamed := v.file != v.fileInBase
	return !isRenamed && slices.ContainsFunc(files, func(file string) bool { return v.branch.changes[file].Changed })
}

// commitBeforePlan returns the parent of the commit that added the plan, or "" if there is none.
func (v planVersions) commitBeforePlan() (string, error) {
	commits, err := v.repo.CommitsChanging(v.fileInBase, "", v.branch.work.Base)
	if err != nil || len(commits) == 0 {
		return "", err
	}
	return v.repo.FirstParent(commits[len(commits)-1])
}

// droppedFiles lists the unchanged files that a commit of the branch put in the plan, and that it no longer names.
func (v planVersions) droppedFiles() ([]report.Entry, error) {
	work := v.branch.work
	commits, err := v.repo.CommitsChanging(v.file, work.Base, cmp.Or(work.Head, "HEAD"))
	if err != nil {
		return nil, err
	}
	slices.Reverse(commits)
	known := union(union(v.plan.files, v.plan.text.Files), v.oldFiles)
	named := known
	for _, commit := range commits[:min(len(commits), mostVersionsRead)] {
		text, err := v.textAt(commit, v.file)
		if err != nil {
			return nil, err
		}
		named = union(named, filesNamedIn(text))
	}
	dropped, err := untouched(work, named[len(known):], v.plan.files)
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
	removed := union(current, v.oldFiles)[len(current):]
	removed = slices.DeleteFunc(removed, func(entry report.Entry) bool { return entry.Ticked })
	owesOldFiles := len(union(v.plan.files, v.oldFiles)) < len(v.plan.files)+len(v.oldFiles)
	if len(removed) == 0 || !owesOldFiles {
		return nil, nil
	}
	start, err := v.commitBeforePlan()
	if err != nil {
		return nil, err
	}
	sincePlan := v.branch.work
	sincePlan.Base = cmp.Or(start, sincePlan.Base)
	return untouched(sincePlan, removed, v.plan.files)
}
