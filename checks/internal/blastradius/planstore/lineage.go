package planstore

import (
	"cmp"
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/git"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/work"
)

// longestBranchChain bounds the search through branches that were made from branches.
const longestBranchChain = 8

// mostSuccessors bounds the search through rewritten commits.
const mostSuccessors = 20

// Checkout knows which plans apply to what is checked out.
type Checkout struct{ work.Checkout }

// OpenCheckout is [work.OpenCheckout] for plans.
func OpenCheckout(p *project.Project) (Checkout, error) {
	checkout, err := work.OpenCheckout(p)
	return Checkout{checkout}, err
}

// inquiry asks git about a checkout. It keeps the first error, after which its answers mean nothing.
type inquiry struct {
	Checkout
	err error
}

func (q *inquiry) branch(name string) git.Branch {
	branch, err := q.Repo.Branch(name)
	q.err = cmp.Or(q.err, err)
	return branch
}

func (q *inquiry) isAncestor(commit string, tips ...string) bool {
	isAncestor, err := q.IsAncestor(commit, tips...)
	q.err = cmp.Or(q.err, err)
	return isAncestor
}

func (q *inquiry) differingFiles(from, to string, files []string) []string {
	differing, err := q.DifferingFiles(from, to, files)
	q.err = cmp.Or(q.err, err)
	return differing
}

// Applies reports whether HEAD is on the plan's branch, or on one made from it afterwards.
// Once the work is committed on one such branch, its siblings are other work.
func (c Checkout) Applies(r *Record) (bool, error) {
	q := inquiry{Checkout: c}
	applies := q.applies(r)
	return applies && q.err == nil, q.err
}

func (q *inquiry) applies(r *Record) bool {
	name := q.Head.Branch
	for hop := 0; name != "" && hop < longestBranchChain; hop++ {
		branch := q.branch(name)
		names := append(slices.Clone(branch.FormerNames), name)
		if slices.Contains(names, r.WorkBranch) {
			return true
		}
		if slices.Contains(names, r.Branch) {
			return hop == 0 || r.WorkBranch == ""
		}
		isOlderThanPlan := slices.Contains(r.OlderBranches, names[0]) && branch.CreatedAt <= r.Time
		if isOlderThanPlan || branch.CreatedFrom == name {
			return false
		}
		name = branch.CreatedFrom
	}
	// There is no name to go by on a detached HEAD, or without a reflog.
	lastKnown := cmp.Or(r.WorkCommit, r.Commit)
	if lastKnown == "" || q.Head.Commit == "" {
		return true
	}
	// Tools such as jj rewrite commits and move a detached HEAD without git checkout.
	if r.Branch == "" && q.Head.Branch == "" && !q.Repo.HasSwitchedSince(r.Time) {
		return true
	}
	return q.descendsFrom(lastKnown)
}

// descendsFrom reports whether HEAD's history has a commit, or what an amend or a rebase has made of it.
func (q *inquiry) descendsFrom(commit string) bool {
	isInHistory := func(commit string) bool { return q.isAncestor(commit, q.Head.Commit) }
	if isInHistory(commit) {
		return true
	}
	successors := q.Repo.Successors(commit)
	return slices.ContainsFunc(successors[:min(len(successors), mostSuccessors)], isInHistory)
}

// Progress is how far a plan's work has come in git.
type Progress struct {
	// Branch and Commit are set if the work has a commit that the record does not know yet.
	Branch, Commit string
	// Ended is set once the work has been merged or its branch deleted.
	Ended bool
}

// Apply writes the progress into a record.
func (p Progress) Apply(r *Record) {
	if p.Commit != "" {
		r.WorkBranch = p.Branch
		r.WorkCommit = p.Commit
	}
	if p.Ended {
		r.End()
	}
}

// ProgressOf looks for commits that change a plan's files, which are relative to the repository.
// appliesHere says whether the checked-out branch may hold them.
func (c Checkout) ProgressOf(r *Record, files []string, appliesHere bool) (Progress, error) {
	q := inquiry{Checkout: c}
	progress := q.progress(r, files, appliesHere)
	if q.err != nil {
		return Progress{}, q.err
	}
	return progress, nil
}

