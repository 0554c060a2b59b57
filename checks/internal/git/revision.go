package git

import (
	"cmp"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/storer"
)

const longestRevision = 1024

// ErrNoCommit means that a revision does not exist.
var ErrNoCommit = errors.New("names no commit in this repository")

// Resolve returns the commit that a revision names.
func (r *Repo) Resolve(revision string) (string, error) {
	if len(revision) > longestRevision {
		return "", fmt.Errorf("the revision is longer than the limit of %d bytes", longestRevision)
	}
	commit, err := either(r, func() (string, error) {
		commit, err := r.walkTo(revision)
		if err != nil {
			return "", err
		}
		return commit.id.String(), nil
	}, func() (string, error) { return r.ask(revision) })
	switch {
	case errors.Is(err, ErrNoProgram):
		err = fmt.Errorf("%q was not found; if it is right, %w", revision, err)
	case err == nil && commit == "":
		err = fmt.Errorf("%q %w", revision, ErrNoCommit)
	}
	return commit, err
}

// walkTo knows a name followed by any number of ~n and ^n.
func (r *Repo) walkTo(revision string) (commit, error) {
	at := strings.LastIndexAny(revision, "~^")
	if at < 0 {
		return r.commitNamed(revision)
	}
	n, err := strconv.ParseUint(cmp.Or(revision[at+1:], "1"), 10, 31)
	if err != nil {
		return commit{}, err
	}
	steps, parent := int(n), 0
	if revision[at] == '^' && n > 0 {
		steps, parent = 1, int(n)-1
	}
	c, err := r.walkTo(revision[:at])
	for ; err == nil && steps > 0; steps-- {
		if parent >= len(c.parents) {
			return commit{}, ErrNoCommit
		}
		c, err = r.commit(c.parents[parent])
	}
	return c, err
}

// commitNamed knows full ids, ref names and short ids, in git's order of preference.
func (r *Repo) commitNamed(name string) (commit, error) {
	if plumbing.IsHash(name) {
		return r.commit(plumbing.NewHash(name))
	}
	if name == "@" {
		name = "HEAD"
	}
	for _, rule := range plumbing.RefRevParseRules {
		if ref, err := storer.ResolveReference(r.storage, plumbing.ReferenceName(fmt.Sprintf(rule, name))); err == nil {
			return r.commit(ref.Hash())
		}
	}
	const shortestID = 4
	prefix, err := hex.DecodeString(name[:len(name)/2*2])
	if err != nil || len(name) < shortestID {
		return commit{}, ErrNoCommit
	}
	ids, err := r.storage.HashesWithPrefix(prefix)
	ids = slices.DeleteFunc(ids, func(id plumbing.Hash) bool { return !strings.HasPrefix(id.String(), strings.ToLower(name)) })
	// An object may be in several packs.
	if ids = slices.Compact(ids); err != nil || len(ids) != 1 {
		return commit{}, ErrNoCommit
	}
	return r.commit(ids[0])
}

func (r *Repo) ask(revision string) (string, error) {
	return r.lookUp("rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{commit}")
}
