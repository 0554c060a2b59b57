package git

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/filemode"
)

// recheck is the reason why a file's status must be checked again with the git program.
type recheck int

const (
	noRecheck recheck = iota
	// recheckConverted: git may store other bytes than the file holds, because of line endings or a filter.
	recheckConverted
	// recheckSparse: the file may be missing only because a sparse checkout leaves it out.
	recheckSparse
	// recheckSubmodule: the path is a submodule, which has no bytes of its own.
	recheckSubmodule
)

// compareWorktree compares files on disk with their entries in base. It hashes
// the files itself, and runs the git program only for those where that is not enough.
func (r *Repo) compareWorktree(base string, before map[string]Entry, paths []string) (map[string]Status, error) {
	statuses := make(map[string]Status, len(paths))
	toRecheck := map[recheck][]string{}
	for _, file := range paths {
		status, reason, err := r.compareFile(file, before[file])
		if err != nil {
			return nil, err
		}
		statuses[file] = status
		if reason != noRecheck {
			toRecheck[reason] = append(toRecheck[reason], file)
		}
	}
	if err := r.recheckConvertedFiles(statuses, before, toRecheck[recheckConverted]); err != nil {
		return nil, err
	}
	if err := r.recheckSparseFiles(statuses, before, toRecheck[recheckSparse]); err != nil {
		return nil, err
	}
	err := r.recheckSubmodules(statuses, base, toRecheck[recheckSubmodule])
	return statuses, err
}

// compareFile compares one file without the git program, and says why git might disagree.
func (r *Repo) compareFile(file string, before Entry) (Status, recheck, error) {
	info, err := os.Lstat(r.abs(file))
	if errors.Is(err, os.ErrPermission) {
		return Status{}, noRecheck, err
	}
	status := Status{Existed: before.Exists(), Exists: err == nil}
	status.Changed = status.Existed != status.Exists
	switch {
	case before.isSubmodule():
		return status, recheckSubmodule, nil
	case !status.Exists && r.localConfig.enabled("core", "sparseCheckout", false):
		return status, recheckSparse, nil
	case !status.Existed || !status.Exists:
		return status, noRecheck, nil
	}

	status.Changed, err = r.modeChanged(file, before.Mode, info.Mode())
	if status.Changed || err != nil {
		return status, noRecheck, err
	}
	changed, reason, err := r.contentChanged(file, before.ID, info)
	status.Changed = changed
	return status, reason, err
}

// modeChanged reports whether the path has become another kind of thing, or has gained or lost its executable bit.
func (r *Repo) modeChanged(file string, before filemode.FileMode, onDisk fs.FileMode) (bool, error) {
	isLink := onDisk&fs.ModeSymlink != 0
	switch {
	case onDisk.IsDir():
		return true, nil
	case before == filemode.Symlink:
		// With core.symlinks off, git checks a link out as a plain file.
		return !isLink && r.config().enabled("core", "symlinks", true), nil
	case isLink:
		return true, nil
	}
	wasExecutable := before == filemode.Executable
	isExecutable := onDisk&0o100 != 0
	// Only a difference is worth reading the configuration's included files for.
	if wasExecutable != isExecutable && r.fileModeCounts() {
		return true, nil
	}
	if wasExecutable == isExecutable && r.localConfig.enabled("core", "fileMode", true) {
		return false, nil
	}
	// With core.fileMode off, the mode on disk means nothing. The index has the
	// newest mode, but it is too slow to read on every check, so use that of HEAD.
	committed, err := r.entriesAtHead([]string{file})
	return committed[file].Exists() && committed[file].Mode != before, err
}

func (r *Repo) contentChanged(file, beforeID string, info fs.FileInfo) (bool, recheck, error) {
	if info.Mode().IsRegular() && info.Size() > maxBytesInMemory {
		if changed, isKnown := r.compareLargeFile(file, beforeID, info.Size()); isKnown {
			return changed, noRecheck, nil
		}
		if hasProgram() {
			return false, recheckConverted, nil
		}
	}
	ids, err := r.hashFile(file, info)
	if err != nil || ids.raw == beforeID {
		return false, noRecheck, err
	}
	if !info.Mode().IsRegular() {
		return true, noRecheck, nil
	}
	onlyLineEndingsDiffer := ids.withLF == beforeID
	if onlyLineEndingsDiffer && !hasProgram() {
		return !r.mayConvertLineEndings(file), noRecheck, nil
	}
	if onlyLineEndingsDiffer || r.mayBeFiltered(file) {
		return false, recheckConverted, nil
	}
	return true, noRecheck, nil
}

// recheckConvertedFiles has git hash the files as it would store them. Unlike a diff, that does not use the index.
func (r *Repo) recheckConvertedFiles(statuses map[string]Status, before map[string]Entry, files []string) error {
	for chunk := range slices.Chunk(files, pathsPerCommand) {
		out, err := r.run(append([]string{"hash-object", "--"}, chunk...)...)
		if err != nil {
			return err
		}
		for i, id := range strings.SplitN(out, "\n", len(chunk)) {
			file := chunk[i]
			statuses[file] = Status{Changed: id != before[file].ID, Existed: true, Exists: true}
		}
	}
	return nil
}

// recheckSparseFiles uses the index entry of each missing file that a sparse checkout leaves out.
func (r *Repo) recheckSparseFiles(statuses map[string]Status, before map[string]Entry, files []string) error {
	rows, err := r.runOnPaths(files, "ls-files", "-z", "-t", "--stage")
	if err != nil {
		return err
	}
	for _, row := range rows {
		// A row is "tag mode id stage\tpath". The tag S marks a file that is left out.
		header, file, _ := strings.Cut(row, "\t")
		var staged Entry
		_, err := fmt.Sscanf(header, "S %o %s", &staged.Mode, &staged.ID)
		isLeftOut := err == nil
		if isLeftOut && slices.Contains(files, file) {
			statuses[file] = Status{Changed: staged != before[file], Existed: before[file].Exists(), Exists: true}
		}
	}
	return nil
}

// recheckSubmodules marks the submodules that are at another commit or have changed files.
func (r *Repo) recheckSubmodules(statuses map[string]Status, base string, folders []string) error {
	changed, err := r.runOnPaths(folders,
		"diff-index", "-z", "--name-only", "--ignore-submodules=none", "--end-of-options", base)
	for _, folder := range changed {
		statuses[folder] = Status{Changed: true, Existed: true, Exists: statuses[folder].Exists}
	}
	return err
}
