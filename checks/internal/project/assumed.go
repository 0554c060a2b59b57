package project

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
)

// ReadOnBranch reads a file of the project. While a commit that is not checked out is being judged, it reads that commit's.
func (p *Project) ReadOnBranch(name string, limit int64) (string, error) {
	if p.repo == nil || p.repo.AssumedCommit == "" {
		return p.Read(p.Abs(name), limit)
	}
	file, err := filepath.Rel(p.Worktree.Top, p.Abs(name))
	if err != nil || !filepath.IsLocal(file) {
		return p.Read(p.Abs(name), limit)
	}
	file = filepath.ToSlash(file)
	text, err := p.repo.ContentAt(p.repo.AssumedCommit, file)
	if int64(len(text)) > limit {
		return "", fmt.Errorf("it is larger than the limit of %d bytes", limit)
	}
	if text != "" || err != nil {
		return strings.TrimPrefix(text, "\ufeff"), err
	}
	// A file that git does not track belongs to every branch, and one that it tracks belongs to this one.
	if p.repo.IsCommittedInWorktree(file) {
		return "", fs.ErrNotExist
	}
	return p.Read(p.Abs(name), limit)
}
