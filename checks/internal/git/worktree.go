package git

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/filemode"
)

// doubt is why a file's bytes alone do not say whether it has changed.
type doubt int

const (
	noDoubt doubt = iota
	maybeConverted
	maybeSparse
	isSubmodule
)

func (r *Repo) compareWorktree(base string, before map[string]Entry, paths []string) (map[string]Status, error) {
	statuses := make(map[string]Status, len(paths))
	doubtful := map[doubt][]string{}
	for _, file := range paths {
		status, why, err := r.compareFile(file, before[file])
		if err != nil {
			return nil, err
		}
		statuses[file], doubtful[why] = status, append(doubtful[why], file)
	}
	if err := r.settleConverted(statuses, before, doubtful[maybeConverted]); err != nil {
		return nil, err
	}
	if err := r.settleSparse(statuses, before, doubtful[maybeSparse]); err != nil {
		return nil, err
	}
	moved, err := r.listFor(doubtful[isSubmodule], "diff-index", "-z", "--name-only", "--ignore-submodules=none", "--end-of-options", base)
	for _, folder := range moved {
		statuses[folder] = Status{Changed: true, Existed: true, Exists: statuses[folder].Exists}
	}
	return statuses, err
}

// compareFile judges a file without the git program, and says why git might disagree.
func (r *Repo) compareFile(file string, before Entry) (Status, doubt, error) {
	info, err := os.Lstat(r.abs(file))
	if errors.Is(err, os.ErrPermission) {
		return Status{}, noDoubt, err
	}
	status := Status{Existed: before.Exists(), Exists: err == nil}
	status.Changed = status.Existed != status.Exists
	switch {
	case before.Mode == filemode.Submodule:
		return status, isSubmodule, nil
	case !status.Exists && r.local.enabled("core", "sparseCheckout", false):
		return status, maybeSparse, nil
	case !status.Existed, !status.Exists:
		return status, noDoubt, nil
	}
	if status.Changed, err = r.modeChanged(file, before.Mode, info.Mode()); status.Changed || err != nil {
		return status, noDoubt, err
	}
	now, err := r.hashFile(file, info)
	switch {
	case err != nil, now.raw == before.ID:
	case !info.Mode().IsRegular():
		status.Changed = true
	case now.withoutCR == before.ID && !hasProgram():
		status.Changed = !r.mayConvertLineEndings(file)
	case now.withoutCR == before.ID, r.mayBeFiltered(file), info.Size() > largestText && hasProgram():
		return status, maybeConverted, nil
	default:
		status.Changed = true
	}
	return status, noDoubt, err
}

func (r *Repo) modeChanged(file string, before filemode.FileMode, now os.FileMode) (bool, error) {
	isLink := now&os.ModeSymlink != 0
	switch {
	case now.IsDir():
		return true, nil
	case before == filemode.Symlink:
		return !isLink && r.settings().enabled("core", "symlinks", true), nil
	case isLink:
		return true, nil
	case r.local.enabled("core", "fileMode", true):
		return (before == filemode.Executable) != (now&0o100 != 0), nil
	}
	// The disk's modes mean nothing here. The index has the newest, but is too slow to read on every check.
	committed, err := r.entriesAtHead([]string{file})
	return committed[file].Exists() && committed[file].Mode != before, err
}

// settleConverted has git hash the files as it would store them. Unlike a diff, that does not depend on the index.
func (r *Repo) settleConverted(statuses map[string]Status, before map[string]Entry, files []string) error {
	for chunk := range slices.Chunk(files, pathsPerCommand) {
		out, err := r.run(append([]string{"hash-object", "--"}, chunk...)...)
		if err != nil {
			return err
		}
		for i, id := range strings.SplitN(out, "\n", len(chunk)) {
			statuses[chunk[i]] = Status{Changed: id != before[chunk[i]].ID, Existed: true, Exists: true}
		}
	}
	return nil
}

// settleSparse judges by the index those absent files that a sparse checkout leaves out.
func (r *Repo) settleSparse(statuses map[string]Status, before map[string]Entry, files []string) error {
	rows, err := r.listFor(files, "ls-files", "-z", "-t", "--stage")
	for _, row := range rows {
		about, file, _ := strings.Cut(row, "\t")
		var now Entry
		if _, err := fmt.Sscanf(about, "S %o %s", &now.Mode, &now.ID); err == nil && slices.Contains(files, file) {
			statuses[file] = Status{Changed: now != before[file], Existed: before[file].Exists(), Exists: true}
		}
	}
	return err
}
