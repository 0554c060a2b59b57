package compare

import (
	"errors"
	"fmt"

	"github.com/gatehouse/gatehouse/checks/internal/blastradius/planstore"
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

// NewRange finds where a plan's work began. With a nil record, that is where the branch began.
func NewRange(p *project.Project, record *planstore.Record, options Options) (Range, error) {
	checkout, err := planstore.OpenCheckout(p)
	if err != nil {
		return Range{}, err
	}
	r := Range{project: p, checkout: checkout, repo: checkout.Repo}
	startsAtApproval := options.Base == "" && record != nil && record.Origin == planstore.Approved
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
	if err := r.findParent(record, options); err != nil {
		return r, err
	}
	if record != nil {
		r.since = record.Time
	}
	if startsAtApproval {
		r.Base = record.Commit
		r.baseline = record.Baseline
		r.mergedIn, err = r.mergedInSince(record)
		return r, err
	}
	r.Base, err = r.defaultBase(record)
	return r, err
}

// commitRange is the commits after from, up to to.
type commitRange struct{ from, to string }

// mergedInSince returns the commits of the default or parent branch that were merged or rebased into this branch since approval.
func (r Range) mergedInSince(record *planstore.Record) (commitRange, error) {
	onWorkBranch := !r.checkout.OnDefaultBranch() && r.checkout.Head.Branch != ""
	if !onWorkBranch || record.Fork == "" {
		return commitRange{}, nil
	}
	fork, err := r.forkPoint()
	if err != nil || fork == "" || fork == record.Fork {
		return commitRange{}, err
	}
	branch, err := r.repo.Branch(r.checkout.Head.Branch)
	if err != nil || branch.StartCommit == "" {
		return commitRange{}, err
	}
	// Commits from before the branch was made may be the plan's own work.
	from, err := r.repo.MergeBase(branch.StartCommit, fork)
	if err != nil || from == "" || from == fork {
		return commitRange{}, err
	}
	isOlderThanPlan, err := r.checkout.IsAncestor(from, record.Fork)
	if isOlderThanPlan {
		from = record.Fork
	}
	return commitRange{from: from, to: fork}, err
}

func (r Range) mergeBaseWith(revision string) (string, error) {
	commit, err := r.repo.Resolve(revision)
	if err != nil {
		return "", fmt.Errorf("base: %w", err)
	}
	base, err := r.repo.MergeBase(r.checkout.Head.Commit, commit)
	if err == nil && base == "" {
		return "", r.noCommonHistory(revision)
	}
	return base, err
}

func (r Range) noCommonHistory(branch string) error {
	if r.repo.ShallowBoundary() != "" {
		return fmt.Errorf("HEAD and %s have no commit in common in this shallow clone; run: git fetch --unshallow", branch)
	}
	return fmt.Errorf("HEAD and %s have no commit in common, as after amending the first commit; "+
		"rebase onto it, or give --base a commit of this branch", branch)
}

func (r Range) defaultBase(record *planstore.Record) (string, error) {
	defaultBranch := r.checkout.Default
	if len(defaultBranch.Tips) == 0 && r.parent.fork == "" {
		return "", noDefaultBranch(r.project)
	}
	fork, err := r.forkPoint()
	if err != nil {
		return "", err
	}
	start, err := r.startOnDefaultBranch(record, fork)
	if start != "" || err != nil {
		return start, err
	}
	if fork == "" {
		return "", r.noCommonHistory(defaultBranch.Name)
	}
	// The range would be empty, and every file would look unaddressed.
	if r.checkout.OnDefaultBranch() && fork == r.Head {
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
func (r Range) startOnDefaultBranch(record *planstore.Record, fork string) (string, error) {
	if record == nil || record.Branch != r.checkout.Default.Name || record.Commit == "" {
		return "", nil
	}
	if !r.checkout.OnDefaultBranch() && r.checkout.Head.Branch != "" {
		branch, err := r.repo.Branch(r.checkout.Head.Branch)
		// Commits from before the branch was cut may be this work. With a remote, those that were pulled can be told from them.
		hasEarlierWork := branch.StartCommit != record.Commit && len(r.checkout.Default.RemoteTips) > 0
		if err != nil || (branch.StartCommit != fork && !hasEarlierWork) {
			return "", err
		}
	}
	// If that commit has been amended or rebased, its parent in this history is the next best.
	return r.repo.MergeBase(r.checkout.Head.Commit, record.Commit)
}
