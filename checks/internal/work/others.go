package work

import (
	"maps"
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/git"
)

// This file keeps other people's changes to a planned file from covering it.

// leaveOutMergedIn is for what a branch has taken from its parent since its plan was approved.
func (r Range) leaveOutMergedIn(statuses map[string]git.Status, files []string) error {
	if r.mergedIn.from == r.mergedIn.to {
		return nil
	}
	theirs, err := r.asLeftBy(r.mergedIn, files)
	maps.Copy(statuses, theirs)
	return err
}

// asLeftBy returns the statuses of those files that some commits changed, and that have not changed since.
func (r Range) asLeftBy(commits commitRange, files []string) (map[string]git.Status, error) {
	changed, err := r.Checkout.DifferingFiles(commits.from, commits.to, files)
	if err != nil || len(changed) == 0 {
		return nil, err
	}
	statuses, err := r.Repo.Compare(commits.to, r.Head, changed)
	maps.DeleteFunc(statuses, func(_ string, status git.Status) bool { return status.Changed })
	return statuses, err
}

// leaveOutPulled is for shared commits after the base. Some of them may be this work, if it has been pushed.
func (r Range) leaveOutPulled(statuses map[string]git.Status) error {
	if r.since == 0 || r.Base == "" {
		return nil
	}
	for _, tip := range slices.Compact(slices.Concat(r.Checkout.Default.RemoteTips, r.parent.Tips)) {
		changed := changedIn(statuses)
		if len(changed) == 0 {
			return nil
		}
		shared, err := r.Repo.MergeBase(r.Checkout.Head.Commit, tip)
		if err != nil {
			return err
		}
		if shared == "" || shared == r.Base {
			continue
		}
		isBeforeBase, err := r.Checkout.IsAncestor(shared, r.Base)
		if err != nil {
			return err
		}
		if isBeforeBase {
			continue
		}
		theirs, err := r.asLeftBy(commitRange{from: r.Base, to: shared}, changed)
		if err != nil {
			return err
		}
		own, err := r.changedHere(shared, slices.Sorted(maps.Keys(theirs)))
		if err != nil {
			return err
		}
		for _, file := range own {
			delete(theirs, file)
		}
		maps.Copy(statuses, theirs)
	}
	return nil
}

func changedIn(statuses map[string]git.Status) []string {
	var files []string
	for file, status := range statuses {
		if status.Changed {
			files = append(files, file)
		}
	}
	return files
}

// changedHere returns those of files that this worktree's commits changed on the way from the base to a shared commit.
func (r Range) changedHere(shared string, files []string) ([]string, error) {
	if len(files) == 0 {
		return nil, nil
	}
	moves := r.movesSinceBase()
	// Without a reflog that shows a pull, nothing says that the changes are anyone else's.
	if !slices.ContainsFunc(moves, func(move git.Move) bool { return !move.IsOwn }) {
		return files, nil
	}
	atShared, err := r.Repo.Entries(shared, files)
	if err != nil {
		return nil, err
	}
	type version struct {
		file  string
		entry git.Entry
	}
	// A move takes one version away and adds another, so a change and its revert cancel out.
	balance := map[version]int{}
	for _, move := range moves {
		before, after, ok := r.entriesAround(move, files)
		if !ok {
			continue
		}
		isShared, err := r.Checkout.IsAncestor(move.To, shared)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			// A squash merge keeps the content and not the commit.
			if isShared || after[file] == atShared[file] {
				balance[version{file, before[file]}]--
				balance[version{file, after[file]}]++
			}
		}
	}
	var changed []string
	for v, count := range balance {
		if count != 0 {
			changed = append(changed, v.file)
		}
	}
	return changed, nil
}

// movesSinceBase lists the moves of HEAD to commits that the base does not have.
func (r Range) movesSinceBase() []git.Move {
	var moves []git.Move
	for _, move := range r.Repo.Moves(r.Checkout.Default.Name, r.parent.Name) {
		// A commit that cannot be read is passed over later.
		isInBase, _ := r.Checkout.IsAncestor(move.To, r.Base)
		if isInBase && move.Time < r.since {
			break
		}
		if !isInBase {
			moves = append(moves, move)
		}
	}
	return moves
}

// entriesAround reports false unless the move has this worktree's own change to one of the files, and can still be read.
func (r Range) entriesAround(move git.Move, files []string) (before, after map[string]git.Entry, ok bool) {
	if !move.IsOwn && !move.EndsMerge {
		return nil, nil, false
	}
	from, err := r.Repo.StartOf(move)
	if err != nil {
		return nil, nil, false
	}
	before, beforeErr := r.Repo.Entries(from, files)
	after, afterErr := r.Repo.Entries(move.To, files)
	if beforeErr != nil || afterErr != nil {
		return nil, nil, false
	}
	if !move.IsOwn {
		merged, resolveErr := r.Repo.Resolve(move.To + "^2")
		theirs, err := r.Repo.Entries(merged, files)
		if resolveErr != nil || err != nil {
			return nil, nil, false
		}
		for _, file := range files {
			if after[file] == theirs[file] {
				before[file] = after[file]
			}
		}
	}
	return before, after, !maps.Equal(before, after)
}

// leaveOutMerging is for what an unfinished merge has put into the working tree.
func (r Range) leaveOutMerging(statuses map[string]git.Status) error {
	if r.Head != "" || r.Repo.Merging() == "" {
		return nil
	}
	incoming := commitRange{from: r.Checkout.Head.Commit, to: r.Repo.Merging()}
	theirs, err := r.asLeftBy(incoming, changedIn(statuses))
	if err != nil {
		return err
	}
	return r.countOnlyCommits(statuses, slices.Sorted(maps.Keys(theirs)))
}

// leaveOutCopied is for uncommitted files that are just as the default or parent branch has made them,
// as after a merge that was stashed or squashed.
func (r Range) leaveOutCopied(statuses map[string]git.Status) error {
	if r.Head != "" || r.Checkout.Head.Commit == "" {
		return nil
	}
	for _, tip := range slices.Compact(slices.Concat(r.Checkout.Default.Tips, r.parent.Tips)) {
		changed := changedIn(statuses)
		if len(changed) == 0 || tip == r.Base {
			continue
		}
		shared, err := r.Repo.MergeBase(r.Checkout.Head.Commit, tip)
		if err != nil {
			return err
		}
		if shared == "" || shared == tip {
			continue
		}
		theirs, err := r.asLeftBy(commitRange{from: shared, to: tip}, changed)
		if err != nil {
			return err
		}
		if err := r.countOnlyCommits(statuses, slices.Sorted(maps.Keys(theirs))); err != nil {
			return err
		}
	}
	return nil
}

// countOnlyCommits gives files the statuses that they have in HEAD.
func (r Range) countOnlyCommits(statuses map[string]git.Status, files []string) error {
	r.Head = r.Checkout.Head.Commit
	if len(files) == 0 || r.Head == "" {
		return nil
	}
	committed, err := r.Changes(files)
	maps.Copy(statuses, committed)
	return err
}

// BaseOfWorktree is Base or, during a merge of the default or parent branch, the commit that is coming in.
func (r Range) BaseOfWorktree() string {
	merging := r.Repo.Merging()
	if merging == "" {
		return r.Base
	}
	// If that cannot be told, the base stands.
	isShared, _ := r.Checkout.IsAncestor(merging, slices.Concat(r.Checkout.Default.Tips, r.parent.Tips)...)
	if isShared {
		return merging
	}
	return r.Base
}
