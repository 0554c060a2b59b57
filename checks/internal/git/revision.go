package git

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
)

const (
	maxRevisionBytes = 1024
	minShortIDLength = 4
)

// ErrNoCommit means that a revision does not exist.
var ErrNoCommit = errors.New("names no commit in this repository")

// Resolve returns the commit that a revision such as "main~2" names.
func (r *Repo) Resolve(revision string) (string, error) {
	if len(revision) > maxRevisionBytes {
		return "", fmt.Errorf("the revision is longer than the limit of %d bytes", maxRevisionBytes)
	}
	direct := func() (string, error) {
		c, err := r.resolveDirect(revision)
		if err != nil {
			return "", err
		}
		return c.id.String(), nil
	}
	withProgram := func() (string, error) { return r.revParse(revision) }
	id, err := directOrProgram(r, direct, withProgram)
	switch {
	case errors.Is(err, ErrNoProgram):
		return "", fmt.Errorf("%q was not found; if it is right, %w", revision, err)
	case err != nil:
		return "", err
	case id == "":
		return "", fmt.Errorf("%q %w", revision, ErrNoCommit)
	default:
		return id, nil
	}
}

// revParse asks the git program for the commit that a revision names. It returns "" if there is none.
func (r *Repo) revParse(revision string) (string, error) {
	return r.runLookup("rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{commit}")
}

// resolveDirect understands a name followed by any number of ~n and ^n.
func (r *Repo) resolveDirect(revision string) (commit, error) {
	operator := strings.LastIndexAny(revision, "~^")
	if operator < 0 {
		return r.commitNamed(revision)
	}
	digits := cmp.Or(revision[operator+1:], "1")
	n, err := strconv.ParseUint(digits, 10, 31)
	if err != nil {
		return commit{}, err
	}
	c, err := r.resolveDirect(revision[:operator])
	if err != nil {
		return commit{}, err
	}
	// ^n is the nth parent, and ~n goes n times to the first parent. With 0, both stay where they are.
	if revision[operator] == '^' && n > 0 {
		return r.nthParent(c, int(n))
	}
	for range n {
		c, err = r.nthParent(c, 1)
		if err != nil {
			return commit{}, err
		}
	}
	return c, nil
}

// nthParent counts from 1.
func (r *Repo) nthParent(c commit, n int) (commit, error) {
	if n > len(c.parents) {
		return commit{}, ErrNoCommit
	}
	return r.readCommit(c.parents[n-1])
}

// commitNamed understands full ids, ref names and short ids, and prefers them in that order, as git does.
func (r *Repo) commitNamed(name string) (commit, error) {
	if plumbing.IsHash(name) {
		return r.readCommit(plumbing.NewHash(name))
	}
	if name == "@" {
		name = "HEAD"
	}
	for _, format := range plumbing.RefRevParseRules {
		if id, _ := r.followRef(fmt.Sprintf(format, name)); id != "" {
			return r.readCommit(plumbing.NewHash(id))
		}
	}
	return r.commitWithShortID(strings.ToLower(name))
}

func (r *Repo) commitWithShortID(shortID string) (commit, error) {
	if len(shortID) < minShortIDLength || strings.Trim(shortID, "0123456789abcdef") != "" {
		return commit{}, ErrNoCommit
	}
	var ids []string
	for _, p := range r.packs() {
		ids = append(ids, p.index.idsBeginningWith(shortID)...)
	}
	for _, folder := range r.objectFolders() {
		names, _ := fs.Glob(os.DirFS(filepath.Join(folder, shortID[:2])), shortID[2:]+"*") // the pattern is valid
		for _, name := range names {
			ids = append(ids, shortID[:2]+name)
		}
	}
	ids = slices.Compact(ids) // an object may be in several places
	if len(ids) != 1 {
		return commit{}, ErrNoCommit
	}
	return r.readCommit(plumbing.NewHash(ids[0]))
}
