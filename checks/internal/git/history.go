package git

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/filemode"
)

// diffDeadline allows for finding renames among large files. No hook waits for it.
const diffDeadline = 5 * time.Minute

// Touch is what a commit did to one file. From is empty for a new file, and To for a removed one.
type Touch struct{ From, To string }

// History lists the latest commits up to tip that are no merges, newest first.
func (r *Repo) History(tip string, most int) ([]string, error) {
	out, err := r.run("rev-list", "--no-merges", fmt.Sprint("--max-count=", most), "--end-of-options", tip, "--")
	if !errors.Is(err, ErrNoProgram) || r.storage == nil {
		return strings.Fields(out), err
	}
	first, err := r.commit(plumbing.NewHash(tip))
	if err != nil {
		return nil, err
	}
	var ids []string
	seen := map[plumbing.Hash]bool{}
	for queue := []commit{first}; len(queue) > 0 && len(ids) < most && r.ctx.Err() == nil; {
		newest := queue[len(queue)-1]
		if queue = queue[:len(queue)-1]; len(newest.parents) < 2 {
			ids = append(ids, newest.id.String())
		}
		for _, id := range newest.parents {
			if seen[id] {
				continue
			}
			parent, err := r.commit(id)
			if err != nil {
				return nil, err
			}
			seen[id], queue = true, enqueue(queue, parent)
		}
	}
	return ids, r.ctx.Err()
}

// Touches returns what each commit did, with renames.
// The git program finds more renames than go-git does here, so that stands in only for a missing one.
func (r *Repo) Touches(commits []string) (map[string][]Touch, error) {
	args := []string{"diff-tree", "--stdin", "-z", "-r", "--root", "--name-status", "-l200"}
	out, err := r.feedWithin(diffDeadline, strings.Join(commits, "\n")+"\n", append(args, "-M")...)
	if errors.Is(err, ErrNoProgram) && r.storage != nil {
		return r.diffCommits(commits)
	} else if err != nil {
		// A partial clone lacks the contents that finding an inexact rename needs.
		out, err = r.feedWithin(diffDeadline, strings.Join(commits, "\n")+"\n", append(args, "-M100%")...)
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

// diffCommits takes a file for renamed only if its content is the same.
func (r *Repo) diffCommits(commits []string) (map[string][]Touch, error) {
	touches := map[string][]Touch{}
	for _, id := range commits {
		c, err := r.commit(plumbing.NewHash(id))
		var parent commit
		if len(c.parents) > 0 {
			parent, err = r.commit(c.parents[0])
		}
		changes := map[string][2]treeEntry{}
		if err = errors.Join(err, r.diffTrees(changes, parent.tree, c.tree, ""), r.ctx.Err()); err != nil {
			return nil, err
		}
		touches[id] = withRenames(changes)
	}
	return touches, nil
}

// diffTrees adds the files that differ, each with its entry before and after.
func (r *Repo) diffTrees(changes map[string][2]treeEntry, before, after plumbing.Hash, prefix string) error {
	pairs := map[string][2]treeEntry{}
	for side, tree := range []plumbing.Hash{before, after} {
		entries, err := r.tree(tree)
		if err != nil {
			return err
		}
		for _, entry := range entries {
			if entry.mode == filemode.Dir {
				entry.name += "/"
			}
			pair := pairs[entry.name]
			pair[side] = entry
			pairs[entry.name] = pair
		}
	}
	for name, pair := range pairs {
		if pair[0] == pair[1] {
			continue
		}
		if !strings.HasSuffix(name, "/") {
			changes[prefix+name] = pair
		} else if err := r.diffTrees(changes, pair[0].id, pair[1].id, prefix+name); err != nil {
			return err
		}
	}
	return nil
}

func withRenames(changes map[string][2]treeEntry) (touches []Touch) {
	files := slices.Sorted(maps.Keys(changes))
	// removed has the places among the touches of each content that is gone. Equal files pair off in order.
	removed := map[plumbing.Hash][]int{}
	for _, file := range files {
		if before, after := changes[file][0].id, changes[file][1].id; after.IsZero() {
			removed[before], touches = append(removed[before], len(touches)), append(touches, Touch{From: file})
		} else if !before.IsZero() {
			touches = append(touches, Touch{file, file})
		}
	}
	for _, file := range files {
		if !changes[file][0].id.IsZero() {
			continue
		}
		if content := changes[file][1].id; len(removed[content]) > 0 {
			touches[removed[content][0]].To, removed[content] = file, removed[content][1:]
		} else {
			touches = append(touches, Touch{To: file})
		}
	}
	return touches
}

// Depth is empty for a whole clone, and otherwise changes whenever the clone is deepened.
func (r *Repo) Depth() string {
	return r.text(filepath.Join(r.commonDir, "shallow"))
}
