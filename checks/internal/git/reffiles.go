package git

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
)

// Refs are read here because go-git's storage compiles patterns at every start of a hook.

// readRef returns a commit's id, "ref: " and another ref's name, or "" if there is no such ref.
func (r *Repo) readRef(name string) string {
	if !filepath.IsLocal(name) {
		return ""
	}
	folder := r.commonDir
	if !strings.HasPrefix(name, "refs/") {
		folder = r.gitDir // each worktree has its own HEAD
	}
	if loose := r.readSmallFile(filepath.Join(folder, name)); loose != "" {
		return strings.TrimSpace(loose)
	}
	// A line is an id, a space and the name.
	before, _, isPacked := strings.Cut(r.packedRefs(), " "+name+"\n")
	if !isPacked {
		return ""
	}
	return before[strings.LastIndexByte(before, '\n')+1:]
}

func (r *Repo) packedRefs() string { return r.readSmallFile(filepath.Join(r.commonDir, "packed-refs")) }

// followRef returns the id that a ref leads to, or "" if there is no such ref.
func (r *Repo) followRef(name string) (string, error) {
	const mostSteps = 5
	for range mostSteps {
		value := r.readRef(name)
		if value == "" || plumbing.IsHash(value) {
			return value, nil
		}
		target, isSymbolic := strings.CutPrefix(value, "ref: ")
		if !isSymbolic {
			break
		}
		name = target
	}
	return "", fmt.Errorf("the ref %s is damaged", name)
}

func (r *Repo) branchesDirect() ([]string, error) {
	var names []string
	for line := range strings.Lines(r.packedRefs()) {
		if _, name, isBranch := strings.Cut(line, " "+localPrefix); isBranch {
			names = append(names, strings.TrimSpace(name))
		}
	}
	folder := filepath.Join(r.commonDir, localPrefix)
	err := filepath.WalkDir(folder, func(file string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && filepath.Ext(file) != ".lock" {
			names = append(names, filepath.ToSlash(file[len(folder)+1:]))
		}
		return err
	})
	slices.Sort(names)
	return slices.Compact(names), err
}
