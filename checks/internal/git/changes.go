package git

import (
	"fmt"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/filemode"
)

// Changes lists every file that differs between base and the working tree or,
// if head is not empty, that commit. It needs the git program: go-git's status
// is slow, and wrong about ignore rules and line endings.
func (r *Repo) Changes(base, head string) (map[string]Status, error) {
	// Unlike git diff, these heed no display settings and never lock the index.
	args := []string{"diff-index", "-z", "--end-of-options", base, "--"}
	if head != "" {
		args = []string{"diff-tree", "-z", "-r", "--end-of-options", base, head, "--"}
	}
	out, err := r.run(args...)
	if err != nil {
		return nil, err
	}
	changes, before := map[string]Status{}, map[string]Entry{}
	// For these the index is stale or silent, so git has not compared their content.
	var unread []string
	for fields := records(out); len(fields) >= 2; fields = fields[2:] {
		file := fields[1]
		old, now, err := parseRawDiff(fields[0])
		if err != nil {
			return nil, err
		}
		before[file], changes[file] = old, Status{Changed: true, Existed: old.Exists(), Exists: now.Mode != filemode.Empty}
		switch {
		case now.Mode == filemode.Submodule && head == "":
			r.addSubmoduleChanges(changes, file, old.pinned(), "")
		case now.Mode == filemode.Submodule:
			r.addSubmoduleChanges(changes, file, old.pinned(), now.ID)
		case now.Mode == old.Mode && !now.Exists():
			unread = append(unread, file)
		}
	}
	if head != "" {
		return changes, nil
	}
	if out, err = r.run("ls-files", "-z", "--others", "--exclude-standard"); err != nil {
		return nil, err
	}
	for _, file := range records(out) {
		changes[file] = Status{Changed: true, Existed: before[file].Exists(), Exists: true}
		if before[file].Exists() {
			unread = append(unread, file)
		}
	}
	statuses, err := r.compareWorktree(base, before, unread)
	for file, status := range statuses {
		if !status.Changed {
			delete(changes, file)
		}
	}
	return changes, err
}

// parseRawDiff reads ":mode mode id id letter". An id of zeros, for absent or not hashed, comes back empty.
func parseRawDiff(row string) (old, now Entry, err error) {
	_, err = fmt.Sscanf(row, ":%o %o %s %s", &old.Mode, &now.Mode, &old.ID, &now.ID)
	for _, entry := range []*Entry{&old, &now} {
		if strings.Trim(entry.ID, "0") == "" {
			entry.ID = ""
		}
	}
	return old, now, err
}
