package work

import (
	"maps"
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
	committed, err := r.Repo.Entries(r.Checkout.Head.Commit, changed)
	if err != nil {
		return err
	}
	leftBehind, err := r.Overlooked(changed)
	if err != nil {
		return err
	}
	// git status is slow, so it is asked only about files that the command line may leave out.
	isAdded := func(file string) bool { return r.Staging(r.Absolute(file), committed[file].Exists()) }
	isTracked, err := r.Repo.Unstaged(slices.DeleteFunc(changed, isAdded))
	if err != nil {
		return err
	}
	for file, tracked := range isTracked {
		if !r.Staging(r.Absolute(file), tracked) {
			leftBehind = append(leftBehind, file)
		}
	}
	return r.countOnlyCommits(statuses, leftBehind)
}

// Overlooked returns those of the files that git has been told not to look at, unless a change was staged before that.
func (r Range) Overlooked(files []string) ([]string, error) {
	stagedID, err := r.Repo.Overlooked(files)
	if err != nil {
		return nil, err
	}
	marked := slices.Sorted(maps.Keys(stagedID))
	committed, err := r.Repo.Entries(r.Checkout.Head.Commit, marked)
	isStaged := func(file string) bool { return stagedID[file] != committed[file].ID }
	return slices.DeleteFunc(marked, isStaged), err
}
