package git

import (
	"cmp"
	"errors"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/storer"
)

const (
	localPrefix  = "refs/heads/"
	originPrefix = "refs/remotes/origin/"
)

// Head is what is checked out. Branch is empty when detached, and Commit before the first commit.
type Head struct{ Branch, Commit string }

// Head reads HEAD.
func (r *Repo) Head() (Head, error) {
	target, err := r.symbolicRef("HEAD")
	if err != nil {
		return Head{}, err
	}
	commit, err := r.ref(cmp.Or(target, "HEAD"))
	return Head{Branch: strings.TrimPrefix(target, localPrefix), Commit: commit}, err
}

// Trunk is the default branch. Tips holds its local and its remote commit,
// because either may be behind the other.
type Trunk struct {
	Name string
	Tips []string
}

// Trunk finds the default branch: the configured one, else origin's HEAD, main
// or master. It returns no tips if there is none.
func (r *Repo) Trunk(configured string) (Trunk, error) {
	if configured != "" {
		trunk, err := r.trunkNamed(strings.TrimPrefix(configured, "origin/"))
		if err == nil && len(trunk.Tips) == 0 {
			trunk.Tips, err = r.refs("refs/remotes/" + configured)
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
		if trunk, err := r.trunkNamed(name); err != nil || len(trunk.Tips) > 0 {
			return trunk, err
		}
	}
	return Trunk{}, nil
}

func (r *Repo) trunkNamed(name string) (Trunk, error) {
	tips, err := r.refs(localPrefix+name, originPrefix+name)
	return Trunk{Name: name, Tips: tips}, err
}

// refs returns the commits of those branch refs that exist.
func (r *Repo) refs(names ...string) ([]string, error) {
	var commits []string
	for _, name := range names {
		commit, err := r.ref(name)
		if err != nil {
			return nil, err
		}
		if commit != "" {
			commits = append(commits, commit)
		}
	}
	return commits, nil
}

func (r *Repo) ref(name string) (string, error) {
	return once(r, r.refCommits, name, func() (string, error) {
		ref, err := storer.ResolveReference(r.storage, plumbing.ReferenceName(name))
		if err != nil {
			return "", unlessNotFound(err)
		}
		return ref.Hash().String(), nil
	}, func() (string, error) { return r.ask(name) })
}

func (r *Repo) symbolicRef(name string) (string, error) {
	return once(r, r.refTargets, name, func() (string, error) {
		ref, err := r.storage.Reference(plumbing.ReferenceName(name))
		if err != nil {
			return "", unlessNotFound(err)
		}
		return ref.Target().String(), nil
	}, func() (string, error) { return r.lookUp("symbolic-ref", "--quiet", name) })
}

func unlessNotFound(err error) error {
	if errors.Is(err, plumbing.ErrReferenceNotFound) {
		return nil
	}
	return err
}
