package git

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Worktree says where a checkout and its repository are.
type Worktree struct {
	// Top is the checkout's top folder.
	Top string
	// gitDir holds what belongs to this worktree alone, such as HEAD.
	gitDir string
	// commonDir holds what all worktrees share, such as objects and branches.
	commonDir string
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

// worktreeAt reports whether a folder is the top of a worktree.
func worktreeAt(top string) (Worktree, bool) {
	gitDir := filepath.Join(top, ".git")
	info, err := os.Stat(gitDir)
	if err != nil {
		return Worktree{}, false
	}
	if info.Mode().IsRegular() {
		// In a linked worktree or a submodule, .git is a file that names the real folder.
		gitDir = readPathFile(gitDir, "gitdir:")
	}
	if gitDir == "" {
		return Worktree{}, false
	}
	if _, err := os.Lstat(filepath.Join(gitDir, "HEAD")); err != nil {
		return Worktree{}, false
	}
	commonDir := readPathFile(filepath.Join(gitDir, "commondir"), "")
	if commonDir == "" {
		commonDir = gitDir
	}
	return Worktree{Top: top, gitDir: gitDir, commonDir: commonDir}, true
}

// readPathFile reads one of git's files that hold a path, absolute or relative to the file.
// It returns "" if the file cannot be read.
func readPathFile(file, prefix string) string {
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

// PrivateFile is a place in this worktree's git directory, which no clean or stash touches.
func (w Worktree) PrivateFile(name string) string { return filepath.Join(w.gitDir, name) }

// SharedFile is like [Worktree.PrivateFile], for a place that all worktrees of the repository share.
func (w Worktree) SharedFile(name string) string { return filepath.Join(w.commonDir, name) }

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

// abs returns where a path of the repository is on disk.
func (w Worktree) abs(path string) string { return filepath.Join(w.Top, filepath.FromSlash(path)) }

// parentFolders lists the folders above a file, outermost first, without the top.
func parentFolders(file string) []string {
	var folders []string
	for folder := path.Dir(file); folder != "." && folder != "/"; folder = path.Dir(folder) {
		folders = append(folders, folder)
	}
	slices.Reverse(folders)
	return folders
}