func (q *inquiry) progress(r *Record, files []string, appliesHere bool) Progress {
	known := cmp.Or(r.WorkBranch, r.EditedOn, r.Branch)
	if !appliesHere || q.OnDefaultBranch() || q.Head.Branch == "" {
		return q.progressOn(known, r, files, appliesHere)
	}
	// The person may have committed and merged the work, and begun this branch, while no hook ran.
	if r.WorkCommit == "" && known != q.Head.Branch {
		if progress := q.progressOn(known, r, files, appliesHere); progress.Ended {
			return progress
		}
	}
	return q.progressOn(q.Head.Branch, r, files, appliesHere)
}

func (q *inquiry) progressOn(name string, r *Record, files []string, appliesHere bool) Progress {
	if r.Fork == "" || name == "" || name == q.Default.Name {
		return Progress{}
	}
	name, branch := q.findBranch(name)
	if r.WorkCommit == "" && q.isGone(name, branch, r) {
		return q.progressAfterDeletion(name, r, files, appliesHere)
	}
	progress := Progress{Branch: name, Commit: q.newWorkOn(branch, r, files)}
	if work := cmp.Or(progress.Commit, r.WorkCommit); work != "" {
		progress.Ended = branch.Tip == "" || q.isMerged(r.Fork, work, files)
	}
	return progress
}

// isGone reports whether a branch was deleted, even if a later one has the name of the plan's own.
func (c Checkout) isGone(name string, branch git.Branch, r *Record) bool {
	if name != r.Branch || branch.StartCommit == "" {
		return branch.Tip == ""
	}
	wasThere, err := c.IsAncestor(branch.StartCommit, r.Commit)
	return err == nil && !wasThere
}

// progressAfterDeletion is for a branch that went before a hook saw a commit on it.
// The plan has ended if its files have changed in the default branch, or if it was begun and has lost its own branch.
func (q *inquiry) progressAfterDeletion(name string, r *Record, files []string, appliesHere bool) Progress {
	for _, tip := range q.Default.Tips {
		isOlderThanPlan := q.isAncestor(tip, r.Fork)
		if !isOlderThanPlan && len(q.differingFiles(r.Fork, tip, files)) > 0 {
			return Progress{Branch: name, Commit: tip, Ended: true}
		}
	}
	return Progress{Ended: r.EditedOn != "" && !appliesHere && name == r.Branch}
}

// findBranch finds a branch even if it has been renamed, so that it is not taken for deleted.
func (q *inquiry) findBranch(name string) (string, git.Branch) {
	if branch := q.branch(name); branch.Tip != "" {
		return name, branch
	}
	otherNames, err := q.Repo.Branches()
	q.err = cmp.Or(q.err, err)
	for _, otherName := range otherNames {
		if other := q.branch(otherName); slices.Contains(other.FormerNames, name) {
			return otherName, other
		}
	}
	return name, git.Branch{}
}

// newWorkOn returns the branch's newest commit of its own, if that changes planned files.
func (q *inquiry) newWorkOn(branch git.Branch, r *Record, files []string) string {
	if branch.Tip == "" || branch.Tip == r.WorkCommit || branch.Tip == r.Fork {
		return ""
	}
	// What was committed before approval is not this plan's work, so its merge ends nothing.
	if r.Origin == Approved && branch.Tip == r.Commit {
		return ""
	}
	work := branch.Tip
	// Either the work was merged while no hook ran, or the branch only caught up with the default one.
	if q.isAncestor(work, q.Default.Tips...) {
		work = branch.LastCommit
		if work == "" || q.isAncestor(work, r.Fork) {
			return ""
		}
	}
	if len(q.differingFiles(r.Fork, work, files)) == 0 {
		return ""
	}
	return work
}

// isMerged also recognises a squash or rebase merge, by the planned files' content.
func (q *inquiry) isMerged(fork, work string, files []string) bool {
	if q.isAncestor(work, q.Default.Tips...) {
		return true
	}
	changed := q.differingFiles(fork, work, files)
	hasAllChanges := func(tip string) bool { return len(q.differingFiles(work, tip, changed)) == 0 }
	return len(changed) > 0 && slices.ContainsFunc(q.Default.Tips, hasAllChanges)
}
