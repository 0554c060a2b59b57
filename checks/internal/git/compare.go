package git

// Status is how one path differs from a base commit.
type Status struct {
	Changed bool
	// Existed is set if the path is in the base.
	Existed bool
	// Exists is set if the path is there now.
	Exists bool
	// HiddenReason says why git can never show a change to this path. It is empty if git can.
	HiddenReason string
}

// HiddenByIgnore is the most common reason for [Status.HiddenReason].
const HiddenByIgnore = "git ignores it"

// Compare gives the net change of files from base to the working tree or, if
// head is not empty, to that commit. Unlike [Repo.Changes], it looks only at
// the given paths, and seldom needs the git program.
func (r *Repo) Compare(base, head string, paths []string) (map[string]Status, error) {
	before, err := r.Entries(base, paths)
	if err != nil {
		return nil, err
	}
	inWorktree := head == ""
	var statuses map[string]Status
	if inWorktree {
		statuses, err = r.compareWorktree(base, before, paths)
	} else {
		statuses, err = r.compareCommit(head, before, paths)
	}
	if err != nil {
		return nil, err
	}

	// Ignore rules apply only to files that git does not track. Those are files that are
	// in neither commit, and perhaps files that look unchanged but have left the index.
	var maybeUntracked, unchanged []string
	for _, file := range paths {
		if before[file].Exists() {
			if inWorktree && !statuses[file].Changed {
				unchanged = append(unchanged, file)
			}
			continue
		}
		status, inSubmodule, err := r.compareInSubmodule(base, head, file)
		if err != nil {
			return nil, err
		}
		if inSubmodule {
			statuses[file] = status
		} else if inWorktree || !statuses[file].Exists {
			maybeUntracked = append(maybeUntracked, file)
		}
	}
	maybeUntracked = append(maybeUntracked, r.matchingIgnoreRules(unchanged)...)
	err = r.markIgnored(statuses, before, maybeUntracked)
	return statuses, err
}

func (r *Repo) compareCommit(head string, before map[string]Entry, paths []string) (map[string]Status, error) {
	after, err := r.Entries(head, paths)
	if err != nil {
		return nil, err
	}
	statuses := make(map[string]Status, len(paths))
	for _, file := range paths {
		statuses[file] = Status{
			Changed: before[file] != after[file],
			Existed: before[file].Exists(),
			Exists:  after[file].Exists(),
		}
	}
	return statuses, nil
}

// markIgnored corrects the statuses of those files that git ignores.
func (r *Repo) markIgnored(statuses map[string]Status, before map[string]Entry, files []string) error {
	ignored, err := r.Ignored(files)
	for _, file := range ignored {
		if before[file].Exists() {
			// It is no longer tracked, so the next commit deletes it.
			statuses[file] = Status{Changed: true, Existed: true}
		} else {
			statuses[file] = Status{Exists: statuses[file].Exists, HiddenReason: HiddenByIgnore}
		}
	}
	return err
}
