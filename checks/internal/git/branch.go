package git

import (
	"slices"
	"strings"
)

const ownCommitsKept = 10

// Branch is a local branch. All fields but Tip and Upstream come from its reflog, and are empty if it has none.
type Branch struct {
	// Tip is empty if there is no such branch.
	Tip string
	// CreatedFrom is the branch that it was created from.
	CreatedFrom string
	// StartCommit is the commit at which it was created.
	StartCommit string
	// CreatedAt is when it was created, in Unix seconds.
	CreatedAt int64
	// FormerNames are the names that it had before, oldest first.
	FormerNames []string
	// LastCommit is the newest commit that was made on this branch, not merged or pulled into it.
	LastCommit string
	// OwnCommits are the first commit that was made on it, and the latest ones.
	OwnCommits []string
	// Upstream is the branch that it pulls from, without the remote's name. It comes from the configuration.
	Upstream string
}

// Branch reads a local branch.
func (r *Repo) Branch(name string) (Branch, error) {
	if name == "" {
		return Branch{}, nil
	}
	tip, err := r.refCommit(localPrefix + name)
	if tip == "" {
		return Branch{}, err
	}
	branch := Branch{Tip: tip}
	branch.Upstream = strings.TrimPrefix(r.localConfig.branchValue(name, "merge"), localPrefix)
	for _, entry := range r.reflog(r.commonDir, localPrefix+name) {
		branch.applyReflogEntry(entry)
	}
	// "git checkout -b" records only "HEAD" as the source. The reflog of HEAD says which branch that was.
	if branch.CreatedFrom == "HEAD" {
		firstName := name
		if len(branch.FormerNames) > 0 {
			firstName = branch.FormerNames[0]
		}
		branch.CreatedFrom = r.checkedOutBefore(firstName, branch.CreatedAt)
	}
	branch.CreatedFrom, _ = r.withoutRemote(branch.CreatedFrom)
	return branch, nil
}

// withoutRemote turns a name such as upstream/main into main, and reports whether it was a remote's.
func (r *Repo) withoutRemote(name string) (string, bool) {
	name = strings.TrimPrefix(strings.TrimPrefix(name, remotePrefix), localPrefix)
	for _, remote := range append(r.localConfig.remoteNames(), "origin") {
		if branch, ok := strings.CutPrefix(name, remote+"/"); ok {
			return branch, true
		}
	}
	return name, false
}

func (b *Branch) applyReflogEntry(entry reflogEntry) {
	if source, ok := strings.CutPrefix(entry.message, "branch: Created from "); ok {
		b.CreatedFrom = source
		b.StartCommit = entry.commit
		b.CreatedAt = entry.time
	}
	if names, ok := strings.CutPrefix(entry.message, "Branch: renamed "+localPrefix); ok {
		formerName, _, _ := strings.Cut(names, " ")
		b.FormerNames = append(b.FormerNames, formerName)
	}
	isCommit := strings.HasPrefix(entry.message, "commit")
	// A rebase gives new ids to the branch's own commits, if it has any.
	rebasedOwnCommits := b.LastCommit != "" && strings.Contains(entry.message, "(finish)")
	if isCommit || rebasedOwnCommits {
		b.LastCommit = entry.commit
		b.OwnCommits = append(b.OwnCommits, entry.commit)
	}
	if len(b.OwnCommits) > ownCommitsKept {
		b.OwnCommits = slices.Delete(b.OwnCommits, 1, 2)
	}
}

// checkedOutBefore returns what HEAD was on when it first moved to a branch, at or after a Unix time.
func (r *Repo) checkedOutBefore(branch string, since int64) string {
	for _, entry := range r.reflog(r.gitDir, "HEAD") {
		move, isCheckout := strings.CutPrefix(entry.message, "checkout: moving from ")
		from, to, _ := strings.Cut(move, " to ")
		if isCheckout && to == branch && entry.time >= since {
			return from
		}
	}
	return ""
}

// Branches lists the names of the local branches.
func (r *Repo) Branches() ([]string, error) {
	return directOrProgram(r, r.branchesDirect, r.branchesWithProgram)
}

func (r *Repo) branchesWithProgram() ([]string, error) {
	out, err := r.run("for-each-ref", "--format=%(refname:lstrip=2)", localPrefix)
	return strings.Fields(out), err
}
