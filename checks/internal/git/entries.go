package git

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/filemode"
)

// Entry is what a commit holds at a path. The zero Entry means that it holds nothing there.
type Entry struct {
	Mode filemode.FileMode `json:"mode,omitempty"`
	ID   string            `json:"id,omitempty"`
}

// Exists reports whether there is anything at the path.
func (e Entry) Exists() bool { return e.ID != "" }

// IsDir reports whether the path is a folder.
func (e Entry) IsDir() bool { return e.Mode == filemode.Dir }

func (e Entry) isSubmodule() bool { return e.Mode == filemode.Submodule }

// submoduleCommit returns the commit that a submodule is at, or "" if the entry is not a submodule.
func (e Entry) submoduleCommit() string {
	if !e.isSubmodule() {
		return ""
	}
	return e.ID
}

// Entries looks paths up in a commit. If commit is "", it finds nothing.
func (r *Repo) Entries(commit string, paths []string) (map[string]Entry, error) {
	entries := make(map[string]Entry, len(paths))
	if commit == "" {
		return entries, nil
	}
	cacheKey := func(path string) string { return commit + ":" + path }
	var uncached []string
	for _, path := range paths {
		if entry, ok := r.entryCache.get(cacheKey(path)); ok {
			entries[path] = entry
		} else {
			uncached = append(uncached, path)
		}
	}
	if len(uncached) == 0 {
		return entries, nil
	}

	direct := func() (map[string]Entry, error) { return r.entriesDirect(commit, uncached) }
	withProgram := func() (map[string]Entry, error) { return r.entriesWithProgram(commit, uncached) }
	found, err := directOrProgram(r, direct, withProgram)
	if err != nil {
		return nil, err
	}
	for _, path := range uncached {
		entries[path] = found[path]
		r.entryCache.add(cacheKey(path), found[path])
	}
	return entries, nil
}

func (r *Repo) entryAt(commit, path string) (Entry, error) {
	entries, err := r.Entries(commit, []string{path})
	return entries[path], err
}

func (r *Repo) entriesAtHead(paths []string) (map[string]Entry, error) {
	head, err := r.refCommit("HEAD")
	if err != nil {
		return nil, err
	}
	return r.Entries(head, paths)
}

func (r *Repo) entriesDirect(commit string, paths []string) (map[string]Entry, error) {
	c, err := r.readCommit(plumbing.NewHash(commit))
	if err != nil {
		return nil, err
	}
	trees := map[plumbing.Hash][]treeEntry{}
	found := map[string]Entry{}
	for _, path := range paths {
		found[path], err = r.findEntry(trees, c.tree, path)
		if err != nil {
			return nil, err
		}
	}
	return found, nil
}

// findEntry follows a path down from the root tree. It keeps the trees that it reads in trees, for the next path.
func (r *Repo) findEntry(trees map[plumbing.Hash][]treeEntry, root plumbing.Hash, path string) (Entry, error) {
	current := treeEntry{mode: filemode.Dir, id: root}
	for name := range strings.SplitSeq(path, "/") {
		if current.mode != filemode.Dir {
			return Entry{}, nil
		}
		children, ok := trees[current.id]
		if !ok {
			var err error
			children, err = r.readTree(current.id)
			if err != nil {
				return Entry{}, err
			}
			trees[current.id] = children
		}
		index := slices.IndexFunc(children, func(child treeEntry) bool { return child.name == name })
		if index < 0 {
			return Entry{}, nil
		}
		current = children[index]
	}
	return current.entry(), nil
}

func (r *Repo) entriesWithProgram(commit string, paths []string) (map[string]Entry, error) {
	rows, err := r.runOnPaths(paths, "ls-tree", "-z", "-t", "--end-of-options", commit)
	if err != nil {
		return nil, err
	}
	found := map[string]Entry{}
	for _, row := range rows {
		// A row is "mode kind id\tpath".
		header, path, _ := strings.Cut(row, "\t")
		var entry Entry
		var kind string
		if _, err := fmt.Sscanf(header, "%o %s %s", &entry.Mode, &kind, &entry.ID); err != nil {
			return nil, err
		}
		found[path] = entry
	}
	return found, nil
}
