package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

// gitAgrees checks that covered and unplanned are, between them, what git says has changed since base.
func gitAgrees(p *testbed.Project, planned []string, base string, flags ...string) {
	p.Helper()
	result := repoCheck(p, flags...)
	covered, unplanned := gitChanges(p, planned, base, slices.Contains(flags, "--committed"))
	if got := result.Get("base").String(); got != base {
		p.Fatalf("check %v: base is %q, want %s\n%s", flags, got, base, result.Stdout)
	}
	repoExpect(p, result, "covered", covered...)
	// The new name of a planned file that was renamed is given with that file.
	repoExpect(p, result, "unplanned", without(unplanned, result.Strings("covered.#.as"))...)
	if total := int(result.Get("total").Int()); total != len(planned) {
		p.Errorf("check %v: %d files were read from a plan of %d", flags, total, len(planned))
	}
}

// gitAgreesUnaided is gitAgrees with no git program for gatehouse to ask.
func gitAgreesUnaided(p *testbed.Project, planned []string, base string, flags ...string) {
	p.Helper()
	result := repoCheck(repoWith(p, "PATH="+testbed.Bin), flags...)
	isCommitted := slices.Contains(flags, "--committed")
	covered, unplanned := gitChanges(p, planned, base, isCommitted)
	if got := result.Get("base").String(); got != base {
		p.Fatalf("check %v without git: base is %q, want %s\n%s", flags, got, base, result.Stdout)
	}
	repoExpect(p, result, "covered", covered...)
	if isCommitted {
		repoExpect(p, result, "unplanned", unplanned...)
		return
	}
	repoExpect(p, result, "unplanned")
	if warnings := result.Get("warnings").String(); !strings.Contains(warnings, "unplanned files are not listed") {
		p.Errorf("check %v without git: no warning that unplanned is left out: %s", flags, warnings)
	}
}

// gitChanges asks git what a commit of everything, or HEAD alone, would change from base.
func gitChanges(p *testbed.Project, planned []string, base string, committed bool) (covered, unplanned []string) {
	p.Helper()
	target := "HEAD"
	if !committed {
		p, target = gitOnCopyOfIndex(p), "--cached"
		p.Git("add", "-A")
	}
	out := p.Git("diff", "-z", "--name-only", "--no-renames", "--relative", "--ignore-submodules=none", base, target, "--")
	for file := range strings.SplitSeq(out, "\x00") {
		if slices.Contains(planned, file) {
			covered = append(covered, file)
		} else if file != "" && file != "plan.md" && !strings.HasPrefix(file, ".gatehouse/") {
			unplanned = append(unplanned, file)
		}
	}
	return covered, unplanned
}

func gitOnCopyOfIndex(p *testbed.Project) *testbed.Project {
	p.Helper()
	index, scratch := p.Path(p.Git("rev-parse", "--git-path", "index")), filepath.Join(p.Home, "index")
	info, err := os.Stat(index)
	repoMust(p, err)
	p.Write(scratch, p.Read(index))
	// Git rereads files that are no older than the index, so the copy keeps its date.
	repoMust(p, os.Chtimes(scratch, info.ModTime(), info.ModTime()))
	return repoWith(p, "GIT_INDEX_FILE="+scratch)
}

func repoPlan(p *testbed.Project, files ...string) {
	p.Helper()
	var rows strings.Builder
	for _, file := range files {
		// In a plan, a leading dash makes a command-line option.
		if strings.HasPrefix(file, "-") {
			file = "./" + file
		}
		fmt.Fprintf(&rows, "| `%s` | MODIFY |\n", file)
	}
	p.Write("plan.md", "| File | Change |\n|---|---|\n"+rows.String())
}

func repoCheck(p *testbed.Project, flags ...string) testbed.Result {
	p.Helper()
	return p.Gatehouse(append([]string{"check", "--plan", "plan.md", "--json"}, flags...)...)
}

// repoExpect compares one of a result's lists with want, in any order.
func repoExpect(p *testbed.Project, result testbed.Result, list string, want ...string) {
	p.Helper()
	got := result.Strings(list + ".#.path")
	if result.Get("verdict").String() == "unknown" {
		p.Fatalf("the verdict is unknown: %s", result.Get("message"))
	}
	if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
		p.Errorf("%s has %d files, want %d; too many: %q; missing: %q", list, len(got), len(want), without(got, want), without(want, got))
	}
}

func without(files, others []string) []string {
	return slices.DeleteFunc(slices.Clone(files), func(file string) bool { return slices.Contains(others, file) })
}

func repoWith(p *testbed.Project, variables ...string) *testbed.Project {
	other := *p
	other.Env = slices.Concat(p.Env, variables)
	return &other
}

func repoMust(p *testbed.Project, err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}
