package git

import (
	"strings"

	"github.com/go-git/go-git/v5/plumbing/filemode"
)

func (r *Repo) readSubmodules() []string {
	var folders []string
	for _, file := range readSettings(r.abs(".gitmodules")) {
		if file == nil {
			continue
		}
		for _, submodule := range file.Section("submodule").Subsections {
			folders = append(folders, submodule.Option("path"))
		}
	}
	return folders
}

// submoduleAbove returns the folder of the submodule that holds a file, if one does.
func (r *Repo) submoduleAbove(file string) string {
	for _, folder := range r.submodules() {
		if strings.HasPrefix(file, folder+"/") {
			return folder
		}
	}
	return ""
}

// pinned returns the submodule's commit, or nothing if the entry is no submodule.
func (e Entry) pinned() string {
	if e.Mode != filemode.Submodule {
		return ""
	}
	return e.ID
}

// compareInSubmodule judges a file by the submodule that holds it, if one does.
func (r *Repo) compareInSubmodule(base, head, file string) (status Status, inSubmodule bool, err error) {
	folder := r.submoduleAbove(file)
	if folder == "" {
		return Status{}, false, nil
	}
	before, err := r.Entries(base, []string{folder})
	if err != nil {
		return Status{}, false, err
	}
	after, err := r.Entries(head, []string{folder})
	from, to := before[folder].pinned(), after[folder].pinned()
	if err != nil || head != "" && to == "" {
		return Status{}, false, err
	}
	worktree, ok := worktreeAt(r.abs(folder))
	if !ok {
		// .gitmodules may still name what is now a plain folder.
		return Status{Hidden: "it is in a submodule that is not checked out"}, !before[folder].IsDir(), nil
	}
	submodule := Open(r.ctx, worktree)
	defer submodule.Close()
	inner := strings.TrimPrefix(file, folder+"/")
	statuses, err := submodule.Compare(from, to, []string{inner})
	return statuses[inner], true, err
}

// addSubmoduleChanges lists what it can: a submodule may be absent, or too shallow to hold from.
func (r *Repo) addSubmoduleChanges(changes map[string]Status, folder, from, to string) {
	worktree, ok := worktreeAt(r.abs(folder))
	if !ok {
		return
	}
	submodule := Open(r.ctx, worktree)
	defer submodule.Close()
	if from == "" {
		from, _ = submodule.run("hash-object", "-t", "tree", "--stdin") // the empty tree
	}
	inner, _ := submodule.Changes(from, to)
	for file, status := range inner {
		changes[folder+"/"+file] = status
	}
}
