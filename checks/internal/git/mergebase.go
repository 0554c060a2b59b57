package git

import (
	"errors"
	"slices"
	"sort"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
)

// longWalk is the number of commits past which the git program is faster.
const longWalk = 1000

var errLongWalk = errors.New("long history walk")

// MergeBase returns the best common ancestor of commit and any of others, or ""
// if the history at hand has none.
func (r *Repo) MergeBase(commit string, others ...string) (string, error) {
	if slices.Contains(others, commit) {
		return commit, nil
	}
	commits := append([]string{commit}, others...)
	key := strings.Join(commits, " ")
	if base, ok := recall(r.memo.known.MergeBases, &r.memo.used.MergeBases, key); ok {
		return base, nil
	}
	base, err := either(r, func() (string, error) { return r.walkToMergeBase(commit, others) }, func() (string, error) {
		return r.lookUp(append([]string{"merge-base", "--end-of-options"}, commits...)...)
	})
	// "None" is not kept: deepening a shallow clone changes it.
	if base != "" {
		keep(&r.memo.used.MergeBases, key, base)
		r.memo.learned = true
	}
	return base, err
}

// IsAncestor reports whether commit is in the history of any of others.
func (r *Repo) IsAncestor(commit string, others ...string) (bool, error) {
	base, err := r.MergeBase(commit, others...)
	return base == commit, err
}

func (r *Repo) walkToMergeBase(commit string, others []string) (string, error) {
	candidates, err := r.commonAncestors(commit, others)
	if err != nil || len(candidates) == 0 {
		return "", err
	}
	// Equal or skewed dates can surface an ancestor of the real base first.
	for len(candidates) > 1 {
		shared, err := r.commonAncestors(candidates[0], candidates[1:])
		if err != nil {
			return "", err
		}
		if !slices.Contains(shared, candidates[0]) {
			break
		}
		candidates = candidates[1:]
	}
	return candidates[0], nil
}

type reach uint8

const (
	fromCommit reach = 1 << iota
	fromOthers
	belowCommon
)

// walk visits history newest first. go-git's own MergeBase reads all of it.
type walk struct {
	repo    *Repo
	reached map[plumbing.Hash]reach
	queue   []commit // oldest first
}

func (r *Repo) commonAncestors(commit string, others []string) ([]string, error) {
	w := walk{repo: r, reached: map[plumbing.Hash]reach{}}
	err := w.mark(plumbing.NewHash(commit), fromCommit)
	for _, other := range others {
		err = errors.Join(err, w.mark(plumbing.NewHash(other), fromOthers))
	}
	var common []string
	for steps := 0; err == nil && w.open(); steps++ {
		if steps == longWalk && hasProgram() {
			return nil, errLongWalk
		}
		newest := w.queue[len(w.queue)-1]
		w.queue = w.queue[:len(w.queue)-1]
		how := w.reached[newest.id]
		if how == fromCommit|fromOthers {
			how |= belowCommon
			if !slices.Contains(common, newest.id.String()) {
				common = append(common, newest.id.String())
			}
		}
		for _, parent := range newest.parents {
			err = errors.Join(err, w.mark(parent, how), r.ctx.Err())
		}
	}
	return common, err
}

func (w *walk) open() bool {
	return slices.ContainsFunc(w.queue, func(c commit) bool { return w.reached[c.id]&belowCommon == 0 })
}

func (w *walk) mark(id plumbing.Hash, how reach) error {
	if w.reached[id]&how == how {
		return nil
	}
	w.reached[id] |= how
	c, err := w.repo.commit(id)
	if err != nil {
		return err
	}
	w.queue = enqueue(w.queue, c)
	return nil
}

// enqueue keeps commits oldest first. Of equally old ones, the first to come is the first to leave the end.
func enqueue(queue []commit, c commit) []commit {
	return slices.Insert(queue, sort.Search(len(queue), func(i int) bool { return queue[i].time >= c.time }), c)
}
