package git

import (
	"os"
	"path"
	"slices"
	"strings"
)

func (r *Repo) readSubmodules() []string {
	var folders []string
	for _, submodule := range readSettings(r.abs(".gitmodules")).Section("submodule").Subsections {
		folders = append(folders, submodule.Option("path"))
	}
	return folders
}

// enclosingSubmodule returns the folder of the submodule or nested repository that holds a file, or "" if none does.
func (r *Repo) enclosingSubmodule(file string) string {
	folder, _ := path.Split(file)
	submodule, isKnown := r.submoduleByFolder[folder]
	if !isKnown {
		submodule = r.findEnclosingSubmodule(file)
		r.submoduleByFolder[folder] = submodule
	}
	return submodule
}

func (r *Repo) findEnclosingSubmodule(file string) string {
	for _, folder := range r.submodules() {
		if strings.HasPrefix(file, folder+"/") {
			return folder
		}
	}
	folders := parentFolders(file)
	// A commit that cannot be read is reported by the comparison itself.
	committed, _ := r.entriesAtHead(folders)
	for _, folder := range folders {
		entry := committed[folder]
		if entry.isSubmodule() {
			return folder
		}
		if entry.IsDir() {
			continue
		}
		if _, isRepository := worktreeAt(r.abs(folder)); isRepository {
			return folder
		}
	}
	return ""
}

// compareInSubmodule compares a file in the repository of the submodule that holds it, if one does.
func (r *Repo) compareInSubmodule(base, head, file string) (status Status, inSubmodule bool, err error) {
	folder := r.enclosingSubmodule(file)
	if folder == "" {
		return Status{}, false, nil
	}
	before, err := r.entryAt(base, folder)
	if err != nil {
		return Status{}, false, err
	}
	after, err := r.entryAt(head, folder)
	if err != nil {
		return Status{}, false, err
	}
	worktree, isCheckedOut := worktreeAt(r.abs(folder))
	isUnregistered := !before.Exists() && !slices.Contains(r.submodules(), folder)
	if isUnregistered {
		// Nothing says where that repository stood when the work began.
		_, err := os.Lstat(r.abs(file))
		return Status{Exists: err == nil, HiddenReason: "it is in another repository, " + folder}, true, nil
	}
	if head != "" && !after.isSubmodule() {
		return Status{}, false, nil
	}
	if !isCheckedOut && before.IsDir() {
		// .gitmodules still names what is now a plain folder.
		return Status{}, false, nil
	}
	if !isCheckedOut {
		return Status{HiddenReason: "it is in a submodule that is not checked out"}, true, nil
	}
	submodule := Open(r.ctx, worktree)
	defer submodule.Close()
	innerPath := strings.TrimPrefix(file, folder+"/")
	statuses, err := submodule.Compare(before.submoduleCommit(), after.submoduleCommit(), []string{innerPath})
	return statuses[innerPath], true, err
}

// addSubmoduleChanges adds the files that differ between two commits of a submodule. It reports
// no errors, because a submodule may well be absent, or too shallow to hold the base.
func (r *Repo) addSubmoduleChanges(changes map[string]Status, folder, base, head string) {
	worktree, ok := worktreeAt(r.abs(folder))
	if !ok {
		return
	}
	submodule := Open(r.ctx, worktree)
	defer submodule.Close()
	if base == "" {
		// A new submodule is compared with the empty tree.
		base, _ = submodule.run("hash-object", "-t", "tree", "--stdin")
	}
	innerChanges, _ := submodule.Changes(base, head)
	for file, status := range innerChanges {
		changes[folder+"/"+file] = status
	}
}
