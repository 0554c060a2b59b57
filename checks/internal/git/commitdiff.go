package git

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/filemode"

	"github.com/gatehouse/gatehouse/checks/timelimit"
)

// FileChange is what a commit did to one file. The two paths differ if it was renamed.
type FileChange struct {
	// From is empty for a new file.
	From string
	// To is empty for a removed file.
	To string
}

// FileChanges returns the files that each commit changed. It prefers the git
// program, which also finds a file that was renamed and edited in one commit.
func (r *Repo) FileChanges(commits []string) (map[string][]FileChange, error) {
	input := strings.Join(commits, "\n") + "\n"
	diff := func(renameOption string) (string, error) {
		return r.runWithInput(timelimit.GitHistory, input,
			"diff-tree", "--stdin", "-z", "-r", "--root", "--name-status", "-l200", renameOption)
	}
	out, err := diff("-M")
	if errors.Is(err, ErrNoProgram) && r.isReadable {
		return r.diffCommitsDirect(commits)
	}
	if err != nil {
		// A partial clone lacks the files' contents, so git can find only exact renames in it.
		out, err = diff("-M100%")
	}
	return parseNameStatus(splitAtNUL(out)), err
}

// parseNameStatus reads the records of "diff-tree --stdin --name-status". Each commit's id
// is followed by its files. A file is a status such as "M" and a path, or two paths for a rename.
func parseNameStatus(records []string) map[string][]FileChange {
	next := func() string {
		if len(records) == 0 {
			return ""
		}
		record := records[0]
		records = records[1:]
		return record
	}
	byCommit := map[string][]FileChange{}
	commitID := ""
	for len(records) > 0 {
		record := next()
		isCommitID := len(record) >= 2*idSize
		if isCommitID {
			commitID = record
			continue
		}
		path := next()
		change := FileChange{From: path, To: path}
		switch record[0] {
		case 'A':
			change.From = ""
		case 'D':
			change.To = ""
		case 'R':
			change.To = next()
		}
		byCommit[commitID] = append(byCommit[commitID], change)
	}
	return byCommit
}

func (r *Repo) diffCommitsDirect(commits []string) (map[string][]FileChange, error) {
	byCommit := map[string][]FileChange{}
	for _, id := range commits {
		c, err := r.readCommit(plumbing.NewHash(id))
		// A first commit is compared with the empty tree.
		var parent commit
		if len(c.parents) > 0 {
			parent, err = r.nthParent(c, 1)
		}
		rows, diffErr := r.diffTrees(parent.tree, c.tree, "")
		if err := cmp.Or(err, diffErr, r.ctx.Err()); err != nil {
			return nil, err
		}
		byCommit[id] = findExactRenames(rows)
	}
	return byCommit, nil
}

// diffTrees lists the files that differ between two trees, in order, with prefix before their names.
func (r *Repo) diffTrees(beforeTree, afterTree plumbing.Hash, prefix string) ([]diffRow, error) {
	before, beforeErr := r.entriesByName(beforeTree)
	after, afterErr := r.entriesByName(afterTree)
	if err := cmp.Or(beforeErr, afterErr); err != nil {
		return nil, err
	}
	inEither := maps.Clone(before)
	maps.Copy(inEither, after)
	var rows []diffRow
	for _, name := range slices.Sorted(maps.Keys(inEither)) {
		if before[name] == after[name] {
			continue
		}
		if !strings.HasSuffix(name, "/") {
			rows = append(rows, diffRow{path: prefix + name, before: before[name].entry(), after: after[name].entry()})
			continue
		}
		below, err := r.diffTrees(before[name].id, after[name].id, prefix+name)
		if err != nil {
			return nil, err
		}
		rows = append(rows, below...)
	}
	return rows, nil
}

// entriesByName puts a slash after a folder's name, so that it is not compared with a file of the same name.
func (r *Repo) entriesByName(tree plumbing.Hash) (map[string]treeEntry, error) {
	entries, err := r.readTree(tree)
	byName := make(map[string]treeEntry, len(entries))
	for _, entry := range entries {
		if entry.mode == filemode.Dir {
			entry.name += "/"
		}
		byName[entry.name] = entry
	}
	return byName, err
}

// findExactRenames lists the differences, and takes a removed and an added file with the
// same content for one rename. Several files with the same content are paired in order of name.
func findExactRenames(rows []diffRow) []FileChange {
	var changes []FileChange
	var added []diffRow
	// removals holds, for each content, the indexes in changes of the removed files that had it.
	removals := map[string][]int{}
	for _, row := range rows {
		switch {
		case !row.before.Exists():
			added = append(added, row)
		case !row.after.Exists():
			removals[row.before.ID] = append(removals[row.before.ID], len(changes))
			changes = append(changes, FileChange{From: row.path})
		default:
			changes = append(changes, FileChange{From: row.path, To: row.path})
		}
	}
	for _, row := range added {
		indexes := removals[row.after.ID]
		if len(indexes) == 0 {
			changes = append(changes, FileChange{To: row.path})
			continue
		}
		changes[indexes[0]].To = row.path
		removals[row.after.ID] = indexes[1:]
	}
	return changes
}
