package e2e

import (
	"os"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

func TestChangedFilesOutsideASparseCheckout(t *testing.T) {
	t.Parallel()
	p, base := repoOnBranch(t, map[string]string{"in/a.go": "a", "out/same.go": "b", "out/edited.go": "c", "out/deleted.go": "d"})
	p.Write("out/edited.go", "edited")
	p.Write("out/new.go", "new")
	p.Git("rm", "-q", "out/deleted.go")
	p.Commit()
	p.Git("sparse-checkout", "set", "in")
	planned := []string{"out/same.go", "out/edited.go", "out/new.go", "out/deleted.go", "out/never-made.go"}
	repoPlan(p, planned...)
	gitAgrees(p, planned, base)
	if warnings := repoCheck(p).Get("warnings").String(); strings.Count(warnings, "was deleted") != 1 {
		t.Errorf("only out/deleted.go was deleted, but the warnings are %s", warnings)
	}
}

func TestChangedFilesIncludeSymbolicLinks(t *testing.T) {
	t.Parallel()
	p := testbed.NewRepository(t, map[string]string{"target.go": "package a\n", "l/becomes-link.go": "../target.go"})
	link := func(name, target string) {
		repoMust(p, os.RemoveAll(p.Path(name)))
		repoMust(p, os.Symlink(target, p.Path(name)))
	}
	for _, name := range []string{"l/same.go", "l/repointed.go", "l/becomes-file.go", "l/deleted.go"} {
		link(name, "../target.go")
	}
	p.Commit()
	p.Git("switch", "-q", "-c", "work")
	link("l/repointed.go", "nowhere.go")
	link("l/new.go", "nowhere.go")
	link("l/becomes-link.go", "../target.go")
	repoMust(p, os.Remove(p.Path("l/deleted.go")))
	repoMust(p, os.Remove(p.Path("l/becomes-file.go")))
	p.Write("l/becomes-file.go", "../target.go")
	planned := []string{"l/same.go", "l/repointed.go", "l/becomes-file.go", "l/becomes-link.go", "l/deleted.go", "l/new.go"}
	repoPlan(p, planned...)
	gitAgrees(p, planned, p.Git("rev-parse", "main"))
	gitAgreesUnaided(p, planned, p.Git("rev-parse", "main"))
}

func TestChangedModesComeFromCommitsWhenFileModeIsOff(t *testing.T) {
	t.Parallel()
	p, base := repoOnBranch(t, map[string]string{"bin/on-disk.sh": "a", "bin/committed.sh": "b"})
	p.Git("config", "core.fileMode", "false")
	repoMust(p, os.Chmod(p.Path("bin/on-disk.sh"), 0o755))
	p.Git("update-index", "--chmod=+x", "bin/committed.sh")
	p.Git("commit", "-q", "-m", "make executable")
	planned := []string{"bin/on-disk.sh", "bin/committed.sh"}
	repoPlan(p, planned...)
	gitAgrees(p, planned, base)
}

func TestChangedLineEndingsCountWhereGitConvertsNone(t *testing.T) {
	t.Parallel()
	p, base := repoOnBranch(t, map[string]string{"src/to-crlf.go": "a\n", "src/to-lf.go": "b\r\n"})
	p.Write("src/to-crlf.go", "a\r\n")
	p.Write("src/to-lf.go", "b\n")
	planned := []string{"src/to-crlf.go", "src/to-lf.go"}
	repoPlan(p, planned...)
	gitAgrees(p, planned, base)
	gitAgreesUnaided(p, planned, base)
}

func TestChangedFilesLeaveOutALargeFileThatGitConverts(t *testing.T) {
	t.Parallel()
	large := strings.Repeat(strings.Repeat("x", 1022)+"\r\n", 8<<10+1)
	p, _ := repoOnBranch(t, map[string]string{".gitattributes": "*.sql text eol=crlf\n", "db/seed.sql": large})
	repoPlan(p, "db/seed.sql")
	repoExpect(p, repoCheck(p), "unaddressed", "db/seed.sql")
}

func TestChangedFilesLeaveOutATouchedBinaryFileThatGitFilters(t *testing.T) {
	t.Parallel()
	p := testbed.NewRepository(t, nil)
	p.Write(".git/config", p.Read(".git/config")+repoFilter+"[diff]\nautoRefreshIndex = false\n")
	p.Write(".gitattributes", "[attr]big filter=shout -diff\n*.png big\n")
	p.Write("img/logo.png", "pixels")
	p.Commit()
	repoTouch(p, "img/logo.png")
	repoPlan(p, "img/logo.png")
	repoExpect(p, repoCheck(p), "unaddressed", "img/logo.png")
}
