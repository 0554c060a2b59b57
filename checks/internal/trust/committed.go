package trust

import (
	"path/filepath"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/project"
)

// CommittedRecord names a committed file among the project's local records, or returns "".
func CommittedRecord(p *project.Project) string {
	committed, _ := committedFiles(p)
	for _, name := range committed {
		path := filepath.Join(p.Worktree.Top, name)
		// Some file systems ignore letter case.
		if project.Contains(strings.ToLower(p.Local("")), strings.ToLower(path)) {
			return p.Rel(path)
		}
	}
	return ""
}

func committedFiles(p *project.Project) ([]string, error) {
	repo, err := p.Repo()
	if err != nil {
		return nil, err
	}
	head, err := repo.Head()
	if err != nil {
		return nil, err
	}
	return repo.FilesAt(head.Commit)
}
