package git

import (
	"path"
	"slices"
)

// Status is how one path differs from a base commit.
type Status struct {
	Changed bool
	// Existed and Exists say whether the path is in the base, and there now.
	Existed, Exists bool
	// Hidden says why git could never show a change to this path, if that is so.
	Hidden string
}

// HiddenByIgnore is the commonest reason for [Status.Hidden].
const HiddenByIgnore = "git ignores it"

// Compare gives the net change of files from base to the working tree or, if
// head is not empty, to that commit.
func (r *Repo) Compare(base, head string, paths []string) (map[string]Status, error) {
	before, err := r.Entries(base, paths)
	if err != nil {
		return nil, err
	}
	var statuses map[string]Status
	if head == "" {
		statuses, err = r.compareWorktree(base, before, paths)
	} else {
		statuses, err = r.compareCommit(head, before, paths)
	}
	if err != nil {
		return nil, err
	}
	var outsideBase, untouched []string
	for _, file := range paths {
		if before[file].Exists() {
			if head == "" && !statuses[file].Changed {
				untouched = append(untouched, file)
			}
			continue
		}
		status, inSubmodule, err := r.compareInSubmodule(base, head, file)
		if err != nil {
			return nil, err
		}
		if inSubmodule {
			statuses[file] = status
		} else if head == "" || !statuses[file].Exists {
			outsideBase = append(outsideBase, file)
		}
	}
	ignored, err := r.Ignored(append(outsideBase, r.matchingIgnoreRules(untouched)...))
	for _, file := range ignored {
		if before[file].Exists() {
			// No longer tracked, and ignored: deleted as far as any commit goes.
			statuses[file] = Status{Changed: true, Existed: true}
		} else {
			statuses[file] = Status{Exists: statuses[file].Exists, Hidden: HiddenByIgnore}
		}
	}
	return statuses, err
}

func (r *Repo) compareCommit(head string, before map[string]Entry, paths []string) (map[string]Status, error) {
	after, err := r.Entries(head, paths)
	statuses := make(map[string]Status, len(paths))
	for _, file := range paths {
		statuses[file] = Status{Changed: before[file] != after[file], Existed: before[file].Exists(), Exists: after[file].Exists()}
	}
	return statuses, err
}

// parents lists the folders above a file, outermost first, without the top.
func parents(file string) []string {
	var folders []string
	for folder := path.Dir(file); folder != "." && folder != "/"; folder = path.Dir(folder) {
		folders = append(folders, folder)
	}
	slices.Reverse(folders)
	return folders
}
