package work

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/scratch"
)

var planned = []string{"a", "b", "c"}

func open(s scratch.Project) *project.Project {
	p := project.Open(s.Context(), s.Dir, "", project.ReadOnly)
	s.Cleanup(p.Close)
	return p
}

// startAt takes work up, as setting a plan does, or as approving one does if isExact.
func startAt(s scratch.Project, isExact bool) *Start {
	checkout, err := OpenCheckout(open(s))
	s.Must(err)
	start := &Start{Branch: checkout.Head.Branch, Commit: checkout.Head.Commit, Time: time.Now().Unix(), IsExact: isExact}
	start.Fork, err = checkout.ForkPoint()
	s.Must(err)
	start.OlderBranches, err = checkout.Repo.Branches()
	s.Must(err)
	if isExact {
		r, err := NewRange(open(s), start, Options{})
		s.Must(err)
		start.Baseline, err = r.Baseline(planned)
		s.Must(err)
	}
	return start
}

// changedAfter takes steps, among which "set" and "approve" start the work, "clone" makes the repository
// a clone, and "they" begins a step in its origin. It names the changed files, or the error.
func changedAfter(t *testing.T, steps string, options Options) string {
	s := scratch.New(t)
	origin := s
	s.Do("commit a b c")
	var start *Start
	for step := range strings.SplitSeq(steps, "; ") {
		switch verb, rest, _ := strings.Cut(step, " "); verb {
		case "set", "approve":
			start = startAt(s, verb == "approve")
		case "clone":
			s.Dir = t.TempDir()
			s.Git("clone", "--template=", origin.Dir, ".")
			origin.Do("git config receive.denyCurrentBranch updateInstead")
		case "they":
			origin.Do(rest)
		default:
			s.Do(step)
		}
	}
	r, err := NewRange(open(s), start, options)
	if err != nil {
		return err.Error()
	}
	statuses, err := r.Changes(planned)
	s.Must(err)
	return strings.Join(slices.Sorted(slices.Values(changedIn(statuses))), " ")
}

func TestWhatCountsAsThisWork(t *testing.T) {
	const branch = "git checkout -b work; "
	const stacked = "git checkout -b base; commit a; git checkout -b work base; commit b"
	const mainMoves = "git checkout main; commit a; git checkout work; "
	for _, c := range []struct {
		name, steps string
		options     Options
		want        string
	}{
		{"committed, staged and unstaged", branch + "commit a; edit b c; git add b", Options{}, "a b c"},
		{"only commits", branch + "commit a; edit b", Options{Committed: true}, "a"},
		{"undone", branch + "commit a; git checkout main -- a", Options{}, ""},
		{"a given base", "commit a; commit b", Options{Base: "HEAD~1"}, "b"},
		{"on a branch, before it was set", branch + "commit a; set; edit b", Options{}, "a b"},
		{"on the default branch, since it was set", "commit a; set; commit b", Options{}, "b"},
		{"set on the default branch, then branched", "set; commit a; " + branch + "commit b", Options{}, "a b"},
		{"its first commit is amended", "commit c; set; edit a; git commit -a --amend -m other", Options{}, "a c"},
		{"since approval", branch + "commit a; edit b c; approve; edit c", Options{}, "c"},
		{"committed as it was at approval", branch + "edit a b; approve; commit b", Options{Committed: true}, "b"},
		{"undone since approval", "edit a; approve; git checkout a", Options{}, "a"},

		{"merged in", branch + "set; commit b; " + mainMoves + "git merge --no-edit main", Options{}, "b"},
		{"merged in after approval", branch + "approve; commit b; " + mainMoves + "git merge --no-edit main", Options{}, "b"},
		{"rebased after approval", branch + "approve; commit b; " + mainMoves + "git rebase main", Options{}, "b"},
		{"merged in, then edited", branch + "approve; " + mainMoves + "git merge main; edit a", Options{}, "a"},
		{"a merge in progress", "git checkout -b side; commit a; git checkout -b work main; commit b; git merge --no-commit side", Options{}, "b"},
		{"a squash that is not committed", branch + mainMoves + "git merge --squash main", Options{}, ""},
		{"pulled", "clone; set; they commit a; git pull; edit b", Options{}, "b"},
		{"pushed", "clone; set; commit b; git push", Options{}, "b"},
		{"pushed, then pulled", "clone; set; commit b; git push; they commit a; git pull", Options{}, "b"},
		{"a merge that was committed by hand", "clone; set; commit b; they commit a; git pull --no-rebase --no-commit; commit c; git push",
			Options{}, "b c"},
		{"pushed, reverted, then pulled", "clone; set; commit b; git revert --no-edit HEAD; git push; they commit b; git pull", Options{}, ""},

		{"a parent", stacked, Options{}, "b"},
		{"one's own parent at a hand-over", stacked, Options{IsHandOver: true}, "a b"},
		{"that parent as the target", stacked, Options{IsHandOver: true, Target: "base"}, "b"},
		{"the default branch as the target", stacked, Options{Target: "main"}, "a b"},
		{"a shared parent at a hand-over", "git checkout -b base; commit a; git checkout main; clone; git checkout -b work origin/base; commit b",
			Options{IsHandOver: true}, "b"},
		{"the plan's branch is no parent", "git checkout -b base; set; commit a; git checkout -b work base; commit b", Options{}, "a b"},
		{"nor is a newer branch", "set; " + stacked, Options{}, "a b"},
		{"a parent that has the work", stacked + "; git branch -f base work; commit c", Options{}, "b c"},
		{"a parent since it has the plan", "git checkout -b base; commit a; commit plan b; git checkout -b work base", Options{Plan: "plan"}, "b"},
		{"a shared develop", "git checkout -b develop; commit a; git checkout main; clone; git checkout develop; set; commit b; git push",
			Options{}, "b"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := changedAfter(t, c.steps, c.options); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestWorkWithNoBaseSaysWhy(t *testing.T) {
	for steps, want := range map[string]string{
		"commit a":                            "on main itself",
		"git branch -m trunk":                 "no default branch was found",
		"git checkout --orphan new":           "no commit to compare with",
		"git checkout --orphan new; commit a": "no commit in common",
	} {
		if got := changedAfter(t, steps, Options{Committed: true}); !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", steps, got, want)
		}
	}
}

func TestDuringAMergeOfTheDefaultBranchItsTipIsTheBase(t *testing.T) {
	for merged, want := range map[string]string{"main": "main", "side": "main~1"} {
		s := scratch.New(t)
		s.Do("commit a b c; git branch work; git checkout -b side; commit c; git checkout main; commit a")
		s.Do("git checkout work; commit b; git merge --no-commit " + merged)
		r, err := NewRange(open(s), nil, Options{})
		if err != nil || r.BaseOfWorktree() != s.Git("rev-parse", want) {
			t.Errorf("merging %s: the base is not %s: %v", merged, want, err)
		}
	}
}
