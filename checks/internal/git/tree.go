package git

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/filemode"
)

// Entry is what a commit holds at a path. The zero Entry is nothing.
type Entry struct {
	Mode filemode.FileMode `json:"mode,omitempty"`
	ID   string            `json:"id,omitempty"`
}

// Exists reports whether there is anything at the path.
func (e Entry) Exists() bool { return e.ID != "" }

// IsDir reports whether the path is a folder.
func (e Entry) IsDir() bool { return e.Mode == filemode.Dir }

// Entries looks paths up in a commit. The empty commit holds nothing.
func (r *Repo) Entries(commit string, paths []string) (map[string]Entry, error) {
	entries := make(map[string]Entry, len(paths))
	if commit == "" {
		return entries, nil
	}
	var missing []string
	for _, path := range paths {
		entry, ok := recall(r.memo.known.Entries, &r.memo.used.Entries, commit+":"+path)
		if entries[path] = entry; !ok {
			missing = append(missing, path)
		}
	}
	if len(missing) == 0 {
		return entries, nil
	}
	found, err := either(r, func() (map[string]Entry, error) { return r.findEntries(commit, missing) },
		func() (map[string]Entry, error) { return r.listEntries(commit, missing) })
	if err != nil {
		return nil, err
	}
	for _, path := range missing {
		entries[path] = found[path]
		keep(&r.memo.used.Entries, commit+":"+path, found[path])
	}
	r.memo.learned = true
	return entries, nil
}

func (r *Repo) entriesAtHead(paths []string) (map[string]Entry, error) {
	head, err := r.ref("HEAD")
	if err != nil {
		return nil, err
	}
	return r.Entries(head, paths)
}

func (r *Repo) findEntries(id string, paths []string) (map[string]Entry, error) {
	c, err := r.commit(plumbing.NewHash(id))
	if err != nil {
		return nil, err
	}
	trees := map[plumbing.Hash][]treeEntry{}
	found := map[string]Entry{}
	for _, path := range paths {
		if found[path], err = r.findEntry(trees, c.tree, path); err != nil {
			return nil, err
		}
	}
	return found, nil
}

func (r *Repo) findEntry(trees map[plumbing.Hash][]treeEntry, root plumbing.Hash, path string) (_ Entry, err error) {
	at := treeEntry{mode: filemode.Dir, id: root}
	for name := range strings.SplitSeq(path, "/") {
		if at.mode != filemode.Dir {
			return Entry{}, nil
		}
		if trees[at.id] == nil {
			trees[at.id], err = r.tree(at.id)
		}
		i := slices.IndexFunc(trees[at.id], func(child treeEntry) bool { return child.name == name })
		if i < 0 || err != nil {
			return Entry{}, err
		}
		at = trees[at.id][i]
	}
	return Entry{Mode: at.mode, ID: at.id.String()}, nil
}

func (r *Repo) listEntries(commit string, paths []string) (map[string]Entry, error) {
	rows, err := r.listFor(paths, "ls-tree", "-z", "-t", "--end-of-options", commit)
	found := map[string]Entry{}
	for _, row := range rows {
		about, path, _ := strings.Cut(row, "\t")
		var entry Entry
		var kind string
		_, scanErr := fmt.Sscanf(about, "%o %s %s", &entry.Mode, &kind, &entry.ID)
		found[path], err = entry, errors.Join(err, scanErr)
	}
	return found, err
}
