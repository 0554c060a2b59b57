package git

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sort"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"

	"github.com/gatehouse/gatehouse/checks/timelimit"
)

// History lists at most limit commits up to tip, newest first, without the merges.
// It prefers the git program, which is faster on a long history.
func (r *Repo) History(tip string, limit int) ([]string, error) {
	out, err := r.run("rev-list", "--no-merges", fmt.Sprint("--max-count=", limit), "--end-of-options", tip, "--")
	if errors.Is(err, ErrNoProgram) && r.isReadable {
		return r.historyDirect(tip, limit)
	}
	return strings.Fields(out), err
}

func (r *Repo) historyDirect(tip string, limit int) ([]string, error) {
	first, err := r.readCommit(plumbing.NewHash(tip))
	if err != nil {
		return nil, err
	}
	var ids []string
	seen := map[plumbing.Hash]bool{}
	queue := commitQueue{first}
	for len(queue) > 0 && len(ids) < limit && r.ctx.Err() == nil {
		newest := queue.popNewest()
		isMerge := len(newest.parents) > 1
		if !isMerge {
			ids = append(ids, newest.id.String())
		}
		for _, id := range newest.parents {
			if seen[id] {
				continue
			}
			seen[id] = true
			parent, err := r.readCommit(id)
			if err != nil {
				return nil, err
			}
			queue.push(parent)
		}
	}
	return ids, r.ctx.Err()
}

// Step is a commit with its first parent, which a first commit and the oldest of a shallow clone lack.
type Step struct{ Commit, Parent, Subject string }

// FirstParents lists at most limit commits up to tip, newest first. A merge stands for all that it brought in.
func (r *Repo) FirstParents(tip string, limit int) ([]Step, error) {
	out, err := r.runWithInput(timelimit.GitHistory, "", "log", "-z", "--first-parent", "--no-show-signature", "--encoding=UTF-8",
		"--format=%H %P%n%s", fmt.Sprint("--max-count=", limit), "--end-of-options", tip, "--")
	var steps []Step
	for _, record := range splitAtNUL(out) {
		ids, subject, _ := strings.Cut(record, "\n")
		id, parents, _ := strings.Cut(ids, " ")
		parent, _, _ := strings.Cut(parents, " ")
		steps = append(steps, Step{Commit: id, Parent: parent, Subject: subject})
	}
	return steps, err
}

// ShallowBoundary lists the commits at which a shallow clone's history stops, so it changes
// whenever the clone is deepened. It is empty for a full clone.
func (r *Repo) ShallowBoundary() string {
	return r.readSmallFile(filepath.Join(r.commonDir, "shallow"))
}

// commitQueue holds commits, oldest first. Commits of the same time leave in the order in which they came.
type commitQueue []commit

func (q *commitQueue) push(c commit) {
	queue := *q
	index := sort.Search(len(queue), func(i int) bool { return queue[i].time >= c.time })
	*q = slices.Insert(queue, index, c)
}

func (q *commitQueue) popNewest() commit {
	queue := *q
	last := len(queue) - 1
	*q = queue[:last]
	return queue[last]
}
