package blastradius

import (
	"errors"
	"os"
	"sort"
	"strings"
	"time"

	"github.com/gatehouse/gatehouse/checks/internal/blastradius/planstore"
	"github.com/gatehouse/gatehouse/checks/internal/git"
	"github.com/gatehouse/gatehouse/checks/internal/markdown"
	"github.com/gatehouse/gatehouse/checks/internal/plan"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/report"
	"github.com/gatehouse/gatehouse/checks/textfile"
)

const (
	// mostVersionsRead bounds the earlier versions of a plan that are read.
	mostVersionsRead = 50
	// mostCommitsSearched bounds the search for the commit that added a plan, where there is no git program.
	mostCommitsSearched = 2000
)

// planHistory is the stretch of commits from a plan's arrival to the base.
type planHistory struct {
	repo *git.Repo
	base string
	// isInBase is set if the base has the plan's file, even with another plan in it.
	isInBase bool
	// arrival is the first commit at which the plan was there, and before is the commit before that, if any.
	// Both are empty for a plan that is newer than the base.
	arrival, before string
	// oldFiles and wasMarkedFinished are what the plan said at the base.
	oldFiles          []report.Entry
	wasMarkedFinished bool
}

func (h planHistory) isOld() bool { return h.arrival != "" }

// historyOf finds when a plan arrived. fileInBase is its path in the repository, as the base has it.
func historyOf(p *project.Project, file, fileInBase, base string) (planHistory, error) {
	repo, err := p.Repo()
	if err != nil {
		return planHistory{}, err
	}
	h := planHistory{repo: repo, base: base}
	oldText, err := textAt(repo, base, fileInBase)
	if err != nil || oldText == "" {
		return h, err
	}
	h.isInBase = true
	text, err := p.Read(p.Abs(planstore.PublishedPath(file)), markdown.SizeLimit)
	if err != nil || isAnotherPlan(oldText, text) {
		return h, err
	}
	// An earlier version that cannot be read names nothing.
	old, _ := plan.Read(oldText)
	h.oldFiles = old.Files
	h.wasMarkedFinished = saysFinished(oldText, old)
	h.arrival, err = h.findArrival(fileInBase, oldText)
	// The first commit of a repository has no parent.
	h.before, _ = repo.Resolve(h.arrival + "^")
	return h, err
}

// findArrival returns the commit that added the plan, or that put it in the place of another.
func (h planHistory) findArrival(file, text string) (string, error) {
	commits, err := h.repo.CommitsChanging(file, "", h.base)
	if errors.Is(err, git.ErrNoProgram) {
		return h.searchForArrival(file)
	}
	if err != nil || len(commits) == 0 {
		return h.base, err
	}
	for i := 1; i < min(len(commits), mostVersionsRead); i++ {
		earlier, err := textAt(h.repo, commits[i], file)
		if err != nil || isAnotherPlan(earlier, text) {
			return commits[i-1], nil
		}
		text = earlier
	}
	return commits[len(commits)-1], nil
}

func (h planHistory) searchForArrival(file string) (string, error) {
	commits, err := h.repo.History(h.base, mostCommitsSearched)
	// History leaves out merges, and the base may be one.
	commits = append([]string{h.base}, commits...)
	firstWithout := sort.Search(len(commits), func(i int) bool { return !h.has(commits[i], file) })
	return commits[max(0, firstWithout-1)], err
}

// dateByFile gives a plan that was never committed the age of its file.
func (h *planHistory) dateByFile(p *project.Project, file string, files []report.Entry) error {
	head, err := h.repo.Head()
	if err != nil || h.has(head.Commit, file) {
		return err
	}
	info, err := os.Stat(project.Join(p.Worktree.Top, file))
	if err != nil {
		return err
	}
	for _, entry := range files {
		// Nothing shows that a task was ticked before the base.
		entry.Ticked = false
		h.oldFiles = append(h.oldFiles, entry)
	}
	h.arrival = h.base
	headThen, err := h.repo.Resolve("HEAD@{" + info.ModTime().UTC().Format(time.RFC3339) + "}")
	if err != nil {
		// Without a reflog, only created and deleted files can show that the work is done.
		return nil
	}
	h.arrival, err = h.repo.MergeBase(h.base, headThen)
	return err
}

func (h planHistory) has(commit, file string) bool {
	entries, _ := h.repo.Entries(commit, []string{file})
	return entries[file].Exists()
}

func textAt(repo *git.Repo, commit, file string) (string, error) {
	content, err := repo.ContentAt(commit, file)
	if err != nil {
		return "", err
	}
	return textfile.Decode(strings.NewReader(content), markdown.SizeLimit)
}

// isAnotherPlan reports whether a file, such as plan.md, has been used again for other work.
func isAnotherPlan(before, now string) bool {
	if before == now {
		return false
	}
	return mostWordsAreGone(before, now) || mostFilesAreReplaced(filesNamedIn(before), filesNamedIn(now))
}

// filesNamedIn takes an earlier version that cannot be read for one that names nothing.
func filesNamedIn(text string) []report.Entry {
	parsed, _ := plan.Read(text)
	return parsed.Files
}

func mostFilesAreReplaced(before, now []report.Entry) bool {
	shared := sharedFiles(before, now)
	return 2*shared < len(before) && shared < len(now)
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
