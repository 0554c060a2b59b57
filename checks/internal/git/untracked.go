package git

import (
	"errors"
	"strings"
)

// Unstaged finds those of paths that have changes, none of them staged, and says whether git tracks each.
// Without the git program it finds none.
func (r *Repo) Unstaged(paths []string) (isTracked map[string]bool, err error) {
	rows, err := r.runOnPaths(paths, "status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignore-submodules")
	if errors.Is(err, ErrNoProgram) {
		return nil, nil
	}
	isTracked = map[string]bool{}
	for _, row := range rows {
		// A row is a letter for the index, one for the working tree, a space and the path.
		const pathStart = 3
		if len(row) > pathStart && (row[0] == ' ' || row[0] == '?') {
			isTracked[row[pathStart:]] = row[0] == ' '
		}
	}
	return isTracked, err
}

// Overlooked finds those of paths that are marked --assume-unchanged or --skip-worktree, which git add passes over.
// It gives the ID that the index has for each. Without the git program it finds none.
func (r *Repo) Overlooked(paths []string) (stagedID map[string]string, err error) {
	if len(paths) == 0 || !r.readIndex().mayHaveMarks() {
		return nil, nil
	}
	rows, err := r.runOnPaths(paths, "ls-files", "-z", "-v", "--stage")
	if errors.Is(err, ErrNoProgram) {
		return nil, nil
	}
	stagedID = map[string]string{}
	for _, row := range rows {
		// A row is "tag mode id stage", a tab and the path. S is for skip-worktree, and lower case for assume-unchanged.
		entry, path, _ := strings.Cut(row, "\t")
		fields := strings.Fields(entry)
		if len(fields) == 4 && strings.Contains("Ssh", fields[0]) {
			stagedID[path] = fields[2]
		}
	}
	return stagedID, err
}

// Cleaning is which untracked files git clean or git stash takes.
type Cleaning struct {
	Ignored, NotIgnored bool
	// Excludes are further ignore patterns.
	Excludes []string
}

// Cleaned returns those of paths that a cleaning takes.
func (r *Repo) Cleaned(cleaning Cleaning, paths []string) ([]string, error) {
	args := []string{"ls-files", "-z", "--others"}
	if !cleaning.NotIgnored {
		args = append(args, "--ignored", "--exclude-standard")
	}
	if !cleaning.Ignored {
		args = append(args, "--exclude-standard")
	}
	for _, pattern := range cleaning.Excludes {
		args = append(args, "--exclude="+pattern)
	}
	return r.runOnPaths(paths, args...)
}
