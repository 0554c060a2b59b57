package e2e

import (
	"cmp"
	"os"
	"testing"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

// repoKind is one way for a repository to be. The work is done on the branch "work".
type repoKind struct {
	name string
	// trunk is the first branch, and base the revision that work is measured from.
	trunk, base string
	files       repoFiles
	lineEnd     string
	// config is added to .git/config before the first commit.
	config, attributes, objectFormat string
	// reshape runs once work has its commit, and returns where the work goes on.
	reshape  func(p *testbed.Project) *testbed.Project
	needsGit bool
	// keepIndexed is for where the oracle, adding a file afresh, would convert it and so make a change of its own.
	keepIndexed bool
}

const repoFilter = "[filter \"shout\"]\nclean = tr a-z A-Z\nsmudge = tr A-Z a-z\n"

var repoKinds = []repoKind{
	{name: "ordinary"},
	{name: "master", trunk: "master"},
	{name: "origin HEAD names another branch", trunk: "develop", base: "origin/develop", reshape: func(p *testbed.Project) *testbed.Project {
		clone := repoClone(p, "develop")
		clone.Git("branch", "main")
		return clone
	}},
	{name: "base has moved on", reshape: func(p *testbed.Project) *testbed.Project {
		repoCommitOn(p, "main", "src/untouched.go")
		return p
	}},
	{name: "merges from the base", reshape: func(p *testbed.Project) *testbed.Project {
		repoCommitOn(p, "main", "src/untouched.go")
		p.Git("merge", "-q", "--no-edit", "main")
		repoCommitOn(p, "main", "later.go")
		return p
	}},
	{name: "criss-cross", reshape: func(p *testbed.Project) *testbed.Project {
		repoCommitOn(p, "main", "src/untouched.go")
		p.Git("merge", "-q", "--no-edit", "main")
		p.Git("switch", "-q", "main")
		p.Git("merge", "-q", "--no-edit", "work^")
		p.Git("switch", "-q", "work")
		return p
	}},
	{name: "linked worktree", reshape: func(p *testbed.Project) *testbed.Project {
		p.Git("switch", "-q", "main")
		p.Git("worktree", "add", "-q", "../linked", "work")
		return p.In("../linked")
	}},
	{name: "shallow clone", base: "origin/main", reshape: func(p *testbed.Project) *testbed.Project {
		return repoClone(p, "main", "--no-local", "--depth=2", "--no-single-branch")
	}},
	{name: "sparse checkout", needsGit: true, reshape: repoGit("sparse-checkout", "set", "src")},
	{name: "sparse index", needsGit: true, reshape: repoGit("sparse-checkout", "set", "--sparse-index", "src")},
	{name: "autocrlf", lineEnd: "\r\n", config: "[core]\nautocrlf = true\n"},
	{name: "eol attribute", lineEnd: "\r\n", attributes: "*.go text eol=crlf\n"},
	{name: "committed with CRLF", lineEnd: "\r\n", reshape: repoGit("config", "core.autocrlf", "input"), keepIndexed: true},
	{name: "clean filter", needsGit: true, config: repoFilter, attributes: "*touched*.go filter=shout\nunstaged*.go filter=shout\n"},
	{name: "split index", config: "[core]\nsplitIndex = true\n"},
	{name: "index without a checksum", config: "[index]\nskipHash = true\nversion = 4\n"},
	{name: "diff settings", config: "[diff]\nautoRefreshIndex = false\nrenames = copies\nrelative = true\n[color]\nui = always\n"},
	{name: "SHA-256", needsGit: true, objectFormat: "sha256"},
	{name: "detached HEAD", reshape: repoGit("switch", "-q", "--detach")},
	{name: "packed refs", reshape: repoGit("pack-refs", "--all")},
	{name: "after gc", reshape: repoGit("gc", "-q")},
	{name: "alternates", reshape: func(p *testbed.Project) *testbed.Project { return repoClone(p, "main", "--shared") }},
	{name: "non-ASCII names", files: "größe/日本-"},
	// With SHA-256 and CRLF, names reach git's command line.
	{name: "spaces in names", files: "src/my docs/a ", needsGit: true, objectFormat: "sha256", lineEnd: "\r\n", config: "[core]\nautocrlf = true\n"},
	{name: "leading dash", files: "-", needsGit: true, objectFormat: "sha256", lineEnd: "\r\n", config: "[core]\nautocrlf = true\n"},
	{name: "leading colon", files: ":", needsGit: true, objectFormat: "sha256", lineEnd: "\r\n", config: "[core]\nautocrlf = true\n"},
}

func TestChangedFilesAgreeWithGitInEveryKindOfRepository(t *testing.T) {
	t.Parallel()
	for _, kind := range repoKinds {
		t.Run(kind.name, func(t *testing.T) {
			t.Parallel()
			p, planned, base := kind.build(t, ".")
			gitAgrees(p, planned, base)
			gitAgrees(p, planned, base, "--committed")
			gitAgrees(p, planned, p.Git("rev-parse", "HEAD"), "--base", "HEAD")
			if !kind.needsGit {
				gitAgreesUnaided(p, planned, base)
			}
		})
	}
}

func TestChangedFilesOfAProjectInASubfolder(t *testing.T) {
	t.Parallel()
	p, planned, base := repoKind{}.build(t, "services/api")
	p.Write("../../src/untouched.go", "a namesake outside the project\n")
	gitAgrees(p, planned, base)
	gitAgrees(p, planned, base, "--committed", "--base", "main")
	gitAgreesUnaided(p, planned, base)
}

func TestChangedFilesAreTheNetChange(t *testing.T) {
	t.Parallel()
	p, _, _ := repoKind{files: "a/"}.build(t, ".")
	repoExpect(p, repoCheck(p), "unaddressed", "a/untouched.go", "a/touched.go", "a/unindexed.go", "a/never-made.go",
		"a/committed-undone.go", "a/committed-new-undone.go", "a/staged-undone.go")
	repoExpect(p, repoCheck(p, "--committed"), "covered", "a/committed.go", "a/committed-new.go", "a/committed-deleted.go",
		"a/committed-from.go", "a/committed-to.go", "a/committed-mode.go", "a/committed-undone.go", "a/committed-new-undone.go")
}

// build takes a repository of this kind, with its project in folder, through every operation.
func (kind repoKind) build(t *testing.T, folder string) (p *testbed.Project, planned []string, base string) {
	trunk, files := cmp.Or(kind.trunk, "main"), cmp.Or(kind.files, "src/")
	p = testbed.NewFolder(t)
	p.Git("init", "-q", "--template=", "-b", trunk, "--object-format="+cmp.Or(kind.objectFormat, "sha1"))
	p.Write(".git/config", p.Read(".git/config")+kind.config)
	p.Write(".gitattributes", kind.attributes)
	p.Write("elsewhere/other.go", "package other\n")
	p.Commit()
	p = p.In(folder)
	if folder != "." {
		repoMust(p, os.MkdirAll(p.Path(".gatehouse"), 0o755))
	}
	files.create(p, cmp.Or(kind.lineEnd, "\n"))
	p.Commit()
	start := p.Git("rev-parse", "HEAD")
	p.Git("switch", "-q", "-c", "work")
	files.commitWork(p)
	if kind.reshape != nil {
		p = kind.reshape(p)
	}
	files.leaveWork(p, start)
	if kind.keepIndexed {
		p.Git(append([]string{"restore", "--staged", "--"}, files.named("unindexed")...)...)
	}
	repoPlan(p, files.planned()...)
	return p, files.planned(), p.Git("merge-base", "HEAD", cmp.Or(kind.base, trunk))
}

func repoGit(args ...string) func(*testbed.Project) *testbed.Project {
	return func(p *testbed.Project) *testbed.Project {
		p.Git(args...)
		return p
	}
}

// repoClone returns a clone that is on work, and whose origin/HEAD is trunk.
func repoClone(p *testbed.Project, trunk string, flags ...string) *testbed.Project {
	p.Git("switch", "-q", trunk)
	p.Git(append([]string{"clone", "-q", "--template=", ".", "../clone"}, flags...)...)
	clone := p.In("../clone")
	clone.Git("switch", "-q", "work")
	return clone
}

func repoCommitOn(p *testbed.Project, branch, file string) {
	p.Git("switch", "-q", branch)
	p.Write(file, "changed on "+branch+"\n")
	p.Commit()
	p.Git("switch", "-q", "-")
}

// repoOnBranch returns a repository with these files on main, and work checked out.
func repoOnBranch(t *testing.T, files map[string]string) (p *testbed.Project, base string) {
	p = testbed.NewRepository(t, files)
	p.Git("switch", "-q", "-c", "work")
	return p, p.Git("rev-parse", "HEAD")
}
