package work

import (
	"errors"
	"fmt"

	"github.com/gatehouse/gatehouse/checks/internal/project"
)

// ErrNoCommit means that the repository is too new to check.
var ErrNoCommit = errors.New("the repository has no commit to compare with yet; make the first one")

// Options choose the two ends of a [Range]. The zero value is the usual base and the working tree.
type Options struct {
	// Base is a revision whose merge base with HEAD replaces the usual base.
	Base string
	// Committed ends the range at HEAD.
	Committed bool
	// Target is the branch that the work is to be merged into. If it is empty or not here, git is asked.
	Target string
	// IsHandOver passes over a parent that only git suggests and that is one's own work, since its commits are handed over too.
	IsHandOver bool
	// Plan is the plan's file, relative to the project.
	Plan string
}

// Start is where a piece of work was taken up, such as by setting its plan.
type Start struct {
	// Branch and Commit were checked out at Time, which is in Unix seconds. Fork was the merge base with the default branch.
	Branch, Commit, Fork string
	Time                 int64
	// OlderBranches existed already.
	OlderBranches []string
	// IsExact is set if nothing from before belongs to the work. Baseline then has the digests of files that were changed already.
	IsExact  bool
	Baseline map[string]string
}

// NewRange finds where some work began. With a nil start, that is where the branch began.
func NewRange(p *project.Project, start *Start, options Options) (Range, error) {
	checkout, err := OpenCheckout(p)
	if err != nil {
		return Range{}, err
	}
	r := Range{Project: p, Repo: checkout.Repo, Checkout: checkout}
	startsAtApproval := options.Base == "" && start != nil && start.IsExact
	needsCommit := options.Committed || !startsAtApproval
	if needsCommit && checkout.Head.Commit == "" {
		return r, ErrNoCommit
	}
	if options.Committed {
		r.Head = checkout.Head.Commit
	}
	if options.Base != "" {
		r.Base, err = r.mergeBaseWith(options.Base)
		return r, err
	}
	if err := r.findParent(start, options); err != nil {
		return r, err
	}
	if start != nil {
		r.since = start.Time
	}
	if startsAtApproval {
		r.Base = start.Commit
		r.baseline = start.Baseline
		r.mergedIn, err = r.mergedInSince(start)
		return r, err
	}
	r.Base, err = r.defaultBase(start)
	return r, err
}

// commitRange is the commits after from, up to to.
type commitRange struct{ from, to string }

// mergedInSince returns the commits of the default or parent branch that were merged or rebased into this branch since approval.
func (r Range) mergedInSince(start *Start) (commitRange, error) {
	onWorkBranch := !r.Checkout.OnDefaultBranch() && r.Checkout.Head.Branch != ""
	if !onWorkBranch || start.Fork == "" {
		return commitRange{}, nil
	}
	fork, err := r.forkPoint()
	if err != nil || fork == "" || fork == start.Fork {
		return commitRange{}, err
	}
	branch, err := r.Repo.Branch(r.Checkout.Head.Branch)
	if err != nil || branch.StartCommit == "" {
		return commitRange{}, err
	}
	// Commits from before the branch was made may be the plan's own work.
	from, err := r.Repo.MergeBase(branch.StartCommit, fork)
	if err != nil || from == "" || from == fork {
		return commitRange{}, err
	}
	isOlderThanPlan, err := r.Checkout.IsAncestor(from, start.Fork)
	if isOlderThanPlan {
		from = start.Fork
	}
	return commitRange{from: from, to: fork}, err
}

func (r Range) mergeBaseWith(revision string) (string, error) {
	commit, err := r.Repo.Resolve(revision)
	if err != nil {
		return "", fmt.Errorf("base: %w", err)
	}
	base, err := r.Repo.MergeBase(r.Checkout.Head.Commit, commit)
	if err == nil && base == "" {
		return "", r.noCommonHistory(revision)
	}
	return base, err
}

func (r Range) noCommonHistory(branch string) error {
	if r.Repo.ShallowBoundary() != "" {
		return fmt.Errorf("HEAD and %s have no commit in common in this shallow clone; run: git fetch --unshallow", branch)
	}
	return fmt.Errorf("HEAD and %s have no commit in common, as after amending the first commit; "+
		"rebase onto it, or give --base a commit of this branch", branch)
}

func (r Range) defaultBase(start *Start) (string, error) {
	defaultBranch := r.Checkout.Default
	if len(defaultBranch.Tips) == 0 && r.parent.fork == "" {
		return "", noDefaultBranch(r.Project)
	}
	fork, err := r.forkPoint()
	if err != nil {
		return "", err
	}
	commit, err := r.startOnDefaultBranch(start, fork)
	if commit != "" || err != nil {
		return commit, err
	}
	if fork == "" {
		return "", r.noCommonHistory(defaultBranch.Name)
	}
	// The range would be empty, and every file would look unaddressed.
	if r.Checkout.OnDefaultBranch() && fork == r.Head {
		return "", fmt.Errorf("on %s itself nothing says where the work began; give a base, as in: --base HEAD~1", defaultBranch.Name)
	}
	return fork, nil
}

func noDefaultBranch(p *project.Project) error {
	config, _ := p.Config()
	if config.DefaultBranch != "" {
		return fmt.Errorf("default_branch in %s is %q, but there is no such branch; correct it or fetch the branch",
			project.ConfigFile, config.DefaultBranch)
	}
	return fmt.Errorf("no default branch was found (origin/HEAD, main, master); fetch it, set default_branch in %s, or give a base",
		project.ConfigFile)
}

// startOnDefaultBranch returns the commit at which the plan was set, if the work began on
// the default branch, unless the fork point is the better base.
func (r Range) startOnDefaultBranch(start *Start, fork string) (string, error) {
	if start == nil || start.Branch != r.Checkout.Default.Name || start.Commit == "" {
		return "", nil
	}
	if !r.Checkout.OnDefaultBranch() && r.Checkout.Head.Branch != "" {
		branch, err := r.Repo.Branch(r.Checkout.Head.Branch)
		// Commits from before the branch was cut may be this work. With a remote, those that were pulled can be told from them.
		hasEarlierWork := branch.StartCommit != start.Commit && len(r.Checkout.Default.RemoteTips) > 0
		if err != nil || (branch.StartCommit != fork && !hasEarlierWork) {
			return "", err
		}
	}
	// If that commit has been amended or rebased, its parent in this history is the next best.
	return r.Repo.MergeBase(r.Checkout.Head.Commit, start.Commit)
}
