package git

import (
	"errors"
	"slices"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/filemode"
)

// FilesAt lists the files of a commit. If commit is "", there are none.
func (r *Repo) FilesAt(commit string) ([]string, error) {
	if commit == "" {
		return nil, nil
	}
	direct := func() ([]string, error) {
		c, err := r.readCommit(plumbing.NewHash(commit))
		if err != nil {
			return nil, err
		}
		return r.appendTreeFiles(nil, c.tree, "")
	}
	withProgram := func() ([]string, error) {
		out, err := r.run("ls-tree", "-z", "-r", "--name-only", "--end-of-options", commit)
		return splitAtNUL(out), err
	}
	return directOrProgram(r, direct, withProgram)
}

func (r *Repo) appendTreeFiles(files []string, tree plumbing.Hash, prefix string) ([]string, error) {
	entries, err := r.readTree(tree)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if entry.mode != filemode.Dir {
			files = append(files, prefix+entry.name)
			continue
		}
		files, err = r.appendTreeFiles(files, entry.id, prefix+entry.name+"/")
		if err != nil {
			return nil, err
		}
	}
	return files, r.ctx.Err()
}

// FilesNowOrAt lists the files of the working tree and those of a commit, in no order. A file may be listed twice.
func (r *Repo) FilesNowOrAt(commit string) ([]string, error) {
	now, err := r.Files()
	if err != nil || commit == "" {
		return now, err
	}
	// Files has all that the index has. git finds the rest without reading the folders that are the same.
	out, err := r.run("diff-index", "-z", "--cached", "--name-only", "--diff-filter=D", "--ignore-submodules=none",
		"--end-of-options", commit, "--")
	if errors.Is(err, ErrNoProgram) {
		before, err := r.FilesAt(commit)
		return append(now, before...), err
	}
	return append(now, splitAtNUL(out)...), err
}

// Files lists the working tree's files, tracked or not, except the ignored ones.
func (r *Repo) Files() ([]string, error) {
	out, err := r.run("ls-files", "-z", "--cached", "--others", "--exclude-standard")
	if errors.Is(err, ErrNoProgram) {
		return r.filesOnDisk()
	}
	// A file with a merge conflict is listed once for each side.
	return slices.Compact(splitAtNUL(out)), err
}

func (r *Repo) filesOnDisk() ([]string, error) {
	listed, err := r.Scan(".", func(string) bool { return true })
	var files []string
	for _, file := range listed {
		files = append(files, file.Path)
	}
	slices.Sort(files)
	return files, err
}
