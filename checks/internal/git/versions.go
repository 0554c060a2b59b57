package git

import (
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
)

// CommitsChanging lists the commits up to tip that changed a file, newest first.
// If after is not empty, that commit and its ancestors are left out.
func (r *Repo) CommitsChanging(file, after, tip string) ([]string, error) {
	commits := tip
	if after != "" {
		commits = after + ".." + tip
	}
	out, err := r.run("--literal-pathspecs", "rev-list", "--end-of-options", commits, "--", file)
	return strings.Fields(out), err
}

// IsCommittedInWorktree reports whether the commit that is really checked out has a file.
func (r *Repo) IsCommittedInWorktree(file string) bool {
	// Without a commit there is no file.
	commit, _ := r.Resolve("HEAD")
	entry, _ := r.entryAt(commit, file)
	return entry.Exists()
}

// ContentAt returns a file as a commit has it. A file that is not in the commit is empty.
func (r *Repo) ContentAt(commit, file string) (string, error) {
	entry, err := r.entryAt(commit, file)
	if err != nil || !entry.Mode.IsFile() {
		return "", err
	}
	return r.Blob(entry.ID)
}

// Blob returns the content that has an id.
func (r *Repo) Blob(id string) (string, error) {
	direct := func() (string, error) {
		blob, err := r.readObject(plumbing.NewHash(id))
		return string(blob.content), err
	}
	withProgram := func() (string, error) { return r.run("cat-file", "blob", id) }
	return directOrProgram(r, direct, withProgram)
}
