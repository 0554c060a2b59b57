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
	isAdded := func(file string) bool { return r.Staging(r.absolute(file), false) }
	isTracked, err := r.repo.Unstaged(slices.DeleteFunc(changedIn(statuses), isAdded))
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
