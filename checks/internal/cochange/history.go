// Package cochange ranks the files that are likely to need a change along with
// some given files, from what changed together before and from their names.
package cochange

import (
	"path"

	"github.com/gatehouse/gatehouse/checks/internal/git"
)

// maxCommitSize is the number of files above which a commit says nothing about what belongs together.
const maxCommitSize = 30

// fileID is an index into history.Paths. Numbers keep a long history small and quick to read.
type fileID int32

// history is the commits of a branch, and the files at its tip.
type history struct {
	Paths []string
	// Tree has the files at the tip.
	Tree []fileID
	// Commits are newest first.
	Commits []commit

	// ids is the reverse of Paths. It is built on first use, because ranking does not need it.
	ids map[string]fileID
}

// commitID is the start of a commit's hash.
type commitID uint64

type commit struct {
	ID commitID
	// Files are those that it added or modified. A commit above maxCommitSize has none.
	Files   []fileID
	Renames []rename
}

type rename struct {
	From fileID
	To   fileID
}

// idOf returns a path's id, and adds the path if it is new.
func (h *history) idOf(name string) fileID {
	if h.ids == nil {
		h.ids = make(map[string]fileID, len(h.Paths))
		for i, known := range h.Paths {
			h.ids[known] = fileID(i)
		}
	}
	id, known := h.ids[name]
	if !known {
		id = fileID(len(h.Paths))
		h.Paths = append(h.Paths, name)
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

	c := commit{ID: id}
	for _, change := range changes {
		if change.To == "" {
			continue
		}
		name := path.Base(change.To)
		if change.From == "" && addedByName[name] == 1 && len(removedByName[name]) == 1 {
			change.From = removedByName[name][0]
		}
		if change.From != "" && change.From != change.To {
			c.Renames = append(c.Renames, rename{From: h.idOf(change.From), To: h.idOf(change.To)})
		}
		if len(changes) <= maxCommitSize {
			c.Files = append(c.Files, h.idOf(change.To))
		}
	}
	return c
}

// changeSets returns the files of each commit that has any, newest first. Each file has its name at the tip.
func (h *history) changeSets() [][]fileID {
	// atTip gives, for a path in the commit being read, the path of the same file at the tip.
	atTip := make([]fileID, len(h.Paths))
	for i := range atTip {
		atTip[i] = fileID(i)
	}
	sets := make([][]fileID, 0, len(h.Commits))
	for _, c := range h.Commits {
		if len(c.Files) > 0 {
			files := make([]fileID, len(c.Files))
			for i, file := range c.Files {
				files[i] = atTip[file]
			}
			sets = append(sets, files)
		}
		// All are looked up before any is set, because two files may swap names.
		finalNames := make([]fileID, len(c.Renames))
		for i, renamed := range c.Renames {
			finalNames[i] = atTip[renamed.To]
		}
		for i, renamed := range c.Renames {
			atTip[renamed.From] = finalNames[i]
		}
	}
	return sets
}
