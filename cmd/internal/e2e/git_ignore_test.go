package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

func TestGitIgnoredFilesAreUnverifiableUnlessTracked(t *testing.T) {
	t.Parallel()
	p, base := repoOnBranch(t, map[string]string{"gen/edited.go": "a", "gen/same.go": "b", "gen/no-longer-tracked.go": "c"})
	p.Write(".gitignore", "gen/\n")
	p.Write(".git/info/exclude", "excluded.go\n")
	p.Write(filepath.Join(p.Home, ".config/git/ignore"), "global.go\n")
	ignored := []string{"gen/new.go", "src/excluded.go", "src/global.go"}
	forced := []string{"gen/edited.go", "gen/committed.go", "gen/staged.go"}
	for _, file := range append(forced, ignored...) {
		p.Write(file, "new")
	}
	p.Write("gen/unplanned.go", "new")
	p.Git("add", "-f", "gen/committed.go")
	p.Git("rm", "-q", "--cached", "gen/no-longer-tracked.go")
	p.Commit()
	p.Git("add", "-f", "gen/staged.go")
	ignored = append(ignored, "gen/never-made.go")
	planned := append(append(forced, ignored...), "gen/same.go", "gen/no-longer-tracked.go")
	repoPlan(p, planned...)

	gitAgrees(p, planned, base)
	gitAgrees(p, planned, base, "--committed")
	gitAgreesUnaided(p, planned, base)
	repoExpect(p, repoCheck(p), "unverifiable", ignored...)
	repoExpect(p, repoCheck(repoWith(p, "PATH="+testbed.Bin)), "unverifiable", ignored...)
}

func TestGitIgnorePatternsMeanWhatTheyMeanToGit(t *testing.T) {
	t.Parallel()
	planned := []string{"a.go", "a.md", "src/a.go", "src/b.go", "src/a.md", "src/gen/a.go", "src/gen/deep/b.md", "lib/src/a.go", "lib/gen/a1.go"}
	p, base := repoOnBranch(t, nil)
	for _, file := range planned {
		p.Write(file, "new")
	}
	repoPlan(p, planned...)
	for _, patterns := range []string{
		"*\n!*/\n!*.go", "*.md\n!src", "/*\n!/src", "src/**\n!src/b.go", "src/*\n!src/gen", "gen/\n!src/gen/a.go",
		"**/gen/*.go", "src/**/b.*", "/a.go\nsrc/a.go", "[!a].go\n*[0-9].go", "*[[:digit:]].go", "a.go/\n*.{go,md}", "b.go  \r\n# a.go\n\\a.md",
	} {
		t.Run(strings.ReplaceAll(patterns, "\n", " "), func(t *testing.T) {
			p := p.In(".")
			p.TB = t
			p.Write(".gitignore", patterns+"\n")
			gitAgrees(p, planned, base)
			gitAgreesUnaided(p, planned, base)
		})
	}
}

func TestGitIgnoreSettingsAreReadWhereverGitReadsThem(t *testing.T) {
	t.Parallel()
	for name, setting := range map[string]struct {
		config string
		env    []string
	}{
		"in the home folder": {config: "[core]\nexcludesFile = ~/patterns\n"},
		"relative":           {config: "[core]\nexcludesFile = ../home/patterns\n"},
		"included":           {config: "[include]\npath = included\n"},
		"in another case":    {config: "[core]\nexcludesFile = ~/upper\nignoreCase = true\n"},
		"in the environment": {env: []string{"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=core.excludesFile", "GIT_CONFIG_VALUE_0=~/patterns"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := repoWith(testbed.NewRepository(t, nil), setting.env...)
			home := p.In(p.Home)
			home.Write(".gitconfig", setting.config)
			home.Write("included", "[core]\nexcludesFile = ~/patterns\n")
			home.Write("patterns", "local.go\n")
			home.Write("upper", "LOCAL.go\n")
			p.Write("src/local.go", "new")
			repoPlan(p, "src/local.go")
			repoExpect(p, p.In("src").Gatehouse("check", "--plan", p.Path("plan.md"), "--json"), "unverifiable", "src/local.go")
		})
	}
}
