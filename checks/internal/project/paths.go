package project

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gatehouse/gatehouse/checks/hostpath"
	"github.com/gatehouse/gatehouse/checks/internal/git"
)

// Real resolves the symbolic links in an absolute path, which need not exist.
func Real(path string) string {
	// The count ends a loop of links.
	danglingLinksLeft := 40
	var resolve func(string) string
	resolve = func(path string) string {
		resolved, err := filepath.EvalSymlinks(path)
		if err == nil {
			return resolved
		}
		if filepath.Dir(path) == path || len(path) > hostpath.Longest {
			return path
		}
		parent := resolve(filepath.Dir(path))
		// A write through a link that leads nowhere yet creates its target.
		target, err := os.Readlink(path)
		if err == nil && danglingLinksLeft > 0 {
			danglingLinksLeft--
			return resolve(Join(parent, target))
		}
		return filepath.Join(parent, filepath.Base(path))
	}
	return resolve(filepath.Clean(path))
}

// Contains reports whether path is dir or lies below it.
func Contains(dir, path string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}

// Join returns path if it is absolute, else its place below dir.
func Join(dir, path string) string {
	return hostpath.Absolute(dir, path)
}

// Abs returns the absolute form of a path that is relative to the root.
func (p *Project) Abs(path string) string { return Join(p.Root, path) }

// Rel names a path the way reports and records do: from the root with forward
// slashes, or in full if it is outside the checkout.
func (p *Project) Rel(path string) string {
	relative, err := filepath.Rel(p.Root, path)
	if err == nil && Contains(p.Top(), path) {
		path = relative
	}
	return filepath.ToSlash(path)
}

// FromTop is [Project.Rel] for a path as git gives it, from the top of the worktree.
func (p *Project) FromTop(file string) string {
	if p.Root == p.Worktree.Top && fs.ValidPath(file) {
		return file
	}
	return p.Rel(Join(p.Worktree.Top, file))
}

// ToTop restates a project's paths as git takes them, and drops those outside the worktree.
func (p *Project) ToTop(paths ...string) []string {
	var files []string
	for _, name := range paths {
		file, err := filepath.Rel(p.Worktree.Top, p.Abs(name))
		if err == nil && filepath.IsLocal(file) && file != "." {
			files = append(files, filepath.ToSlash(file))
		}
	}
	return files
}

// Contains reports whether an absolute path, with its links followed, stays in this checkout.
func (p *Project) Contains(path string) bool {
	return isPlainlyBelow(p.Top(), path) || Contains(p.Top(), Real(path))
}

// isPlainlyBelow reports whether a clean path lies below a real folder, with no link on the way.
// That is the usual case, and it needs no look at the folders above.
func isPlainlyBelow(dir, path string) bool {
	if !strings.HasPrefix(path, dir+string(filepath.Separator)) || filepath.Clean(path) != path {
		return false
	}
	for ; len(path) > len(dir); path = filepath.Dir(path) {
		info, err := os.Lstat(path)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil || (!info.IsDir() && !info.Mode().IsRegular()) {
			return false
		}
	}
	return true
}

// Reaches is like [Project.Contains], but also accepts the repository's other worktrees.
func (p *Project) Reaches(path string) bool {
	if p.Contains(path) {
		return true
	}
	other, ok := git.Locate(Real(path))
	return ok && other.SameRepository(p.Worktree)
}

// StaysInCheckout is [Project.Contains] for the checkout that holds dir or, outside git, for dir itself.
func StaysInCheckout(dir, path string) bool {
	worktree, _ := git.Locate(dir)
	return Contains(Real(cmp.Or(worktree.Top, dir)), Real(path))
}

// Top is the folder that holds all that came with the project: the top of its checkout, else its root.
func (p *Project) Top() string { return cmp.Or(p.Worktree.Top, p.Root) }

// MayHold reports whether a real path is one of roots or inside one. An empty root may be anywhere.
func MayHold(roots []string, path string) bool {
	for _, root := range roots {
		if root == "" || root == path || Contains(Real(root), path) {
			return true
		}
	}
	return false
}
