package git

import (
	"slices"
	"strings"
)

// BeforeOwnCommits returns where HEAD was before the unbroken series of commits that were last made in this worktree.
// A pull, a merge or a checkout breaks the series, and it goes no further back than the commit earliest.
func (r *Repo) BeforeOwnCommits(head, earliest string) string {
	start := head
	madeHere := false
	for _, entry := range slices.Backward(r.reflog(r.gitDir, "HEAD")) {
		if entry.commit != start && !madeHere {
			break
		}
		start = entry.commit
		if start == earliest {
			break
		}
		madeHere = entry.makesCommit()
	}
	return start
}

func (e reflogEntry) makesCommit() bool {
	action, _, _ := strings.Cut(e.message, ": ")
	steps := []string{"(pick)", "(continue)", "(reword)", "(edit)", "(squash)", "(fixup)"}
	isReplayed := slices.ContainsFunc(steps, func(step string) bool { return strings.HasSuffix(action, step) })
	return isReplayed || slices.Contains([]string{"commit", "commit (amend)", "revert", "cherry-pick"}, action)
}
