package git

import (
	"errors"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
)

// maxDirectWalk is the number of commits past which the git program is faster.
const maxDirectWalk = 1000

var errLongWalk = errors.New("long history walk")

// MergeBase returns the best common ancestor of commit and any of others, or ""
// if the local history has none.
func (r *Repo) MergeBase(commit string, others ...string) (string, error) {
	if slices.Contains(others, commit) {
		return commit, nil
	}
	commits := append([]string{commit}, others...)
	key := strings.Join(commits, " ")
	if base, ok := r.mergeBaseCache.get(key); ok {
		return base, nil
	}
	direct := func() (string, error) { return r.mergeBaseDirect(commit, others) }
	withProgram := func() (string, error) {
		return r.runLookup(append([]string{"merge-base", "--end-of-options"}, commits...)...)
	}
	base, err := directOrProgram(r, direct, withProgram)
	// The answer "none" is not cached, because deepening a shallow clone can change it.
	if base != "" {
		r.mergeBaseCache.add(key, base)
	}
	return base, err
}

// IsAncestor reports whether commit is in the history of any of others.
func (r *Repo) IsAncestor(commit string, others ...string) (bool, error) {
	base, err := r.MergeBase(commit, others...)
	return base == commit, err
}

func (r *Repo) mergeBaseDirect(commit string, others []string) (string, error) {
	candidates, err := r.commonAncestors(commit, others)
	if err != nil || len(candidates) == 0 {
		return "", err
	}
	// With equal or wrong commit dates, an ancestor of the real base can come first. Skip those.
	for len(candidates) > 1 {
		shared, err := r.commonAncestors(candidates[0], candidates[1:])
		if err != nil {
			return "", err
		}
		isAncestorOfAnother := slices.Contains(shared, candidates[0])
		if !isAncestorOfAnother {
			break
		}
		candidates = candidates[1:]
	}
	return candidates[0], nil
}

// walkFlags say how the search for a merge base has reached a commit.
type walkFlags uint8

const (
	fromCommit walkFlags = 1 << iota
	fromOthers
	// belowCommon marks the ancestors of a common ancestor. They cannot be the best one.
	belowCommon
)

// ancestorWalk goes back through history from two sides, newest commit first, and
// stops soon after the sides meet. go-git's own MergeBase reads the whole history.
type ancestorWalk struct {
	repo  *Repo
	flags map[plumbing.Hash]walkFlags
	queue commitQueue
}

// commonAncestors returns the commits at which the history of commit meets that of others, newest first.
func (r *Repo) commonAncestors(commit string, others []string) ([]string, error) {
	walk := ancestorWalk{repo: r, flags: map[plumbing.Hash]walkFlags{}}
	if err := walk.visit(plumbing.NewHash(commit), fromCommit); err != nil {
		return nil, err
	}
	for _, other := range others {
		if err := walk.visit(plumbing.NewHash(other), fromOthers); err != nil {
			return nil, err
		}
	}
	var common []string
	for steps := 0; walk.hasCandidates(); steps++ {
		if steps == maxDirectWalk && hasProgram() {
			return nil, errLongWalk
		}
		newest := walk.queue.popNewest()
		flags := walk.flags[newest.id]
		if flags == fromCommit|fromOthers {
			flags |= belowCommon
			if !slices.Contains(common, newest.id.String()) {
				common = append(common, newest.id.String())
			}
		}
		for _, parent := range newest.parents {
			if err := errors.Join(walk.visit(parent, flags), r.ctx.Err()); err != nil {
				return nil, err
			}
		}
	}
	return common, nil
}

// hasCandidates reports whether a commit in the queue could still lead to a best common ancestor.
func (w *ancestorWalk) hasCandidates() bool {
	return slices.ContainsFunc(w.queue, func(c commit) bool { return w.flags[c.id]&belowCommon == 0 })
}

// visit adds flags to a commit and, if any of them is new, queues it so that they reach its parents.
func (w *ancestorWalk) visit(id plumbing.Hash, flags walkFlags) error {
	if w.flags[id]&flags == flags {
		return nil
	}
	w.flags[id] |= flags
	c, err := w.repo.readCommit(id)
	if err != nil {
		return err
	}
	w.queue.push(c)
	return nil
}
