package git

import (
	"path/filepath"
	"strings"
)

// Merging returns the commit that an unfinished merge is bringing in, or "".
func (r *Repo) Merging() string {
	commit, _, _ := strings.Cut(r.readSmallFile(filepath.Join(r.gitDir, "MERGE_HEAD")), "\n")
	return commit
}

// Rebasing reports whether a rebase is unfinished, and of which branch. HEAD is detached meanwhile.
func (r *Repo) Rebasing() (branch string, isRebasing bool) {
	for _, folder := range []string{"rebase-merge", "rebase-apply"} {
		name := strings.TrimSpace(r.readSmallFile(filepath.Join(r.gitDir, folder, "head-name")))
		if branch, isBranch := strings.CutPrefix(name, localPrefix); isBranch {
			return branch, true
		}
		if name != "" {
			return "", true
		}
	}
	return "", false
}

// IsMidOperation reports whether a merge, rebase, cherry-pick or revert is waiting to be finished.
func (r *Repo) IsMidOperation() bool {
	for _, file := range []string{"MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD"} {
		if r.readSmallFile(filepath.Join(r.gitDir, file)) != "" {
			return true
		}
	}
	_, isRebasing := r.Rebasing()
	return isRebasing
}
