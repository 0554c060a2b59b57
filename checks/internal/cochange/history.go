// Package cochange ranks the files that are likely to need a change along with
// some given files, from what changed together before and from their names.
package cochange

import (
	"path"

	"github.com/gatehouse/gatehouse/checks/internal/git"
)

// maxCommitSize is the number of files above which a commit says nothing about what belongs together.
const maxCommitSize = 30

// fileID is an index into history.paths. Numbers keep a long history small and quick to read.
type fileID int32

// history is the commits of a branch, and the files at its tip.
type history struct {
	paths []string
	// tree has the files at the tip.
	tree []fileID
	// commits are newest first.
	commits []commit

	// ids is the reverse of paths. It is built on first use, because ranking does not need it.
	ids map[string]fileID
}

// commitID is the start of a commit's hash.
type commitID uint64

type commit struct {
	id commitID
	// files are those that it added or modified. A commit above maxCommitSize has none.
	files   []fileID
	renames []rename
}

type rename struct {
	from fileID
	to   fileID
}

// idOf returns a path's id, and adds the path if it is new.
func (h *history) idOf(name string) fileID {
	if h.ids == nil {
		h.ids = make(map[string]fileID, len(h.paths))
		for i, known := range h.paths {
			h.ids[known] = fileID(i)
		}
	}
	id, known := h.ids[name]
	if !known {
		id = fileID(len(h.paths))
		h.paths = append(h.paths, name)
		h.ids[name] = id
	}
	return id
}

func (h *history) newCommit(id commitID, changes []git.FileChange) commit {
	// git misses the rename of a file that is rewritten as it moves.
	// So one removed file and one added file with the same base name count as a rename too.
	removedByName := map[string][]string{}
	addedByName := map[string]int{}
	for _, change := range changes {
		if change.To == "" {
			name := path.Base(change.From)
			removedByName[name] = append(removedByName[name], change.From)
		} else if change.From == "" {
			addedByName[path.Base(change.To)]++
		}
	}

	c := commit{id: id}
	for _, change := range changes {
		if change.To == "" {
			continue
		}
		name := path.Base(change.To)
		if change.From == "" && addedByName[name] == 1 && len(removedByName[name]) == 1 {
			change.From = removedByName[name][0]
		}
		if change.From != "" && change.From != change.To {
			c.renames = append(c.renames, rename{from: h.idOf(change.From), to: h.idOf(change.To)})
		}
		if len(changes) <= maxCommitSize {
			c.files = append(c.files, h.idOf(change.To))
		}
	}
	return c
}

// changeSets returns the files of each commit that has any, newest first. Each file has its name at the tip.
func (h *history) changeSets() [][]fileID {
	// atTip gives, for a path in the commit being read, the path of the same file at the tip.
	atTip := make([]fileID, len(h.paths))
	for i := range atTip {
		atTip[i] = fileID(i)
	}
	sets := make([][]fileID, 0, len(h.commits))
	for _, c := range h.commits {
		if len(c.files) > 0 {
			files := make([]fileID, len(c.files))
			for i, file := range c.files {
				files[i] = atTip[file]
			}
			sets = append(sets, files)
		}
		// All are looked up before any is set, because two files may swap names.
		finalNames := make([]fileID, len(c.renames))
		for i, renamed := range c.renames {
			finalNames[i] = atTip[renamed.to]
		}
		for i, renamed := range c.renames {
			atTip[renamed.from] = finalNames[i]
		}
	}
	return sets
}
