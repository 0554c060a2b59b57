package git

import (
	"errors"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/filemode"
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
	var outsideBase []string
	for _, file := range paths {
		if before[file].Exists() {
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
	ignored, err := r.Ignored(outsideBase)
	for _, file := range ignored {
		statuses[file] = Status{Exists: statuses[file].Exists, Hidden: HiddenByIgnore}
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

func (r *Repo) compareWorktree(base string, before map[string]Entry, paths []string) (map[string]Status, error) {
	statuses := make(map[string]Status, len(paths))
	var doubtful []string
	for _, file := range paths {
		status, sure, err := r.compareFile(file, before[file])
		if err != nil {
			return nil, err
		}
		if statuses[file] = status; !sure {
			doubtful = append(doubtful, file)
		}
	}
	// --numstat compares content whatever diff.autoRefreshIndex says.
	rows, err := r.listFor(doubtful, "diff", "-z", "--numstat", "--no-renames", "--no-ext-diff", "--no-textconv",
		"--ignore-submodules=none", "--end-of-options", base)
	if err != nil {
		return nil, err
	}
	for _, row := range rows {
		fields := strings.SplitN(row, "\t", 3)
		status := statuses[fields[len(fields)-1]]
		status.Changed = true
		statuses[fields[len(fields)-1]] = status
	}
	return statuses, nil
}

// compareFile judges a file by its bytes, and says whether git is sure to agree.
// When it is not sure, it reports no change.
func (r *Repo) compareFile(file string, before Entry) (status Status, sure bool, err error) {
	info, err := os.Lstat(r.abs(file))
	if errors.Is(err, os.ErrPermission) {
		return Status{}, false, err
	}
	status = Status{Existed: before.Exists(), Exists: err == nil}
	switch {
	case !status.Existed:
		status.Changed = status.Exists
		return status, true, nil
	case before.Mode == filemode.Submodule, !status.Exists && r.local.enabled("core", "sparseCheckout", false):
		return status, false, nil
	case !status.Exists, info.IsDir():
		status.Changed = true
		return status, true, nil
	}
	now, err := r.hashFile(file, info)
	if err != nil {
		return status, false, err
	}
	switch {
	case now.raw == before.ID:
		status.Changed = r.modeChanged(before.Mode, info.Mode())
	case now.withoutCR == before.ID && !hasProgram():
		// Nothing but line endings differ, which is how git checks files out on Windows.
	case now.withoutCR == before.ID, r.mayBeFiltered(file):
		return status, false, nil
	default:
		status.Changed = true
	}
	return status, true, nil
}

func (r *Repo) modeChanged(before filemode.FileMode, now os.FileMode) bool {
	if before == filemode.Symlink || !r.local.enabled("core", "fileMode", true) {
		return false
	}
	return (before == filemode.Executable) != (now&0o100 != 0)
}

// compareInSubmodule judges a file by the submodule that holds it, if one does.
func (r *Repo) compareInSubmodule(base, head, file string) (status Status, inSubmodule bool, err error) {
	if _, err := os.Stat(r.abs(".gitmodules")); err != nil {
		return Status{}, false, nil
	}
	folders := parents(file)
	before, err := r.Entries(base, folders)
	at := slices.IndexFunc(folders, func(folder string) bool { return before[folder].Mode == filemode.Submodule })
	if err != nil || at < 0 {
		return Status{}, false, err
	}
	folder := folders[at]
	worktree, ok := worktreeAt(r.abs(folder))
	if !ok {
		return Status{Hidden: "it is in a submodule that is not checked out"}, true, nil
	}
	after, err := r.Entries(head, []string{folder})
	if err != nil {
		return Status{}, true, err
	}
	submodule := Open(r.ctx, worktree)
	defer submodule.Close()
	inner := strings.TrimPrefix(file, folder+"/")
	statuses, err := submodule.Compare(before[folder].ID, after[folder].ID, []string{inner})
	return statuses[inner], true, err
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
