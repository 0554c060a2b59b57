package git

import (
	"slices"
	"strings"
)

// BeforeOwnCommits returns where HEAD was before the unbroken series of commits that were last made in this worktree.
// A pull, a checkout or a merge of other than ownBranches breaks the series. It goes no further back than the commit earliest.
func (r *Repo) BeforeOwnCommits(head, earliest string, ownBranches []string) string {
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
		madeHere = entry.makesCommit() || slices.ContainsFunc(ownBranches, entry.merges)
	}
	return start
}

func (e reflogEntry) makesCommit() bool {
	action, _, _ := strings.Cut(e.message, ": ")
	steps := []string{"(pick)", "(continue)", "(reword)", "(edit)", "(squash)", "(fixup)"}
	isReplayed := slices.ContainsFunc(steps, func(step string) bool { return strings.HasSuffix(action, step) })
	return isReplayed || slices.Contains([]string{"commit", "commit (amend)", "revert", "cherry-pick"}, action)
}

func (e reflogEntry) merges(branch string) bool {
	return strings.HasPrefix(e.message, "merge "+branch+": ")
}
