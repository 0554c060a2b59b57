package git

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/filemode"
)

// FilesAt lists the files of a commit. The empty commit has none.
func (r *Repo) FilesAt(commit string) ([]string, error) {
	if commit == "" {
		return nil, nil
	}
	return either(r, func() ([]string, error) {
		c, err := r.commit(plumbing.NewHash(commit))
		if err != nil {
			return nil, err
		}
		return r.appendFiles(nil, c.tree, "")
	}, func() ([]string, error) {
		out, err := r.run("ls-tree", "-z", "-r", "--name-only", "--end-of-options", commit)
		return records(out), err
	})
}

func (r *Repo) appendFiles(files []string, tree plumbing.Hash, prefix string) ([]string, error) {
	entries, err := r.tree(tree)
	for _, entry := range entries {
		if entry.mode != filemode.Dir {
			files = append(files, prefix+entry.name)
		} else if err == nil {
			files, err = r.appendFiles(files, entry.id, prefix+entry.name+"/")
		}
	}
	return files, errors.Join(err, r.ctx.Err())
}

// Files lists the working tree's files, tracked or not, except the ignored ones.
func (r *Repo) Files() ([]string, error) {
	out, err := r.run("ls-files", "-z", "--cached", "--others", "--exclude-standard")
	if !errors.Is(err, ErrNoProgram) {
		return slices.Compact(records(out)), err
	}
	var files []string
	rules := r.ignoreRules()
	err = filepath.WalkDir(r.Top, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == r.Top {
			return err
		}
		relative, _ := filepath.Rel(r.Top, path)
		file := filepath.ToSlash(relative)
		skip := entry.Name() == ".git" || rules.match(file, entry.IsDir())
		if !entry.IsDir() && !skip {
			files = append(files, file)
		}
		if entry.IsDir() {
			if _, nested := worktreeAt(path); skip || nested {
				return filepath.SkipDir
			}
		}
		return r.ctx.Err()
	})
	return files, err
}
