package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

func TestGitRevisionsNeedNoGitProgram(t *testing.T) {
	t.Parallel()
	p, first := repoOnBranch(t, nil)
	p.Git("tag", "-a", "-m", "release", "v1")
	p.Git("tag", "-a", "-m", "a tag of a tag", "v1-signed", "v1")
	planned := []string{"src/side.go", "src/a.go", "src/b.go"}
	p.Git("branch", "side")
	repoCommitOn(p, "side", planned[0])
	repoCommitOn(p, "work", planned[1])
	p.Git("switch", "-q", "work")
	p.Git("merge", "-q", "--no-edit", "side")
	p.Git("gc", "-q")
	p.Write(planned[2], "new")
	p.Commit()
	repoPlan(p, planned...)
	last := p.Git("rev-parse", "HEAD")
	for _, revision := range []string{
		"main", "v1", "v1-signed", "HEAD~1", "HEAD^", "@~2", "work^^2", "HEAD~1^2~", "v1^0", first, first[:7], last[:8], last[:7] + "~1",
	} {
		gitAgreesUnaided(p, planned, p.Git("merge-base", "HEAD", revision), "--committed", "--base", revision)
	}
	gitAgrees(p, planned, p.Git("rev-parse", "work@{1}"), "--base", "work@{1}")
	for _, revision := range []string{"nothing", "HEAD~9", "HEAD^3", "HEAD~-1", "0000000", "--all"} {
		repoExpectUnknown(p, "names no commit", "--base="+revision)
		repoExpectUnknown(repoWith(p, "PATH="+testbed.Bin), revision, "--base="+revision)
	}
}

func TestGitWithNoBaseIsUnknown(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		build func(*testing.T) *testbed.Project
		why   string
	}{
		"no repository": {func(t *testing.T) *testbed.Project { return testbed.NewFolder(t) }, "not in a git repository"},
		"unborn branch": {func(t *testing.T) *testbed.Project { return repoGit("init", "-q", "-b", "main")(testbed.NewFolder(t)) }, "no commit"},
		"no default branch": {func(t *testing.T) *testbed.Project {
			return repoGit("branch", "-m", "work")(testbed.NewRepository(t, nil))
		}, "no default branch"},
		"shallow clone without the base": {func(t *testing.T) *testbed.Project {
			p, _ := repoOnBranch(t, nil)
			p.Commit()
			return repoClone(p, "main", "--no-local", "--depth=1", "--no-single-branch")
		}, "git fetch --unshallow"},
		"amended first commit": {func(t *testing.T) *testbed.Project {
			p := repoGit("switch", "-q", "-c", "work")(testbed.NewRepository(t, nil))
			return repoGit("commit", "-q", "--amend", "--allow-empty", "-m", "Amended")(p)
		}, "amending the first commit"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := test.build(t)
			p.Write("src/a.go", "new")
			repoPlan(p, "src/a.go")
			repoExpectUnknown(p, test.why)
			repoExpectUnknown(repoWith(p, "PATH="+testbed.Bin), test.why, "--committed")
		})
	}
}

func TestGitThatHangsIsGivenUpOn(t *testing.T) {
	t.Parallel()
	p, _ := repoOnBranch(t, nil)
	p.Write("src/a.go", "new")
	repoPlan(p, "src/a.go")
	sleep, err := exec.LookPath("sleep")
	repoMust(p, err)
	standIn := filepath.Join(p.Home, "git")
	p.Write(standIn, fmt.Sprintf("#!/bin/sh\nexec %q 600\n", sleep))
	repoMust(p, os.Chmod(standIn, 0o755))

	result := repoCheck(repoWith(p, "PATH="+p.Home))
	repoExpect(p, result, "covered", "src/a.go")
	if !strings.Contains(result.Get("warnings").String(), "git did not answer") {
		t.Errorf("no warning that git hung: %s", result.Stdout)
	}
}

func repoExpectUnknown(p *testbed.Project, why string, flags ...string) {
	p.Helper()
	result := repoCheck(p, flags...)
	if result.Get("verdict").String() != "unknown" || !strings.Contains(result.Get("message").String(), why) {
		p.Errorf("check %v: want unknown because of %q, got %s: %s%s", flags, why, result.Get("verdict"), result.Get("message"), result.Stderr)
	}
}
