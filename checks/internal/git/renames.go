package git

import (
	"maps"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/timelimit"
)

const (
	// commitsSearchedForRenames bounds the search for a file that never existed.
	commitsSearchedForRenames = 200
	// mostRenamesFollowed bounds a chain of renames, which may be a circle.
	mostRenamesFollowed = 4
)

// Renames maps the old path of each file that was renamed since base to its new path.
// If head is empty it compares with the working tree, where git sees a rename once it is staged.
func (r *Repo) Renames(base, head string) (map[string]string, error) {
	command := []string{"diff-index"}
	commits := []string{base}
	if head != "" {
		command = []string{"diff-tree", "-r"}
		commits = append(commits, head)
	}
	options := []string{"-z", "-M", "-l200", "--name-status", "--diff-filter=R", "--end-of-options"}
	out, err := r.run(slices.Concat(command, options, commits, []string{"--"})...)
	renames := map[string]string{}
	for _, change := range parseNameStatus(splitAtNUL(out))[""] {
		renames[change.From] = change.To
	}
	return renames, err
}

// FollowRenames maps those of files that a recent commit up to tip has renamed to their latest paths.
func (r *Repo) FollowRenames(tip string, files []string) (map[string]string, error) {
	commits, err := r.History(tip, commitsSearchedForRenames)
	if err != nil {
		return nil, err
	}
	latest := map[string]string{}
	// originals maps the paths to look for next to the files that they began as.
	originals := map[string]string{}
	for _, file := range files {
		originals[file] = file
	}
	for range mostRenamesFollowed {
		renames, err := r.renamesIn(commits, slices.Sorted(maps.Keys(originals)))
		if err != nil {
			return nil, err
		}
		next := map[string]string{}
		for from, to := range renames {
			latest[originals[from]] = to
			next[to] = originals[from]
		}
		originals = next
	}
	return latest, nil
}

// renamesIn finds the newest rename of each of files in commits, which are newest first.
func (r *Repo) renamesIn(commits, files []string) (map[string]string, error) {
	renames := map[string]string{}
	for chunk := range slices.Chunk(files, pathsPerCommand) {
		// Finding renames is slow, so it is done only in the commits that removed one of the files.
		args := []string{"--literal-pathspecs", "diff-tree", "--stdin", "-z", "-r", "--name-status", "--diff-filter=D", "--"}
		out, err := r.runWithInput(timelimit.Git, strings.Join(commits, "\n")+"\n", append(args, chunk...)...)
		if err != nil {
			return nil, err
		}
		removals := parseNameStatus(splitAtNUL(out))
		if len(removals) == 0 {
			continue
		}
		changes, err := r.FileChanges(slices.Collect(maps.Keys(removals)))
		if err != nil {
			return nil, err
		}
		for _, commit := range slices.Backward(commits) {
			for _, change := range changes[commit] {
				isRename := change.To != "" && change.To != change.From
				if isRename && slices.Contains(chunk, change.From) {
					renames[change.From] = change.To
				}
			}
		}
	}
	return renames, nil
}
