package git

import (
	"path"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/filemode"
)

// SpellingsAt lists the paths of a commit that equal file in any letter case.
func (r *Repo) SpellingsAt(commit, file string) ([]string, error) {
	direct := func() ([]string, error) {
		c, err := r.readCommit(plumbing.NewHash(commit))
		if err != nil {
			return nil, err
		}
		return r.spellingsIn(c.tree, "", file)
	}
	withProgram := func() ([]string, error) {
		files, err := r.FilesAt(commit)
		return slices.DeleteFunc(files, func(other string) bool { return !strings.EqualFold(other, file) }), err
	}
	return directOrProgram(r, direct, withProgram)
}

func (r *Repo) spellingsIn(tree plumbing.Hash, folder, file string) ([]string, error) {
	entries, err := r.readTree(tree)
	if err != nil {
		return nil, err
	}
	name, rest, isFolder := strings.Cut(file, "/")
	var found []string
	for _, entry := range entries {
		if !strings.EqualFold(entry.name, name) {
			continue
		}
		spelling := path.Join(folder, entry.name)
		if !isFolder {
			found = append(found, spelling)
		} else if entry.mode == filemode.Dir {
			below, err := r.spellingsIn(entry.id, spelling, rest)
			if err != nil {
				return nil, err
			}
			found = append(found, below...)
		}
	}
	return found, nil
}
