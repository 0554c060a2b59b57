package receipt

import (
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/compare"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/git"
	"github.com/gatehouse/gatehouse/checks/internal/project"
)

// latestStartFile has the commit at which the latest conversation began, for callers that belong to none.
// It is pruned with the conversations' records.
const latestStartFile = string(project.Receipts) + "/latest.json"

// beganAt returns the commit at which this conversation, or else the latest one, first changed something. It may be "".
func beganAt(e *event.Event) string {
	if own := loadActivity(e).BeganAt; own != "" {
		return own
	}
	latest, _ := project.Load[string](e.Project(), latestStartFile)
	return latest
}

// findBase returns the commit from which the work is measured, or "" if there is none yet.
func findBase(p *project.Project, options compare.Options, began string) (string, error) {
	branchRange, rangeErr := compare.NewRange(p, nil, options)
	if options.Base != "" {
		return branchRange.Base, rangeErr
	}
	repo, err := p.Repo()
	if err != nil {
		return "", err
	}
	head, err := repo.Head()
	if err != nil || head.Commit == "" {
		return "", err
	}
	if rangeErr == nil && branchRange.BaseOfWorktree() != head.Commit {
		return branchRange.BaseOfWorktree(), nil
	}
	if began == "" || began == head.Commit {
		return head.Commit, nil
	}
	// On the default branch, commits that were pushed or have no remote leave no merge base to go by.
	return repo.BeforeOwnCommits(head.Commit, began), nil
}

// whyNoMergeBase says why a branch's earlier commits cannot be told from the history before them, or is nil.
func whyNoMergeBase(p *project.Project) error {
	if checkedOut(p).Commit == "" {
		return nil
	}
	_, err := compare.NewRange(p, nil, compare.Options{})
	return err
}

// checkedOut is the zero value outside git.
func checkedOut(p *project.Project) git.Head {
	repo, err := p.Repo()
	if err != nil {
		return git.Head{}
	}
	head, _ := repo.Head()
	return head
}
