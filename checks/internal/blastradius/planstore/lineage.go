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

// Applies reports whether HEAD is on the plan's branch, or on one made from it afterwards.
// Once the work is committed on one such branch, its siblings are other work.
func (c Checkout) Applies(r *Record) (bool, error) {
	name := c.Head.Branch
	for hop := 0; name != "" && hop < longestBranchChain; hop++ {
		branch, err := c.Repo.Branch(name)
		if err != nil {
			return false, err
		}
		names := append(slices.Clone(branch.FormerNames), name)
		if slices.Contains(names, r.WorkBranch) {
			return true, nil
		}
		if slices.Contains(names, r.Branch) {
			return hop == 0 || r.WorkBranch == "", nil
		}
		isOlderThanPlan := slices.Contains(r.OlderBranches, names[0]) && branch.CreatedAt <= r.Time
		if isOlderThanPlan || branch.CreatedFrom == name {
			return false, nil
		}
		name = branch.CreatedFrom
	}
	// There is no name to go by on a detached HEAD, or without a reflog.
	lastKnown := cmp.Or(r.WorkCommit, r.Commit)
	if lastKnown == "" || c.Head.Commit == "" {
		return true, nil
	}
	// Tools such as jj rewrite commits and move a detached HEAD without git checkout.
	if r.Branch == "" && c.Head.Branch == "" && !c.Repo.HasSwitchedSince(r.Time) {
		return true, nil
	}
	return c.descendsFrom(lastKnown)
}

// descendsFrom reports whether HEAD's history has a commit, or what an amend or a rebase has made of it.
func (c Checkout) descendsFrom(commit string) (bool, error) {
	descends, err := c.IsAncestor(commit, c.Head.Commit)
	if descends || err != nil {
		return descends, err
	}
	successors := c.Repo.Successors(commit)
	for _, successor := range successors[:min(len(successors), mostSuccessors)] {
		descends, err := c.IsAncestor(successor, c.Head.Commit)
		if descends || err != nil {
			return descends, err
		}
	}
	return false, nil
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
	known := cmp.Or(r.WorkBranch, r.EditedOn, r.Branch)
	if !appliesHere || c.OnDefaultBranch() || c.Head.Branch == "" {
		return c.progressOn(known, r, files, appliesHere)
	}
	// The person may have committed and merged the work, and begun this branch, while no hook ran.
	if r.WorkCommit == "" && known != c.Head.Branch {
		progress, err := c.progressOn(known, r, files, appliesHere)
		if progress.Ended || err != nil {
			return progress, err
		}
	}
	return c.progressOn(c.Head.Branch, r, files, appliesHere)
}

func (c Checkout) progressOn(name string, r *Record, files []string, appliesHere bool) (Progress, error) {
	if r.Fork == "" || name == "" || name == c.Default.Name {
		return Progress{}, nil
	}
	name, branch, err := c.findBranch(name)
	if err != nil {
		return Progress{}, err
	}
	if r.WorkCommit == "" && c.isGone(name, branch, r) {
		return c.progressAfterDeletion(name, r, files, appliesHere)
	}
	progress := Progress{Branch: name}
	progress.Commit, err = c.newWorkOn(branch, r, files)
	work := cmp.Or(progress.Commit, r.WorkCommit)
	if err != nil || work == "" {
		return progress, err
	}
	if branch.Tip == "" {
		progress.Ended = true
		return progress, nil
	}
	progress.Ended, err = c.isMerged(r.Fork, work, files)
	return progress, err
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
func (c Checkout) progressAfterDeletion(name string, r *Record, files []string, appliesHere bool) (Progress, error) {
	for _, tip := range c.Default.Tips {
		isOlderThanPlan, err := c.IsAncestor(tip, r.Fork)
		if err != nil {
			return Progress{}, err
		}
		if isOlderThanPlan {
			continue
		}
		changed, err := c.DifferingFiles(r.Fork, tip, files)
		if err != nil {
			return Progress{}, err
		}
		if len(changed) > 0 {
			return Progress{Branch: name, Commit: tip, Ended: true}, nil
		}
	}
	return Progress{Ended: r.EditedOn != "" && !appliesHere && name == r.Branch}, nil
}

// findBranch finds a branch even if it has been renamed, so that it is not taken for deleted.
func (c Checkout) findBranch(name string) (string, git.Branch, error) {
	branch, err := c.Repo.Branch(name)
	if branch.Tip != "" || err != nil {
		return name, branch, err
	}
	otherNames, err := c.Repo.Branches()
	for _, otherName := range otherNames {
		other, err := c.Repo.Branch(otherName)
		if err != nil || slices.Contains(other.FormerNames, name) {
			return otherName, other, err
		}
	}
	return name, branch, err
}

// newWorkOn returns the branch's newest commit of its own, if that changes planned files.
func (c Checkout) newWorkOn(branch git.Branch, r *Record, files []string) (string, error) {
	if branch.Tip == "" || branch.Tip == r.WorkCommit || branch.Tip == r.Fork {
		return "", nil
	}
	// What was committed before approval is not this plan's work, so its merge ends nothing.
	if r.Origin == Approved && branch.Tip == r.Commit {
		return "", nil
	}
	work := branch.Tip
	inDefaultBranch, err := c.IsAncestor(work, c.Default.Tips...)
	if err != nil {
		return "", err
	}
	// Either the work was merged while no hook ran, or the branch only caught up with the default one.
	if inDefaultBranch {
		work = branch.LastCommit
		if work == "" {
			return "", nil
		}
		isOlderThanPlan, err := c.IsAncestor(work, r.Fork)
		if isOlderThanPlan || err != nil {
			return "", err
		}
	}
	changed, err := c.DifferingFiles(r.Fork, work, files)
	if len(changed) == 0 {
		return "", err
	}
	return work, err
}

// isMerged also recognises a squash or rebase merge, by the planned files' content.
func (c Checkout) isMerged(fork, work string, files []string) (bool, error) {
	merged, err := c.IsAncestor(work, c.Default.Tips...)
	if merged || err != nil {
		return merged, err
	}
	changed, err := c.DifferingFiles(fork, work, files)
	if err != nil || len(changed) == 0 {
		return false, err
	}
	for _, tip := range c.Default.Tips {
		missing, err := c.DifferingFiles(work, tip, changed)
		if err != nil {
			return false, err
		}
		if len(missing) == 0 {
			return true, nil
		}
	}
	return false, nil
}
