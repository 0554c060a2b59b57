package git

import (
	"container/heap"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/object"
)

// Touch is what a commit did to one file. From is empty for a new file, and To for a removed one.
type Touch struct{ From, To string }

// History lists the latest commits up to tip that are no merges, newest first.
// The git program is several times faster at this, so go-git stands in only for a missing one.
func (r *Repo) History(tip string, most int) ([]string, error) {
	out, err := r.run("rev-list", "--no-merges", fmt.Sprint("--max-count=", most), "--end-of-options", tip, "--")
	if !errors.Is(err, ErrNoProgram) || r.storage == nil {
		return strings.Fields(out), err
	}
	first, err := object.GetCommit(r.storage, plumbing.NewHash(tip))
	if err != nil {
		return nil, err
	}
	var ids []string
	seen := map[plumbing.Hash]bool{}
	for queue := (&newestFirst{first}); queue.Len() > 0 && len(ids) < most && r.ctx.Err() == nil; {
		commit := heap.Pop(queue).(*object.Commit)
		if len(commit.ParentHashes) < 2 {
			ids = append(ids, commit.Hash.String())
		}
		for _, hash := range commit.ParentHashes {
			// A shallow clone lacks the parents of its oldest commits.
			if parent, err := object.GetCommit(r.storage, hash); err == nil && !seen[hash] {
				seen[hash] = true
				heap.Push(queue, parent)
			}
		}
	}
	return ids, r.ctx.Err()
}

type newestFirst []*object.Commit

func (q newestFirst) Len() int           { return len(q) }
func (q newestFirst) Less(i, j int) bool { return q[i].Committer.When.After(q[j].Committer.When) }
func (q newestFirst) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *newestFirst) Push(commit any)   { *q = append(*q, commit.(*object.Commit)) }

func (q *newestFirst) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}

// Touches returns what each commit did, with renames.
func (r *Repo) Touches(commits []string) (map[string][]Touch, error) {
	args := []string{"diff-tree", "--stdin", "-z", "-r", "--root", "--name-status", "-l200"}
	out, err := r.feed(strings.Join(commits, "\n")+"\n", append(args, "-M")...)
	if errors.Is(err, ErrNoProgram) && r.storage != nil {
		return r.diffCommits(commits)
	} else if err != nil {
		// A partial clone lacks the contents that finding an inexact rename needs.
		out, err = r.feed(strings.Join(commits, "\n")+"\n", append(args, "-M100%")...)
	}
	touches, commit := map[string][]Touch{}, ""
	for fields := append(records(out), "", ""); fields[0] != ""; {
		status, touch, used := fields[0], Touch{fields[1], fields[1]}, 2
		switch {
		case len(status) >= 40:
			commit, fields = status, fields[1:]
			continue
		case status[0] == 'R':
			touch.To, used = fields[2], 3
		case status == "A":
			touch.From = ""
		case status == "D":
			touch.To = ""
		}
		touches[commit], fields = append(touches[commit], touch), fields[min(used, len(fields)-1):]
	}
	return touches, err
}

func (r *Repo) diffCommits(commits []string) (map[string][]Touch, error) {
	touches := map[string][]Touch{}
	for _, id := range commits {
		commit, err := object.GetCommit(r.storage, plumbing.NewHash(id))
		if err != nil {
			return nil, err
		}
		var before *object.Tree
		if parent, err := commit.Parent(0); err == nil {
			before, _ = parent.Tree()
		}
		after, err := commit.Tree()
		if err != nil {
			return nil, err
		}
		changes, err := object.DiffTreeWithOptions(r.ctx, before, after, &object.DiffTreeOptions{DetectRenames: true, RenameScore: 50, RenameLimit: 200})
		if err != nil {
			return nil, err
		}
		for _, change := range changes {
			touches[id] = append(touches[id], Touch{change.From.Name, change.To.Name})
		}
	}
	return touches, nil
}

// Depth is empty for a whole clone, and otherwise changes whenever the clone is deepened.
func (r *Repo) Depth() string {
	ends, _ := os.ReadFile(filepath.Join(r.commonDir, "shallow"))
	return string(ends)
}
