package git

import (
	"cmp"
	"strings"
)

const (
	localPrefix  = "refs/heads/"
	remotePrefix = "refs/remotes/"
	originPrefix = remotePrefix + "origin/"
)

// Head is what is checked out.
type Head struct {
	// Branch is empty when HEAD is detached.
	Branch string
	// Commit is empty before the first commit.
	Commit string
}

// Head reads HEAD.
func (r *Repo) Head() (Head, error) {
	target, err := r.symbolicRef("HEAD")
	if err != nil {
		return Head{}, err
	}
	commit, err := r.refCommit(cmp.Or(target, "HEAD"))
	return Head{Branch: strings.TrimPrefix(target, localPrefix), Commit: commit}, err
}

// AssumeCheckedOut makes this Repo answer as if a commit were checked out, on a branch if ref names one.
func (r *Repo) AssumeCheckedOut(revision, ref string) error {
	commit, err := r.Resolve(revision)
	if err != nil {
		return err
	}
	head, err := r.Head()
	isBranch := strings.HasPrefix(ref, localPrefix)
	isCheckedOut := commit == head.Commit && (!isBranch || ref == localPrefix+head.Branch)
	if err != nil || isCheckedOut {
		return err
	}
	r.AssumedCommit = commit
	r.targetByRef["HEAD"] = ""
	r.commitByRef["HEAD"] = commit
	if isBranch {
		r.targetByRef["HEAD"] = ref
		r.commitByRef[ref] = commit
	}
	return nil
}

// Trunk is a branch that work is merged into, such as the default branch.
type Trunk struct {
	Name string
	// Tips holds its local and its remote commits, because any may be behind the others.
	Tips []string
	// RemoteTips are those of Tips that other people share.
	RemoteTips []string
}

// Trunk finds the default branch: the configured one, else origin's HEAD, main
// or master. It returns no tips if there is none.
func (r *Repo) Trunk(configured string) (Trunk, error) {
	if configured != "" {
		trunk, err := r.TrunkNamed(strings.TrimPrefix(configured, "origin/"))
		if err == nil && len(trunk.Tips) == 0 {
			// The name may begin with another remote, as in "upstream/main".
			trunk.Tips, err = r.refCommits(remotePrefix + configured)
			trunk.RemoteTips = trunk.Tips
		}
		return trunk, err
	}
	originHead, err := r.symbolicRef(originPrefix + "HEAD")
	if err != nil {
		return Trunk{}, err
	}
	for _, name := range []string{strings.TrimPrefix(originHead, originPrefix), "main", "master"} {
		if name == "" {
			continue
		}
		trunk, err := r.TrunkNamed(name)
		if err != nil || len(trunk.Tips) > 0 {
			return trunk, err
		}
	}
	return Trunk{}, nil
}

// TrunkNamed finds a branch here and on the remotes that work comes from. It returns no tips if there is none.
func (r *Repo) TrunkNamed(name string) (Trunk, error) {
	local, err := r.refCommits(localPrefix + name)
	if err != nil {
		return Trunk{}, err
	}
	refs := []string{originPrefix + name}
	for _, remote := range r.localConfig.remoteNames() {
		if remote != "origin" && r.isSourceOf(remote, name) {
			refs = append(refs, remotePrefix+remote+"/"+name)
		}
	}
	remote, err := r.refCommits(refs...)
	return Trunk{Name: name, Tips: append(local, remote...), RemoteTips: remote}, err
}

// isSourceOf is false for a remote that a branch is only pushed to, as for a deployment.
func (r *Repo) isSourceOf(remote, branch string) bool {
	if remote == "upstream" || remote == r.localConfig.branchValue(branch, "remote") {
		return true
	}
	moves := r.reflog(r.commonDir, remotePrefix+remote+"/"+branch)
	return len(moves) > 0 && moves[len(moves)-1].message != "update by push"
}

// refCommits returns the commits of those refs that exist.
func (r *Repo) refCommits(names ...string) ([]string, error) {
	var commits []string
	for _, name := range names {
		commit, err := r.refCommit(name)
		if err != nil {
			return nil, err
		}
		if commit != "" {
			commits = append(commits, commit)
		}
	}
	return commits, nil
}

// refCommit returns the commit that a ref points to, or "" if there is no such ref.
func (r *Repo) refCommit(name string) (string, error) {
	if commit, ok := r.commitByRef[name]; ok {
		return commit, nil
	}
	direct := func() (string, error) { return r.followRef(name) }
	withProgram := func() (string, error) { return r.revParse(name) }
	commit, err := directOrProgram(r, direct, withProgram)
	if err != nil {
		return "", err
	}
	r.commitByRef[name] = commit
	return commit, nil
}

// symbolicRef returns the name of the ref that a ref such as HEAD points to, or "" if it points to none.
func (r *Repo) symbolicRef(name string) (string, error) {
	if target, ok := r.targetByRef[name]; ok {
		return target, nil
	}
	direct := func() (string, error) {
		_, target, _ := strings.Cut(r.readRef(name), "ref: ")
		return target, nil
	}
	withProgram := func() (string, error) { return r.runLookup("symbolic-ref", "--quiet", name) }
	target, err := directOrProgram(r, direct, withProgram)
	if err != nil {
		return "", err
	}
	r.targetByRef[name] = target
	return target, nil
}
