package git

import (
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
	if errors.Is(err, ErrNoProgram) && r.storage != nil {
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
		differences, err := r.diffWithParent(plumbing.NewHash(id))
		if err = errors.Join(err, r.ctx.Err()); err != nil {
			return nil, err
		}
		byCommit[id] = findExactRenames(differences)
	}
	return byCommit, nil
}

// entryPair is one path in two trees. A side on which the path is missing is zero.
type entryPair struct{ before, after treeEntry }

// diffWithParent returns the files in which a commit differs from its first parent.
func (r *Repo) diffWithParent(id plumbing.Hash) (map[string]entryPair, error) {
	c, err := r.readCommit(id)
	if err != nil {
		return nil, err
	}
	var parent commit // A first commit is compared with the empty tree.
	if len(c.parents) > 0 {
		parent, err = r.readCommit(c.parents[0])
		if err != nil {
			return nil, err
		}
	}
	differences := map[string]entryPair{}
	err = r.diffTrees(differences, parent.tree, c.tree, "")
	return differences, err
}

// diffTrees adds the files that differ between two trees to differences, with prefix before their names.
func (r *Repo) diffTrees(differences map[string]entryPair, before, after plumbing.Hash, prefix string) error {
	pairs, err := r.pairEntries(before, after)
	if err != nil {
		return err
	}
	for name, pair := range pairs {
		if pair.before == pair.after {
			continue
		}
		isFolder := strings.HasSuffix(name, "/")
		if !isFolder {
			differences[prefix+name] = pair
			continue
		}
		if err := r.diffTrees(differences, pair.before.id, pair.after.id, prefix+name); err != nil {
			return err
		}
	}
	return nil
}

// pairEntries matches the entries of two trees by name. A folder's name gets
// a slash at its end, so that it is not paired with a file of the same name.
func (r *Repo) pairEntries(before, after plumbing.Hash) (map[string]entryPair, error) {
	beforeEntries, err := r.readTree(before)
	if err != nil {
		return nil, err
	}
	afterEntries, err := r.readTree(after)
	if err != nil {
		return nil, err
	}
	nameOf := func(entry treeEntry) string {
		if entry.mode == filemode.Dir {
			return entry.name + "/"
		}
		return entry.name
	}
	pairs := map[string]entryPair{}
	for _, entry := range beforeEntries {
		pairs[nameOf(entry)] = entryPair{before: entry}
	}
	for _, entry := range afterEntries {
		name := nameOf(entry)
		pairs[name] = entryPair{before: pairs[name].before, after: entry}
	}
	return pairs, nil
}

// findExactRenames lists the differences, and takes a removed and an added file with the
// same content for one rename. Several files with the same content are paired in order of name.
func findExactRenames(differences map[string]entryPair) []FileChange {
	var changes []FileChange
	var added []string
	// removals holds, for each content, the indexes in changes of the removed files that had it.
	removals := map[plumbing.Hash][]int{}
	for _, file := range slices.Sorted(maps.Keys(differences)) {
		pair := differences[file]
		switch {
		case pair.before.id.IsZero():
			added = append(added, file)
		case pair.after.id.IsZero():
			removals[pair.before.id] = append(removals[pair.before.id], len(changes))
			changes = append(changes, FileChange{From: file})
		default:
			changes = append(changes, FileChange{From: file, To: file})
		}
	}
	for _, file := range added {
		content := differences[file].after.id
		indexes := removals[content]
		if len(indexes) == 0 {
			changes = append(changes, FileChange{To: file})
			continue
		}
		changes[indexes[0]].To = file
		removals[content] = indexes[1:]
	}
	return changes
}
