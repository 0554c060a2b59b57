package git

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestHead(t *testing.T) {
	forEachReader(t, func(t *testing.T, f fixture) {
		head, err := f.open().Head()
		check(t, "before the first commit", head, err, Head{Branch: "main"})

		first := f.commit()
		repo := f.open()
		head, err = repo.Head()
		check(t, "on a branch", head, err, Head{Branch: "main", Commit: first})

		second := f.commit()
		f.git("checkout", "--detach")
		head, err = repo.Head()
		check(t, "later in the same request", head, err, Head{Branch: "main", Commit: first})
		head, err = f.open().Head()
		check(t, "detached", head, err, Head{Commit: second})
	})
}

func TestTrunk(t *testing.T) {
	forEachReader(t, func(t *testing.T, f fixture) {
		older := f.commit()
		newer := f.commit()
		f.git("branch", "master")
		for _, ref := range []string{"origin/main", "origin/dev", "upstream/next"} {
			f.git("update-ref", "refs/remotes/"+ref, older)
		}
		tests := map[string]Trunk{
			"":              {Name: "main", Tips: []string{newer, older}, RemoteTips: []string{older}},
			"master":        {Name: "master", Tips: []string{newer}},
			"origin/main":   {Name: "main", Tips: []string{newer, older}, RemoteTips: []string{older}},
			"upstream/next": {Name: "upstream/next", Tips: []string{older}, RemoteTips: []string{older}},
			"missing":       {Name: "missing"},
		}
		for configured, want := range tests {
			trunk, err := f.open().Trunk(configured)
			check(t, "configured as "+configured, trunk, err, want)
		}
		f.git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/dev")
		trunk, err := f.open().Trunk("")
		check(t, "origin's HEAD", trunk, err, Trunk{Name: "dev", Tips: []string{older}, RemoteTips: []string{older}})
	})
}

func TestBranchIsReadFromItsReflog(t *testing.T) {
	forEachReader(t, func(t *testing.T, f fixture) {
		t.Setenv("GIT_COMMITTER_DATE", "1700000000 +0100")
		start := f.commit("a")
		f.git("branch", "idle", "main")
		f.git("checkout", "-b", "draft")
		original := f.commit("b")
		f.git("branch", "-m", "feature/work")
		f.git("checkout", "main")
		mainTip := f.commit("c")
		f.git("rebase", "main", "idle")
		f.git("rebase", "main", "feature/work")
		rebased := f.git("rev-parse", "HEAD")

		tests := map[string]Branch{
			"missing": {},
			"idle":    {Tip: mainTip, CreatedFrom: "main", StartCommit: start, CreatedAt: 1700000000},
			"feature/work": {
				Tip: rebased, CreatedFrom: "main", StartCommit: start, CreatedAt: 1700000000,
				FormerNames: []string{"draft"}, LastCommit: rebased, OwnCommits: []string{original, rebased},
			},
		}
		for name, want := range tests {
			branch, err := f.open().Branch(name)
			check(t, name, branch, err, want)
		}
		names, err := f.open().Branches()
		check(t, "all branches", names, err, strings.Fields(f.git("branch", "--format=%(refname:short)")))
	})
}

func TestResolveRefusesWhatIsNoCommit(t *testing.T) {
	forEachReader(t, func(t *testing.T, f fixture) {
		id := f.commit("a")
		tree := f.git("rev-parse", "HEAD^{tree}")
		for _, revision := range []string{"", "missing", "HEAD~1", "HEAD^2", "HEAD~x", "--all", id[:3], tree} {
			if got, err := f.open().Resolve(revision); err == nil {
				t.Errorf("%q names %q", revision, got)
			}
		}
	})
}

func TestLocateTellsWorktreesApart(t *testing.T) {
	f := newFixture(t)
	f.commit()
	f.git("worktree", "add", "linked")
	main := f.open().Worktree
	linked, _ := Locate(filepath.Join(f.dir, "linked", "not", "there", "yet"))
	if linked.Top != filepath.Join(f.dir, "linked") || !linked.Linked() || main.Linked() {
		t.Errorf("the main worktree is %+v, and the linked one %+v", main, linked)
	}
	if !linked.SameRepository(main) || linked.SameRepository(newFixture(t).open().Worktree) {
		t.Error("the linked worktree is not matched with its own repository alone")
	}
}

// A reftable repository has no files of logs.
func TestTheProgramGivesTheSameReflog(t *testing.T) {
	f := newFixture(t)
	f.commit("a")
	f.git("checkout", "-b", "other")
	f.git("commit", "--allow-empty", "-m", "mention @{u}")
	repo := f.open()
	check(t, "reflog", repo.reflogWithProgram("HEAD"), nil, repo.reflog(repo.gitDir, "HEAD"))
}
