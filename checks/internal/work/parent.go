package work

import (
	"cmp"
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/git"
)

// sharedBranchNames are where teams merge their work if not on the default branch.
var sharedBranchNames = []string{"develop", "development"}

// longestPlanSearch bounds the commits that are searched for the one that added a plan.
const longestPlanSearch = 100

// parentBranch is the branch that the work builds on, where that is not the default branch.
type parentBranch struct {
	git.Trunk
	// fork is the newest commit of it that is not this work.
	fork string
}

// Parent names the branch that the work is measured from, if that is not the default branch.
func (r Range) Parent() string { return r.parent.Name }

// forkPoint is the commit at which the work left its parent or the default branch.
func (r Range) forkPoint() (string, error) {
	fork, err := r.Checkout.ForkPoint()
	if err != nil || r.parent.fork == "" {
		return fork, err
	}
	if fork == "" {
		return r.parent.fork, nil
	}
	return r.Repo.MergeBase(r.Checkout.Head.Commit, r.parent.fork, fork)
}

// findParent takes the parent from the target, the upstream or where the branch was cut.
func (r *Range) findParent(start *Start, options Options) error {
	c := r.Checkout
	if c.Head.Commit == "" || c.OnDefaultBranch() {
		return nil
	}
	ownBranches, err := r.ownBranches(start)
	if err != nil {
		return err
	}
	first := ownBranches[len(ownBranches)-1]
	if start != nil && slices.Contains(sharedBranchNames, first) {
		shared, err := r.Repo.TrunkNamed(first)
		if err != nil || len(shared.RemoteTips) > 0 {
			r.Checkout.Default = shared
			return err
		}
	}
	branch, err := r.Repo.Branch(first)
	if err != nil {
		return err
	}
	ownNames := slices.Concat([]string{"", "HEAD"}, ownBranches, branch.FormerNames)
	for _, name := range []string{options.Target, branch.Upstream, branch.CreatedFrom} {
		if name == c.Default.Name {
			return nil
		}
		if slices.Contains(ownNames, name) {
			continue
		}
		parent, err := r.Repo.TrunkNamed(name)
		if err != nil {
			return err
		}
		goesAlong := options.IsHandOver && name != options.Target && r.isOwnWork(parent)
		if len(parent.Tips) > 0 && !goesAlong {
			return r.useParent(parent, branch, options.Plan)
		}
	}
	return nil
}

// isOwnWork reports whether a branch was never pushed, or is a topic branch with commits that were made in this clone.
func (r Range) isOwnWork(parent git.Trunk) bool {
	if len(parent.RemoteTips) == 0 {
		return true
	}
	// A branch that cannot be read shows no commits.
	branch, _ := r.Repo.Branch(parent.Name)
	wasCutHere := branch.CreatedFrom != "" && branch.CreatedFrom != parent.Name
	return wasCutHere && branch.LastCommit != "" && !slices.Contains(sharedBranchNames, parent.Name)
}

// ownBranches lists the checked-out branch and those below it that hold the plan's work, down to the first of them.
// Those are the branch on which the plan was set, and the ones that were cut since.
func (r Range) ownBranches(start *Start) ([]string, error) {
	names := []string{r.Checkout.Head.Branch}
	if start == nil {
		return names, nil
	}
	branch, err := r.Repo.Branch(names[0])
	for err == nil && !slices.Contains(names, start.Branch) {
		name := branch.CreatedFrom
		if slices.Contains(names, name) || slices.Contains(start.OlderBranches, name) {
			break
		}
		branch, err = r.Repo.Branch(name)
		isRemotesBranch := branch.Tip == "" || branch.CreatedFrom == name
		if isRemotesBranch {
			break
		}
		names = append(names, name)
	}
	if start.Branch != "" && start.Branch != r.Checkout.Default.Name {
		names = append(names, start.Branch)
	}
	return names, err
}

// useParent makes a branch the parent, as far back as it has none of this work.
func (r *Range) useParent(parent git.Trunk, branch git.Branch, plan string) error {
	fork, err := r.Repo.MergeBase(r.Checkout.Head.Commit, parent.Tips...)
	if err != nil || fork == "" {
		return err
	}
	hasOwnCommits, err := r.hasAnyOf(fork, branch.OwnCommits)
	if err != nil {
		return err
	}
	if hasOwnCommits {
		// The work has been pushed to that branch or merged into it.
		parent.Tips = nil
		fork, err = r.Repo.MergeBase(fork, cmp.Or(branch.StartCommit, fork))
		if err != nil || branch.StartCommit == "" {
			return err
		}
	}
	beforePlan, err := r.beforePlan(fork, plan)
	if beforePlan != fork {
		parent.Tips = nil
	}
	if beforePlan != "" {
		r.parent = parentBranch{Trunk: parent, fork: beforePlan}
	}
	return err
}

func (r Range) hasAnyOf(tip string, commits []string) (bool, error) {
	for _, commit := range commits {
		has, err := r.Checkout.IsAncestor(commit, tip)
		if has || err != nil {
			return has, err
		}
	}
	return false, nil
}

// beforePlan goes back from a commit of the parent to before the plan was added there,
// since what came after may be the plan's own work. It returns "" if it finds no such commit.
func (r Range) beforePlan(commit, plan string) (string, error) {
	files := r.Project.ToTop(plan)
	if len(files) == 0 {
		return commit, nil
	}
	defaultFork, err := r.Checkout.ForkPoint()
	if err != nil {
		return "", err
	}
	atDefault, err := r.Repo.Entries(defaultFork, files)
	if err != nil || atDefault[files[0]].Exists() {
		return commit, err
	}
	for range longestPlanSearch {
		entries, err := r.Repo.Entries(commit, files)
		if err != nil || !entries[files[0]].Exists() {
			return commit, err
		}
		// The history ends here if there is no parent.
		commit, _ = r.Repo.Resolve(commit + "^")
	}
	return "", nil
}
