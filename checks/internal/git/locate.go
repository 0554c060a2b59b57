// Package git is the one place that reads a repository. It uses go-git's
// plumbing, and asks the git program only where that fails or could be wrong.
// Paths are relative to the top of the worktree, with forward slashes.
package git

import (
	"os"
	"path/filepath"
	"strings"
)

// Worktree says where a checkout and its repository are.
type Worktree struct {
	// Top is the checkout's top folder.
	Top string
	// gitDir holds this worktree's HEAD, and commonDir what all worktrees share.
	gitDir, commonDir string
}

// Locate finds the worktree that holds dir, which need not exist yet.
func Locate(dir string) (Worktree, bool) {
	for {
		if worktree, ok := worktreeAt(dir); ok {
			return worktree, true
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return Worktree{}, false
		}
		dir = parent
	}
}

func worktreeAt(top string) (Worktree, bool) {
	gitDir := filepath.Join(top, ".git")
	info, err := os.Stat(gitDir)
	if err != nil {
		return Worktree{}, false
	}
	if info.Mode().IsRegular() {
		gitDir = followPointer(gitDir, "gitdir:")
	}
	if _, err := os.Lstat(filepath.Join(gitDir, "HEAD")); gitDir == "" || err != nil {
		return Worktree{}, false
	}
	commonDir := followPointer(filepath.Join(gitDir, "commondir"), "")
	if commonDir == "" {
		commonDir = gitDir
	}
	return Worktree{Top: top, gitDir: gitDir, commonDir: commonDir}, true
}

// followPointer reads one of git's files that hold a path, absolute or relative to the file.
func followPointer(file, prefix string) string {
	data, err := os.ReadFile(file)
	if err != nil {
		return ""
	}
	target := strings.TrimSpace(strings.TrimPrefix(string(data), prefix))
	if filepath.IsAbs(target) {
		return filepath.Clean(target)
	}
	return filepath.Join(filepath.Dir(file), target)
}

// Linked reports whether this is a worktree added to another checkout.
func (w Worktree) Linked() bool { return w.gitDir != w.commonDir }

// MainCheckout is the top of the checkout that a linked worktree was added to, if there is one.
func (w Worktree) MainCheckout() string {
	if !w.Linked() || filepath.Base(w.commonDir) != ".git" {
		return ""
	}
	return filepath.Dir(w.commonDir)
}

// SameRepository reports whether both are worktrees of one repository.
func (w Worktree) SameRepository(other Worktree) bool {
	ours, err := os.Stat(w.commonDir)
	if err != nil {
		return false
	}
	theirs, err := os.Stat(other.commonDir)
	return err == nil && os.SameFile(ours, theirs)
}

func (w Worktree) abs(path string) string { return filepath.Join(w.Top, filepath.FromSlash(path)) }
