// Package cochange ranks the files that are likely to need a change along with
// some others, from what changed together before and from their names.
package cochange

import (
	"path"

	"github.com/gatehouse/gatehouse/checks/internal/git"
)

// bulk is the size past which a commit says nothing about what belongs together.
const bulk = 30

// history is commits and a tree, with each path kept once.
type history struct {
	paths []string
	// tree has the files at the tip, and commits are newest first.
	tree    []int32
	commits []commit

	numbers map[string]int32
}

type commit struct {
	// id is the start of the hash.
	id uint64
	// files are those that it left changed, none for a bulk commit. renames are pairs of old and new.
	files, renames []int32
}

func (h *history) number(name string) int32 {
	if h.numbers == nil {
		h.numbers = make(map[string]int32, len(h.paths))
		for i, known := range h.paths {
			h.numbers[known] = int32(i)
		}
	}
	number, known := h.numbers[name]
	if !known {
		number, h.paths = int32(len(h.paths)), append(h.paths, name)
		h.numbers[name] = number
	}
	return number
}

func (h *history) commitOf(id uint64, touches []git.FileChange) commit {
	c := commit{id: id}
	// A file that is rewritten as it moves is no rename to git, but keeps its name.
	gone, added := map[string][]string{}, map[string]int{}
	for _, touch := range touches {
		if touch.To == "" {
			gone[path.Base(touch.From)] = append(gone[path.Base(touch.From)], touch.From)
		} else if touch.From == "" {
			added[path.Base(touch.To)]++
		}
	}
	for _, touch := range touches {
		if name := path.Base(touch.To); touch.From == "" && added[name] == 1 && len(gone[name]) == 1 {
			touch.From = gone[name][0]
		}
		if touch.From != "" && touch.To != "" && touch.From != touch.To {
			c.renames = append(c.renames, h.number(touch.From), h.number(touch.To))
		}
		if touch.To != "" && len(touches) <= bulk {
			c.files = append(c.files, h.number(touch.To))
		}
	}
	return c
}

// underTodaysNames returns the files of each commit that counts, newest first, as they are called at the tip.
func (h *history) underTodaysNames() [][]int32 {
	today := make([]int32, len(h.paths))
	for i := range today {
		today[i] = int32(i)
	}
	all := make([][]int32, 0, len(h.commits))
	for _, c := range h.commits {
		if len(c.files) > 0 {
			files := make([]int32, len(c.files))
			for i, file := range c.files {
				files[i] = today[file]
			}
			all = append(all, files)
		}
		// All are looked up before any is set, because two files may trade names.
		became := make([]int32, len(c.renames)/2)
		for i := range became {
			became[i] = today[c.renames[2*i+1]]
		}
		for i, name := range became {
			today[c.renames[2*i]] = name
		}
	}
	return all
}
