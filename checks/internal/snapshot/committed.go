package snapshot

import (
	"encoding/hex"
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/git"
)

// AsCommitted returns the source with some files as a commit has them.
func (s Snapshot) AsCommitted(commit string, files []string) (Snapshot, error) {
	entries, err := s.tree.repo.Entries(commit, s.tree.project.ToTop(files...))
	committed := *s.tree
	committed.isLayout = map[git.ScannedFile]bool{}
	committed.blobs = map[string]string{}
	s = s.Forgetting(files)
	s.tree = &committed
	for fromTop, entry := range entries {
		file := committed.fromRoot(fromTop)
		id, _ := hex.DecodeString(entry.ID) // git has given it
		committed.blobs[file] = string(id)
		if at, found := s.find(file); found && entry.Exists() {
			s.files[at].ID = string(id)
		} else if found {
			s.files = slices.Delete(s.files, at, at+1)
		}
	}
	return s, err
}
