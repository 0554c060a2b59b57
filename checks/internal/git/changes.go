package git

import (
	"cmp"
	"fmt"
	"maps"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/filemode"
)

// Changes lists every file that differs between base and the working tree or,
// if head is not empty, that commit. The working tree needs the git program: go-git's status
// is slow, and wrong about ignore rules and line endings.
func (r *Repo) Changes(base, head string) (map[string]Status, error) {
	if head != "" {
		return r.commitChanges(base, head)
	}
	if r.changesByBase[base] == nil {
		changes, err := r.worktreeChanges(base)
		if err != nil {
			return changes, err
		}
		r.changesByBase[base] = changes
	}
	return maps.Clone(r.changesByBase[base]), nil
}

func (r *Repo) commitChanges(base, head string) (map[string]Status, error) {
	direct := func() ([]diffRow, error) { return r.diffRowsDirect(base, head) }
	withProgram := func() ([]diffRow, error) {
		return r.runRawDiff("diff-tree", "-z", "-r", "--end-of-options", base, head, "--")
	}
	rows, err := directOrProgram(r, direct, withProgram)
	if err != nil {
		return nil, err
	}
	changes := map[string]Status{}
	for _, row := range rows {
		changes[row.path] = row.status()
		if row.after.isSubmodule() {
			r.addSubmoduleChanges(changes, row.path, row.before.submoduleCommit(), row.after.ID)
		}
	}
	return changes, nil
}

func (r *Repo) diffRowsDirect(base, head string) ([]diffRow, error) {
	before, beforeErr := r.readCommit(plumbing.NewHash(base))
	after, afterErr := r.readCommit(plumbing.NewHash(head))
	if err := cmp.Or(beforeErr, afterErr); err != nil {
		return nil, err
	}
	return r.diffTrees(before.tree, after.tree, "")
}

func (r *Repo) worktreeChanges(base string) (map[string]Status, error) {
	rows, err := r.runRawDiff("diff-index", "-z", "--end-of-options", base, "--")
	if err != nil {
		return nil, err
	}
	changes := map[string]Status{}
	before := map[string]Entry{}
	// git lists these without comparing their content, because their index entry is stale or missing.
	var unconfirmed []string
	for _, row := range rows {
		changes[row.path] = row.status()
		before[row.path] = row.before
		notHashed := row.after.ID == ""
		if row.after.isSubmodule() {
			r.addSubmoduleChanges(changes, row.path, row.before.submoduleCommit(), "")
		} else if notHashed && row.after.Mode == row.before.Mode {
			unconfirmed = append(unconfirmed, row.path)
		}
	}

	untracked, err := r.run("ls-files", "-z", "--others", "--exclude-standard")
	if err != nil {
		return nil, err
	}
	for _, file := range splitAtNUL(untracked) {
		existed := before[file].Exists()
		changes[file] = Status{Changed: true, Existed: existed, Exists: true}
		if existed {
			unconfirmed = append(unconfirmed, file)
		}
	}

	statuses, err := r.compareWorktree(base, before, unconfirmed)
	for file, status := range statuses {
		if !status.Changed {
			delete(changes, file)
		}
	}
	return changes, err
}

// diffRow is one file in git's raw diff format. An entry has no ID if it is absent or git has not hashed it.
type diffRow struct {
	path          string
	before, after Entry
}

func (row diffRow) status() Status {
	return Status{Changed: true, Existed: row.before.Exists(), Exists: row.after.Mode != filemode.Empty}
}

// runRawDiff runs diff-index or diff-tree. Unlike git diff, they ignore display settings and never lock the index.
func (r *Repo) runRawDiff(args ...string) ([]diffRow, error) {
	out, err := r.run(args...)
	if err != nil {
		return nil, err
	}
	// Each file has two records: ":mode mode id id letter", and its path.
	records := splitAtNUL(out)
	rows := make([]diffRow, 0, len(records)/2)
	for i := 0; i+1 < len(records); i += 2 {
		fields := strings.Fields(strings.TrimPrefix(records[i], ":"))
		if len(fields) < 4 {
			return nil, fmt.Errorf("git printed a difference that cannot be read: %.100q", records[i])
		}
		beforeMode, beforeErr := filemode.New(fields[0])
		afterMode, afterErr := filemode.New(fields[1])
		if err := cmp.Or(beforeErr, afterErr); err != nil {
			return nil, err
		}
		before := Entry{Mode: beforeMode, ID: emptyIfZeros(fields[2])}
		after := Entry{Mode: afterMode, ID: emptyIfZeros(fields[3])}
		rows = append(rows, diffRow{path: records[i+1], before: before, after: after})
	}
	return rows, nil
}

func emptyIfZeros(id string) string {
	if strings.Trim(id, "0") == "" {
		return ""
	}
	return id
}
