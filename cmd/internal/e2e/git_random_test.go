package e2e

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

const repoSeeds = 6

func TestChangedFilesAgreeWithGitAfterRandomWork(t *testing.T) {
	t.Parallel()
	files := []string{"a.go", "src/b.go", "src/c.go", "src/deep/d.go", "gen/e.go", "src/deep/ü.go", "f.go", "gen/g.go"}
	planned := files[:5]
	for seed := range uint64(repoSeeds) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(seed, 0))
			p, base := repoOnBranch(t, map[string]string{"a.go": "one\n", "src/b.go": "one\n", "src/deep/d.go": "one\n", "gen/e.go": "one\n", "f.go": "one\n"})
			p.Git("config", "core.autocrlf", strconv.FormatBool(seed%2 == 1))
			p.Write(".git/info/exclude", "plan.md\ngen/\n")
			repoPlan(p, planned...)
			for range 3 {
				for range 12 {
					repoRandomStep(p, random, files)
				}
				gitAgrees(p, planned, base)
			}
			gitAgrees(p, planned, base, "--committed")
		})
	}
}

// repoRandomStep does one thing to one file. A step that makes no sense there fails and changes nothing.
func repoRandomStep(p *testbed.Project, random *rand.Rand, files []string) {
	file, other := files[random.IntN(len(files))], files[random.IntN(len(files))]
	write := func(text string) func() { return func() { p.Write(file, text) } }
	git := func(args ...string) func() { return func() { p.Run("", "git", args...) } }
	steps := []struct {
		name string
		do   func()
	}{
		{"write the first text", write("one\n")},
		{"write the first text with CRLF", write("one\r\n")},
		{"edit", write("other\n")},
		{"delete", func() { _ = os.Remove(p.Path(file)) }},
		{"rename to " + other, func() { _ = os.Rename(p.Path(file), p.Path(other)) }},
		{"make executable", func() { _ = os.Chmod(p.Path(file), 0o755) }},
		{"stage", git("add", "-f", file)},
		{"intend to add", git("add", "-N", file)},
		{"drop from the index", git("rm", "-f", "--cached", file)},
		{"restore from main", git("restore", "--source=main", file)},
		{"commit", git("commit", "-m", "work")},
		{"commit all", git("commit", "-a", "-m", "work")},
	}
	step := steps[random.IntN(len(steps))]
	p.Logf("%s: %s", file, step.name)
	step.do()
}

func TestGitMergeBaseIsFoundInRandomHistories(t *testing.T) {
	t.Parallel()
	const commits = 30
	for seed := range uint64(repoSeeds) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(seed, 1))
			var history strings.Builder
			for i := 1; i <= commits; i++ {
				// Few dates, in no order: clocks tie and run backwards.
				fmt.Fprintf(&history, "commit refs/heads/c%d\nmark :%[1]d\ncommitter t <t@example.com> %d +0000\ndata 2\n%02[1]d\n", i, 1e9+random.IntN(4))
				for _, link := range []string{"from", "merge"}[:min(i-1, 1+random.IntN(2))] {
					fmt.Fprintf(&history, "%s :%d\n", link, i-1-random.IntN(min(i-1, 6)))
				}
			}
			p := testbed.NewFolder(t)
			p.Git("init", "-q", "--template=", "-b", fmt.Sprint("c", commits))
			if result := p.Run(history.String(), "git", "fast-import", "--quiet"); result.Status != 0 {
				t.Fatal(result.Stderr)
			}
			repoPlan(p, "src/a.go")
			for i := commits - 5; i < commits; i++ {
				other := fmt.Sprint("c", i)
				got := repoCheck(repoWith(p, "PATH="+testbed.Bin), "--base", other).Get("base").String()
				if want := p.Git("merge-base", "HEAD", other); got != want {
					t.Errorf("the base with %s is %q, want %s of\n%s", other, got, want, p.Git("merge-base", "--all", "HEAD", other))
				}
			}
		})
	}
}
