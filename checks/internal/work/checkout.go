package work

import (
	"errors"
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/git"
	"github.com/gatehouse/gatehouse/checks/internal/project"
)

// Checkout is where a worktree stands in its repository.
type Checkout struct {
	Repo    *git.Repo
	Head    git.Head
	Default git.Trunk
}

// OpenCheckout reads HEAD and finds the default branch.
func OpenCheckout(p *project.Project) (Checkout, error) {
	repo, err := p.Repo()
	if err != nil {
		return Checkout{}, err
	}
	config, err := p.Config()
	if err != nil {
		return Checkout{}, err
	}
	checkout := Checkout{Repo: repo}
	checkout.Head, err = repo.Head()
	if err != nil {
		return checkout, err
	}
	if checkout.Head.Branch == "" {
		checkout.Head.Branch, _ = repo.Rebasing()
	}
	checkout.Default, err = repo.Trunk(config.DefaultBranch)
	return checkout, err
}

// IgnoreNoRepository is for work that can do without git: a plan may be set before git init.
func IgnoreNoRepository(err error) error {
	if errors.Is(err, project.ErrNoRepository) {
		return nil
	}
	return err
}

// OnDefaultBranch is false on a detached HEAD.
func (c Checkout) OnDefaultBranch() bool {
	return c.Head.Branch != "" && c.Head.Branch == c.Default.Name
}

// ForkPoint is the commit at which HEAD left the default branch or, on that branch,
// its remote. It is empty if that cannot be told.
func (c Checkout) ForkPoint() (string, error) {
	tips := c.Default.Tips
	if c.Head.Commit == "" || len(tips) == 0 {
		return "", nil
	}
	if c.OnDefaultBranch() && len(c.Default.RemoteTips) > 0 {
		tips = c.Default.RemoteTips
	}
	return c.Repo.MergeBase(c.Head.Commit, tips...)
}

// IsAncestor reports whether a remembered commit is in the history of any tip. One that git has pruned is not.
func (c Checkout) IsAncestor(commit string, tips ...string) (bool, error) {
	if len(tips) == 0 {
		return false, nil
	}
	isAncestor, err := c.Repo.IsAncestor(commit, tips...)
	if err != nil {
		if _, lookupErr := c.Repo.Resolve(commit); errors.Is(lookupErr, git.ErrNoCommit) {
			return false, nil
		}
	}
	return isAncestor, err
}

// DifferingFiles returns those of files that differ between two commits.
func (c Checkout) DifferingFiles(from, to string, files []string) ([]string, error) {
	before, err := c.Repo.Entries(from, files)
	if err != nil {
		return nil, err
	}
	after, err := c.Repo.Entries(to, files)
	if err != nil {
		return nil, err
	}
	isSame := func(file string) bool { return before[file] == after[file] }
	return slices.DeleteFunc(slices.Clone(files), isSame), nil
}
