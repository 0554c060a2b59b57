package blastradius

import (
	"errors"
	"fmt"

	"github.com/gatehouse/gatehouse/checks/internal/git"
	"github.com/gatehouse/gatehouse/checks/internal/project"
)

// ErrNoCommit means that the repository is too young to check.
var ErrNoCommit = errors.New("the repository has no commit to compare with yet; make the first one")

// span is the stretch of work that a check looks at.
type span struct {
	*git.Repo
	// base is empty only for a plan approved before the first commit.
	base string
	// head is empty for the working tree.
	head string
	// baseline overrides base for files that were already changed when the plan was approved.
	baseline map[string]string
	// forkThen and forkNow differ if the branch has taken in the default branch since approval.
	forkThen, forkNow string
}

func (a *active) span(q Query) (span, error) {
	at, err := locate(a.project)
	if err != nil {
		return span{}, err
	}
	s := span{Repo: at.Repo}
	approved := q.Base == "" && a.record != nil && a.record.Origin == wasApproved
	if at.head.Commit == "" && (q.Committed || !approved) {
		return s, ErrNoCommit
	}
	if q.Committed {
		s.head = at.head.Commit
	}
	switch {
	case q.Base != "":
		s.base, err = at.mergeBaseWith(q.Base)
	case approved:
		s.base, s.baseline = a.record.Commit, a.record.Baseline
		s.forkThen, s.forkNow, err = at.takenIn(a.record)
	default:
		s.base, err = a.defaultBase(at, q)
	}
	return s, err
}

// takenIn returns the stretch of the default branch that was merged or rebased into this branch since r was set.
func (at position) takenIn(r *record) (from, to string, err error) {
	if at.onTrunk() || at.head.Branch == "" || r.Fork == "" {
		return "", "", nil
	}
	fork, err := at.fork()
	if err != nil || fork == "" || fork == r.Fork {
		return "", "", err
	}
	branch, err := at.Branch(at.head.Branch)
	if err != nil || branch.StartCommit == "" {
		return "", "", err
	}
	// Commits from before the branch was cut may be the plan's own work.
	if from, err = at.MergeBase(branch.StartCommit, fork); err != nil || from == "" || from == fork {
		return "", "", err
	}
	if older, err := at.contains(from, r.Fork); older || err != nil {
		return r.Fork, fork, err
	}
	return from, fork, nil
}

func (at position) mergeBaseWith(revision string) (string, error) {
	commit, err := at.Resolve(revision)
	if err != nil {
		return "", fmt.Errorf("base: %w", err)
	}
	base, err := at.MergeBase(at.head.Commit, commit)
	if err == nil && base == "" {
		err = noCommonHistory(revision)
	}
	return base, err
}

func noCommonHistory(branch string) error {
	return fmt.Errorf("HEAD and %s have no commit in common here; in a shallow clone, run: git fetch --unshallow", branch)
}

func (a *active) defaultBase(at position, q Query) (string, error) {
	if len(at.trunk.Tips) == 0 {
		if config, _ := a.project.Config(); config.DefaultBranch != "" {
			return "", fmt.Errorf("default_branch in %s is %q, but there is no such branch; correct it or fetch the branch", project.ConfigFile, config.DefaultBranch)
		}
		return "", fmt.Errorf("no default branch was found (origin/HEAD, main, master); fetch it, set default_branch in %s, or give a base", project.ConfigFile)
	}
	fork, err := at.fork()
	if err != nil {
		return "", err
	}
	if start, err := a.startOnTrunk(at, fork); start != "" || err != nil {
		return start, err
	}
	switch {
	case fork == "":
		return "", noCommonHistory(at.trunk.Name)
	case at.onTrunk() && fork == at.head.Commit && q.Committed:
		return "", fmt.Errorf("on %s itself nothing says where the work began; give a base, as in: --base HEAD~1", at.trunk.Name)
	}
	return fork, nil
}

// startOnTrunk returns the commit at which the plan was set, if the work began on
// the default branch and has taken nothing newer from it since.
func (a *active) startOnTrunk(at position, fork string) (string, error) {
	if a.record == nil || a.record.Branch != at.trunk.Name || a.record.Commit == "" {
		return "", nil
	}
	if !at.onTrunk() {
		if branch, err := at.Branch(at.head.Branch); branch.StartCommit != fork || err != nil {
			return "", err
		}
	}
	// If that commit has been amended or rebased, what it grew from is the next best.
	return at.MergeBase(at.head.Commit, a.record.Commit)
}

// compare is git's comparison, corrected for the baseline.
func (s span) compare(files []string) (map[string]git.Status, error) {
	statuses, err := s.Compare(s.base, s.head, files)
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		approved, ok := s.baseline[file]
		if !ok {
			continue
		}
		status := statuses[file]
		status.Existed = approved != ""
		if s.head == "" {
			var now string
			now, err = s.Digest(file)
			status.Changed = now != approved
		} else {
			var now map[string]git.Entry
			now, err = s.Entries(s.head, []string{file})
			status.Changed = status.Changed && now[file].ID != approved
		}
		if statuses[file] = status; err != nil {
			return nil, err
		}
	}
	return statuses, s.discountTakenIn(statuses, files)
}

// discountTakenIn keeps other people's changes to a planned file from covering it.
func (s span) discountTakenIn(statuses map[string]git.Status, files []string) error {
	if s.forkThen == s.forkNow {
		return nil
	}
	theirs, err := position{Repo: s.Repo}.differing(s.forkThen, s.forkNow, files)
	if err != nil {
		return err
	}
	since, err := s.Compare(s.forkNow, s.head, theirs)
	for file, status := range since {
		if !status.Changed {
			statuses[file] = status
		}
	}
	return err
}
