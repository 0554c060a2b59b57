package git

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
)

// Branch is a local branch and what its reflog remembers. All but Tip is empty without a reflog.
type Branch struct {
	// Tip is empty if there is no such branch.
	Tip string
	// CutFrom is the branch it was created from, CutAt the commit, and CutTime the Unix time.
	CutFrom, CutAt string
	CutTime        int64
	FormerNames    []string
	// LastCommit is the newest commit made on this branch rather than brought in.
	LastCommit string
}

type reflogEntry struct {
	commit, message string
	time            int64
}

// Branch reads a local branch.
func (r *Repo) Branch(name string) (Branch, error) {
	tip, err := r.ref(localPrefix + name)
	branch := Branch{Tip: tip}
	if tip == "" {
		return branch, err
	}
	for _, entry := range r.reflog(r.commonDir, localPrefix+name) {
		if source, ok := strings.CutPrefix(entry.message, "branch: Created from "); ok {
			branch.CutFrom, branch.CutAt, branch.CutTime = source, entry.commit, entry.time
		}
		if names, ok := strings.CutPrefix(entry.message, "Branch: renamed "+localPrefix); ok {
			former, _, _ := strings.Cut(names, " ")
			branch.FormerNames = append(branch.FormerNames, former)
		}
		if strings.HasPrefix(entry.message, "commit") || branch.LastCommit != "" && strings.Contains(entry.message, "(finish)") {
			branch.LastCommit = entry.commit
		}
	}
	if branch.CutFrom == "HEAD" {
		branch.CutFrom = r.checkedOutBefore(append(slices.Clone(branch.FormerNames), name)[0], branch.CutTime)
	}
	for _, prefix := range []string{localPrefix, originPrefix, "origin/"} {
		branch.CutFrom = strings.TrimPrefix(branch.CutFrom, prefix)
	}
	return branch, nil
}

// checkedOutBefore returns what HEAD was on when it first moved to a branch.
func (r *Repo) checkedOutBefore(branch string, since int64) string {
	for _, entry := range r.reflog(r.gitDir, "HEAD") {
		move, ok := strings.CutPrefix(entry.message, "checkout: moving from ")
		if from, to, _ := strings.Cut(move, " to "); ok && to == branch && entry.time >= since {
			return from
		}
	}
	return ""
}

// reflog returns a ref's log, oldest first. go-git does not read these.
func (r *Repo) reflog(dir, ref string) []reflogEntry {
	var entries []reflogEntry
	if storage, _ := r.local.value("extensions", "refStorage"); storage == "reftable" {
		out, _ := r.run("log", "--walk-reflogs", "--date=unix", "--format=%H %gd\t%gs", "--end-of-options", ref, "--")
		for line := range strings.Lines(out) {
			about, message, _ := strings.Cut(strings.TrimSpace(line), "\t")
			commit, selector, _ := strings.Cut(about, " ")
			time, _ := strconv.ParseInt(strings.Trim(selector[strings.LastIndex(selector, "{")+1:], "}"), 10, 64)
			entries = append(entries, reflogEntry{commit: commit, message: message, time: time})
		}
		slices.Reverse(entries)
		return entries
	}
	for line := range strings.Lines(r.text(filepath.Join(dir, "logs", filepath.FromSlash(ref)))) {
		// old new name <email> time zone TAB message
		about, message, _ := strings.Cut(strings.TrimSpace(line), "\t")
		if fields := strings.Fields(about); len(fields) >= 4 {
			time, _ := strconv.ParseInt(fields[len(fields)-2], 10, 64)
			entries = append(entries, reflogEntry{commit: fields[1], message: message, time: time})
		}
	}
	return entries
}

// Branches lists the names of the local branches.
func (r *Repo) Branches() ([]string, error) {
	return either(r, func() ([]string, error) {
		refs, err := r.storage.IterReferences()
		if err != nil {
			return nil, err
		}
		var names []string
		err = refs.ForEach(func(ref *plumbing.Reference) error {
			if name, ok := strings.CutPrefix(ref.Name().String(), localPrefix); ok {
				names = append(names, name)
			}
			return nil
		})
		return names, err
	}, func() ([]string, error) {
		out, err := r.run("for-each-ref", "--format=%(refname:lstrip=2)", localPrefix)
		return strings.Fields(out), err
	})
}
