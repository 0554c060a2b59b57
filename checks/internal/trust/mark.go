package trust

import (
	"crypto/rand"
	"fmt"
	"path/filepath"
	"time"

	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/textfile"
)

// A mark is an empty file with a random name, which ties consent to the repository that it was given to.
// Nothing else would do: a fork has the same commits and may name the same remote, and a new folder often gets the
// inode of a removed one. A mark goes with its repository, and another cannot bring it without knowing its name.
const markFolder = "gatehouse-consent"

func (r record) needsMark() bool { return len(r.Granted) > 0 && r.Mark == "" }

// belongsTo reports whether a record was made for the repository that is at its path now.
func (r record) belongsTo(p *project.Project, written time.Time) bool {
	if r.Mark != "" {
		return project.Exists(markPath(p, r.Mark))
	}
	// Consent was once stored without a mark. It cannot have been meant for a later clone.
	repo, err := p.Repo()
	return err != nil || !repo.ClonedAfter(written.Unix())
}

// markPath is in the git directory where there is one, because git clean spares that and worktrees share it.
func markPath(p *project.Project, mark string) string {
	if p.Worktree.Top == "" {
		return p.Local(markFolder + "/" + mark)
	}
	return p.Worktree.SharedFile(filepath.Join(markFolder, mark))
}

func leaveMark(p *project.Project) (string, error) {
	mark := rand.Text()
	var err error
	if p.Worktree.Top == "" {
		err = p.WriteLocal(markFolder+"/"+mark, nil)
	} else {
		err = textfile.Options{Private: true}.Replace(markPath(p, mark), nil)
	}
	if err != nil {
		return "", fmt.Errorf("consent could not be tied to this project: %w", err)
	}
	return mark, nil
}
