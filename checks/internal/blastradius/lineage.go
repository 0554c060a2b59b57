package blastradius

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/gatehouse/gatehouse/checks/internal/git"
	"github.com/gatehouse/gatehouse/checks/internal/project"
)

// position is where a worktree stands in its repository.
type position struct {
	*git.Repo
	head  git.Head
	trunk git.Trunk
}

func locate(p *project.Project) (position, error) {
	repo, err := p.Repo()
	if err != nil {
		return position{}, err
	}
	config, err := p.Config()
	if err != nil {
		return position{}, err
	}
	at := position{Repo: repo}
	if at.head, err = repo.Head(); err == nil {
		at.trunk, err = repo.Trunk(config.DefaultBranch)
	}
	return at, err
}

func (at position) onTrunk() bool { return at.head.Branch != "" && at.head.Branch == at.trunk.Name }

// fork is the commit at which HEAD left the default branch or, on that branch,
// its remote. It is empty if that cannot be told.
func (at position) fork() (string, error) {
	tips := at.trunk.Tips
	if at.head.Commit == "" || len(tips) == 0 {
		return "", nil
	}
	if at.onTrunk() {
		tips = tips[len(tips)-1:]
	}
	return at.MergeBase(at.head.Commit, tips...)
}

func newRecord(p *project.Project, plan string, from origin) (record, error) {
	r := record{Plan: plan, Origin: from, Standing: inForce, Time: time.Now().Unix()}
	at, err := locate(p)
	if err != nil {
		return r, unlessNoRepository(err)
	}
	r.Branch, r.Commit = at.head.Branch, at.head.Commit
	if r.Fork, err = at.fork(); err != nil {
		return r, err
	}
	if from == wasFound && at.onTrunk() {
		// The work may have begun before gatehouse first saw the plan.
		r.Commit = cmp.Or(r.Fork, r.Commit)
	}
	r.OlderBranches, err = at.Branches()
	return r, err
}

func unlessNoRepository(err error) error {
	if errors.Is(err, project.ErrNoRepository) {
		return nil
	}
	return err
}

// follow makes r the active plan if it applies on this branch and is not over.
func (a *active) follow(r *record) (bool, error) {
	applies, branch := true, ""
	at, err := locate(a.project)
	if err == nil {
		if applies, err = at.follows(r); applies {
			branch = at.head.Branch
		}
	}
	if err = unlessNoRepository(err); err != nil {
		a.path = r.Plan
		return false, err
	}
	if over, err := a.retireIfOver(r, branch); over || err != nil {
		return false, err
	}
	if applies {
		a.path, a.record = r.Plan, r
	} else if a.asleep == nil {
		a.asleep = r
	}
	return applies, nil
}

// follows reports whether HEAD is on the plan's branch, or on one cut from it
// afterwards. Once the work is committed on one such branch, its siblings are other work.
func (at position) follows(r *record) (bool, error) {
	const longestChain = 8
	name := at.head.Branch
	for hop := 0; name != "" && hop < longestChain; hop++ {
		branch, err := at.Branch(name)
		names := append(slices.Clone(branch.FormerNames), name)
		switch {
		case err != nil:
			return false, err
		case slices.Contains(names, r.Carrier):
			return true, nil
		case slices.Contains(names, r.Branch):
			return hop == 0 || r.Carrier == "", nil
		case slices.Contains(r.OlderBranches, names[0]) && branch.CreatedAt <= r.Time, branch.CreatedFrom == name:
			return false, nil
		}
		name = branch.CreatedFrom
	}
	// No name to go by: a detached HEAD, or no reflog.
	anchor := cmp.Or(r.Work, r.Commit)
	if anchor == "" || at.head.Commit == "" {
		return true, nil
	}
	return at.contains(anchor, at.head.Commit)
}

// contains is IsAncestor for a remembered commit, which git may since have pruned.
func (at position) contains(commit string, tips ...string) (bool, error) {
	if len(tips) == 0 {
		return false, nil
	}
	contained, err := at.IsAncestor(commit, tips...)
	if err != nil {
		if _, lookupErr := at.Resolve(commit); errors.Is(lookupErr, git.ErrNoCommit) {
			return false, nil
		}
	}
	return contained, err
}

// retireIfOver notes where the plan's work has been committed, and retires the
// plan once that has been merged or its branch deleted. current is the branch
// that is checked out, if the plan applies to it.
func (a *active) retireIfOver(r *record, current string) (bool, error) {
	at, err := locate(a.project)
	if err != nil || r.Fork == "" {
		return false, unlessNoRepository(err)
	}
	if current == at.trunk.Name {
		current = ""
	}
	name := cmp.Or(current, r.Carrier, r.Branch)
	if name == "" || name == at.trunk.Name {
		return false, nil
	}
	name, branch, err := at.branchOnceCalled(name)
	if err != nil {
		return false, err
	}
	files := inRepository(a.project, r.watched())
	work, err := at.workOn(branch, r, files)
	if work != "" {
		a.amend(r, func(r *record) { r.Carrier, r.Work = name, work })
	}
	if err != nil || r.Work == "" {
		return false, err
	}
	over := branch.Tip == ""
	if !over {
		over, err = at.merged(r, files)
	}
	if over {
		a.amend(r, func(r *record) { r.Standing = retired })
		if a.record == r {
			a.path, a.record = "", nil
		}
	}
	return over, err
}

// branchOnceCalled finds a branch even if it has been renamed, so that it is not taken for deleted.
func (at position) branchOnceCalled(name string) (string, git.Branch, error) {
	branch, err := at.Branch(name)
	if branch.Tip != "" || err != nil {
		return name, branch, err
	}
	others, err := at.Branches()
	for _, other := range others {
		if renamed, err := at.Branch(other); err != nil || slices.Contains(renamed.FormerNames, name) {
			return other, renamed, err
		}
	}
	return name, branch, err
}

// workOn returns the branch's newest commit of its own, if that changes planned files.
func (at position) workOn(branch git.Branch, r *record, files []string) (string, error) {
	if branch.Tip == "" || branch.Tip == r.Work || branch.Tip == r.Fork {
		return "", nil
	}
	// What was committed before approval is not this plan's work, so its merge ends nothing.
	if r.Origin == wasApproved && branch.Tip == r.Commit {
		return "", nil
	}
	work := branch.Tip
	onTrunk, err := at.contains(work, at.trunk.Tips...)
	if err != nil {
		return "", err
	}
	// Either it was merged unseen, or it only moved up to the default branch.
	if onTrunk {
		if work = branch.LastCommit; work == "" {
			return "", nil
		}
		if old, err := at.contains(work, r.Fork); old || err != nil {
			return "", err
		}
	}
	changed, err := at.differing(r.Fork, work, files)
	if len(changed) == 0 {
		return "", err
	}
	return work, err
}

// merged also recognises a squash or rebase merge, by the planned files' content.
func (at position) merged(r *record, files []string) (bool, error) {
	if merged, err := at.contains(r.Work, at.trunk.Tips...); merged || err != nil {
		return merged, err
	}
	changed, err := at.differing(r.Fork, r.Work, files)
	if err != nil || len(changed) == 0 {
		return false, err
	}
	for _, tip := range at.trunk.Tips {
		if missing, err := at.differing(r.Work, tip, changed); len(missing) == 0 {
			return err == nil, err
		}
	}
	return false, nil
}

func (at position) differing(from, to string, files []string) ([]string, error) {
	before, err := at.Entries(from, files)
	if err != nil {
		return nil, err
	}
	after, err := at.Entries(to, files)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(slices.Clone(files), func(file string) bool { return before[file] == after[file] }), nil
}
