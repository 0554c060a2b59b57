package work

import (
	"errors"
	"maps"
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/git"
	"github.com/gatehouse/gatehouse/checks/internal/project"
)

// Range is the stretch of work that a check looks at. Its methods' paths are relative to the repository.
type Range struct {
	// Base is empty only for a plan that was approved before the first commit.
	Base string
	// Head is empty for the working tree.
	Head string
	// Staging, if set, limits the working tree to what a commit is about to take.
	Staging Staging

	Project *project.Project
	Repo    *git.Repo

	Checkout Checkout
	// baseline takes the place of Base for files that were already changed when the plan was approved.
	baseline map[string]string
	// mergedIn is other people's work, which came from the default branch after approval.
	mergedIn commitRange
	// parent is the zero value for work that builds on the default branch.
	parent parentBranch
	// since is when the plan was set, in Unix seconds. It is 0 for a plan without a record.
	since int64
}

// DefaultBranch is the name of the branch that work is measured from.
func (r Range) DefaultBranch() string { return r.Checkout.Default.Name }

// IsCheckedOut is false while a pushed commit is judged, of which the working tree says nothing.
func (r Range) IsCheckedOut() bool { return r.Repo.AssumedCommit == "" }

// AllChanges lists every file that differs between the two ends. It walks the whole tree.
func (r Range) AllChanges() (map[string]git.Status, error) { return r.Repo.Changes(r.Base, r.Head) }

// Uncommitted compares files in the working tree with HEAD.
func (r Range) Uncommitted(files []string) (map[string]git.Status, error) {
	return r.Repo.Compare(r.Checkout.Head.Commit, "", files)
}

// Changes says what this work has done to each of the files.
func (r Range) Changes(files []string) (map[string]git.Status, error) {
	statuses, err := r.Repo.Compare(r.Base, r.Head, files)
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		if _, ok := r.baseline[file]; !ok {
			continue
		}
		statuses[file], err = r.sinceBaseline(file, statuses[file])
		if err != nil {
			return nil, err
		}
	}
	if err := r.leaveOutMergedIn(statuses, files); err != nil {
		return nil, err
	}
	if err := r.leaveOutPulled(statuses); err != nil {
		return nil, err
	}
	if err := r.leaveOutMerging(statuses); err != nil {
		return nil, err
	}
	if err := r.leaveOutCopied(statuses); err != nil {
		return nil, err
	}
	return statuses, r.leaveOutUnstaged(statuses)
}

// sinceBaseline corrects the status of a file that was already changed at approval.
func (r Range) sinceBaseline(file string, status git.Status) (git.Status, error) {
	atApproval := r.baseline[file]
	status.Existed = atApproval != ""
	if r.Head == "" {
		digest, err := r.Repo.Digest(file)
		status.Changed = digest != atApproval
		return status, err
	}
	committed, err := r.Repo.Entries(r.Head, []string{file})
	status.Changed = status.Changed && committed[file].ID != atApproval
	return status, err
}

// Baseline returns the digests of those of the files that are changed already.
func (r Range) Baseline(files []string) (map[string]string, error) {
	statuses, err := r.Changes(files)
	if err != nil {
		return nil, err
	}
	digests := map[string]string{}
	for file, status := range statuses {
		if !status.Changed {
			continue
		}
		digests[file], err = r.Repo.Digest(file)
		if err != nil {
			return nil, err
		}
	}
	return digests, nil
}

// allFiles lists the files of the base and of the working tree.
func (r Range) allFiles() ([]string, error) {
	files, err := r.Repo.FilesNowOrAt(r.Base)
	slices.Sort(files)
	return slices.Compact(files), err
}

// PossiblyChangedFiles lists the files that may have changed, in no order. Without the git program, that is all of them.
func (r Range) PossiblyChangedFiles() ([]string, error) {
	if r.Base == "" {
		return r.allFiles()
	}
	changes, err := r.AllChanges()
	if errors.Is(err, git.ErrNoProgram) {
		return r.allFiles()
	}
	return slices.AppendSeq(slices.Collect(maps.Keys(changes)), maps.Keys(r.baseline)), err
}

// Absolute returns the full path of a file of the repository.
func (r Range) Absolute(file string) string { return project.Join(r.Repo.Top, file) }
