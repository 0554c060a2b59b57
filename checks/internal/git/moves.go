package git

import (
	"fmt"
	"slices"
	"strings"
)

// Move is one change of HEAD in this worktree.
type Move struct {
	From, To string
	// Time is in Unix seconds.
	Time int64
	// IsOwn is set if its changes were made here, and not pulled in or switched to.
	IsOwn bool
	// EndsMerge is set for a merge that was committed by hand, which may have changes of its own.
	EndsMerge   bool
	makesCommit bool
}

// StartOf returns the commit against which a move's changes show. For an amend that is not where HEAD was.
func (r *Repo) StartOf(move Move) (string, error) {
	if !move.makesCommit {
		return move.From, nil
	}
	// An amended merge differs from its first parent by all that was merged.
	if _, err := r.resolveParent(move.To, 2); err == nil {
		return move.From, nil
	}
	return r.resolveParent(move.To, 1)
}

// resolveParent counts from 1. Unlike [Repo.Resolve], it starts no git program to confirm that there is no such parent.
func (r *Repo) resolveParent(id string, n int) (string, error) {
	revision := fmt.Sprintf("%s^%d", id, n)
	if !r.isReadable {
		return r.Resolve(revision)
	}
	parent, err := r.resolveDirect(revision)
	return parent.id.String(), err
}

// Moves lists the moves of HEAD, newest first. A merge of one of the shared branches is not this worktree's own.
func (r *Repo) Moves(shared ...string) []Move {
	var moves []Move
	previous := ""
	for _, entry := range r.reflog(r.gitDir, "HEAD") {
		move := Move{From: previous, To: entry.commit, Time: entry.time}
		action, subject, _ := strings.Cut(entry.message, ": ")
		merged, isMerge := strings.CutPrefix(action, "merge ")
		switch {
		case isMerge:
			move.IsOwn = r.isOwnBranch(merged, shared)
		case action == "commit (merge)":
			move.EndsMerge = true
			// A pull's subject is "Merge branch 'main' of URL".
			quoted, isOfBranch := strings.CutPrefix(subject, "Merge branch '")
			merged, rest, _ := strings.Cut(quoted, "'")
			move.IsOwn = isOfBranch && !strings.HasPrefix(rest, " of ") && r.isOwnBranch(merged, shared)
		case entry.makesCommit():
			move.makesCommit = true
			move.IsOwn = true
		default:
			move.IsOwn = !entry.goesToExistingCommit()
		}
		if previous != "" && previous != entry.commit {
			moves = append(moves, move)
		}
		previous = entry.commit
	}
	slices.Reverse(moves)
	return moves
}

func (r *Repo) isOwnBranch(name string, shared []string) bool {
	name, _ = r.withoutRemote(name)
	isUpstream := name == "FETCH_HEAD" || strings.Contains(name, "@{")
	return !isUpstream && !slices.Contains(shared, name)
}

// goesToExistingCommit is false for the entries of programs that are not known here, so that their work is not hidden.
func (e reflogEntry) goesToExistingCommit() bool {
	action, _, _ := strings.Cut(e.message, ": ")
	command, _, _ := strings.Cut(action, " ")
	return !e.makesCommit() && slices.Contains([]string{"pull", "rebase", "reset", "checkout", "clone"}, command)
}

// Successors lists the commits that were made here on top of a commit or in its place, as by an amend, newest first.
func (r *Repo) Successors(commit string) []string {
	var successors []string
	known := map[string]bool{commit: true}
	isOnIt := false
	for _, entry := range r.reflog(r.gitDir, "HEAD") {
		switch {
		case known[entry.commit]:
			isOnIt = true
		case strings.HasPrefix(entry.message, "checkout: "):
			isOnIt = false
		case isOnIt && !entry.goesToExistingCommit():
			known[entry.commit] = true
			successors = append(successors, entry.commit)
		}
	}
	slices.Reverse(successors)
	return successors
}

// HasSwitchedSince reports whether git checkout or git switch has been run here after a Unix time.
func (r *Repo) HasSwitchedSince(time int64) bool {
	return slices.ContainsFunc(r.reflog(r.gitDir, "HEAD"), func(entry reflogEntry) bool {
		return entry.time > time && strings.HasPrefix(entry.message, "checkout: ")
	})
}
