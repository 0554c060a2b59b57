package compare

import (
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/git"
)

// Staging reports whether a command line adds a file to the commit that it makes. path is absolute.
type Staging func(path string, isTracked bool) bool

// leaveOutUnstaged keeps a change that the commit will leave behind from covering its file.
func (r Range) leaveOutUnstaged(statuses map[string]git.Status) error {
	if r.Staging == nil || r.Head != "" {
		return nil
	}
	changed := changedIn(statuses)
	committed, err := r.repo.Entries(r.checkout.Head.Commit, changed)
	if err != nil {
		return err
	}
	// The git program is asked only about files that the command line may leave out.
	isAdded := func(file string) bool { return r.Staging(r.absolute(file), committed[file].Exists()) }
	isTracked, err := r.repo.Unstaged(slices.DeleteFunc(changed, isAdded))
	if err != nil {
		return err
	}
	var leftBehind []string
	for file, tracked := range isTracked {
		if !r.Staging(r.absolute(file), tracked) {
			leftBehind = append(leftBehind, file)
		}
	}
	return r.countOnlyCommits(statuses, leftBehind)
}
