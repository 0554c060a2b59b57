package blastradius

import (
	"cmp"
	"os"
	"regexp"
	"slices"
	"sort"
	"strings"
	"sync"
	"time"

	"github.com/gatehouse/gatehouse/checks/internal/blastradius/classify"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/compare"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/planstore"
	"github.com/gatehouse/gatehouse/checks/internal/git"
	"github.com/gatehouse/gatehouse/checks/internal/markdown"
	"github.com/gatehouse/gatehouse/checks/internal/plan"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/report"
	"github.com/gatehouse/gatehouse/checks/textfile"
)

// This file tells an old plan, which must not start by itself, from one that is still to be carried out.

const (
	// mostCommitsSearched bounds the search for the commit that added a plan.
	mostCommitsSearched = 2000
	// headerLines is how far down a plan's own status is looked for. A status further down is that of one task.
	headerLines = 12
)

var (
	tickedTask = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)^\s*([-*+]|\d+[.)])\s+\[[xX]\]`)
	})
	finishedStatus = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)^\W*status\W+(done|completed?|implemented|shipped|merged|superseded|abandoned)\b`)
	})
)

// isMarkedFinished reports whether all of a plan's tasks are ticked, or its header says that it is done.
func isMarkedFinished(p *project.Project, file string, parsed plan.Plan) bool {
	text, _ := textfile.Read(p.Abs(file), markdown.SizeLimit)
	if !parsed.Partial && tickedTask().MatchString(text) && !strings.Contains(text, " [ ] ") {
		return true
	}
	lines := strings.SplitN(text, "\n", headerLines+1)
	for _, line := range lines[:min(len(lines), headerLines)] {
		if strings.HasPrefix(line, "##") {
			return false
		}
		if finishedStatus().MatchString(line) {
			return true
		}
	}
	return false
}

// isKeptByRecord reports whether a plan was dropped, has ended, or is another branch's work.
func isKeptByRecord(p *project.Project, seen seenPlan, text plan.Plan) bool {
	ledger, _ := planstore.Load(p)
	for _, record := range ledger.Records {
		if planstore.PublishedPath(record.Plan) != planstore.PublishedPath(seen.Path) {
			continue
		}
		// A file such as PLAN.md is used again for other work.
		newFiles := len(union(record.Named, text.Files)) - len(union(nil, record.Named))
		isAnotherPlan := len(record.Named) > 0 && 2*newFiles > len(text.Files)
		if record.State == planstore.Retired && !isAnotherPlan {
			return true
		}
		belongsElsewhere := record.WorkCommit != "" || seen.Source == readOrAmended
		if record.IsActive() && belongsElsewhere {
			return true
		}
	}
	return false
}

// wasCarriedOut reports whether a plan's work is in the base already, so that it would be owed a second time.
func wasCarriedOut(p *project.Project, seen seenPlan, s assessment) (bool, error) {
	own := compare.InRepository(p, seen.Path)
	if seen.Source == writtenWhole || len(own) == 0 {
		return false, nil
	}
	repo, err := p.Repo()
	if err != nil {
		return false, err
	}
	history := planHistory{repo: repo, base: s.work.Base}
	isOlderThanBase, err := history.findStart(p, own[0], seen.Source)
	if err != nil || !isOlderThanBase {
		return false, err
	}
	items := slices.DeleteFunc(slices.Clone(s.items), func(it classify.Item) bool {
		return it.IsGroup || it.Status == classify.Unverifiable || len(it.Targets) == 0
	})
	done, err := history.doneItems(items)
	if len(done) == 0 {
		return false, err
	}
	// Other work changes planned files too. So a plan that the person asked for needs more evidence.
	isMostlyDone := 2*len(done) > len(items)
	hasTickedWork := slices.ContainsFunc(done, func(it classify.Item) bool { return it.Ticked })
	return seen.Source == readOrAmended || isMostlyDone || hasTickedWork, nil
}

// planHistory is the stretch of commits from a plan's arrival to the base.
type planHistory struct {
	repo *git.Repo
	base string
	// arrival is the first commit at which the plan was there, and before is the commit before that, if any.
	arrival, before string
}

// findStart sets arrival and before. It reports false for a plan that this branch has added or rewritten.
func (h *planHistory) findStart(p *project.Project, file string, source planSource) (bool, error) {
	statuses, err := h.repo.Compare(h.base, "", []string{file})
	if err != nil {
		return false, err
	}
	status := statuses[file]
	if status.Existed {
		wasRewritten := status.Changed && source == namedInPrompt
		if wasRewritten {
			return false, nil
		}
		return true, h.findAddingCommit(file)
	}
	head, err := h.repo.Head()
	if err != nil || h.has(head.Commit, file) {
		return false, err
	}
	// Git does not hold the plan, so its age is that of the file.
	info, err := os.Stat(project.Join(p.Worktree.Top, file))
	if err != nil {
		return false, err
	}
	h.arrival = h.base
	headThen, err := h.repo.Resolve("HEAD@{" + info.ModTime().UTC().Format(time.RFC3339) + "}")
	if err != nil {
		// Without a reflog, only created and deleted files can show that the work is done.
		return true, nil
	}
	h.arrival, err = h.repo.MergeBase(h.base, headThen)
	return true, err
}

func (h *planHistory) has(commit, file string) bool {
	entries, _ := h.repo.Entries(commit, []string{file})
	return entries[file].Exists()
}

func (h *planHistory) findAddingCommit(file string) error {
	commits, err := h.repo.History(h.base, mostCommitsSearched)
	if err != nil {
		return err
	}
	// History leaves out merges, and the base may be one.
	commits = append([]string{h.base}, commits...)
	firstWithout := sort.Search(len(commits), func(i int) bool { return !h.has(commits[i], file) })
	h.arrival = commits[max(0, firstWithout-1)]
	// The first commit of a repository has no parent.
	h.before, _ = h.repo.Resolve(h.arrival + "^")
	return nil
}

// doneItems lists the items whose planned change the base has.
func (h *planHistory) doneItems(items classify.Items) (classify.Items, error) {
	files := items.Targets()
	before, beforeErr := h.repo.Entries(h.before, files)
	atArrival, arrivalErr := h.repo.Entries(h.arrival, files)
	atBase, baseErr := h.repo.Entries(h.base, files)
	if err := cmp.Or(beforeErr, arrivalErr, baseErr); err != nil {
		return nil, err
	}
	var done classify.Items
	for _, it := range items {
		file := it.Targets[0]
		changedWithPlan := before[file].Exists() && before[file] != atArrival[file]
		isDone := changedWithPlan || atArrival[file] != atBase[file]
		switch it.Change {
		case report.Create:
			isDone = isDone || atBase[file].Exists()
		case report.Delete:
			isDone = !atBase[file].Exists()
		}
		if isDone {
			done = append(done, it)
		}
	}
	return done, nil
}
