package actiontest

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

const (
	passingTest = "it('adds', () => { expect(add(1, 2)).toBe(3) })\n"
	skipped     = "## gatehouse: 1 test skipped, tests were not run here\n"
	clean       = "## gatehouse: tests were not run here\n"
	unknown     = "## gatehouse: unknown (a check could not be made"
	// oddBranch is a name that git allows and a shell would run.
	oddBranch = "next'\";$(touch${IFS}ran)`touch${IFS}ran`"
)

// forge is a repository with a pull request from a fork, which skips a test in its first commit. main has moved on since.
type forge struct {
	*testbed.Project
	main, head, merge string
}

func newForge(t *testing.T) forge {
	f := forge{Project: testbed.NewRepository(t, map[string]string{
		"my app/cart.test.js": passingTest, "my app/cart.js": "one()\n", "my app/.gatehouse/config.toml": "",
	})}
	f.Git("tag", "v1")
	f.Git("checkout", "-q", "--detach")
	f.Write("my app/cart.test.js", strings.Replace(passingTest, "it(", "it.skip(", 1))
	f.Commit()
	f.head = f.commit("my app/cart.js", "two()\n")
	f.Git("checkout", "-q", "main")
	f.main = f.commit("my app/others.js", "three()\n")
	f.Git("branch", oddBranch)
	f.Git("checkout", "-q", "--detach")
	f.Git("merge", "-q", "--no-edit", f.head)
	f.merge = f.Git("rev-parse", "HEAD")
	f.Git("update-ref", "refs/pull/1/merge", f.merge)
	return f
}

func (f forge) commit(name, text string) string {
	f.Write(name, text)
	f.Commit()
	return f.Git("rev-parse", "HEAD")
}

// checkOut makes the default clone of actions/checkout: one commit, and only the ref of the event.
func (f forge) checkOut(commit, ref string) *testbed.Project {
	clone := testbed.NewFolder(f.TB)
	clone.Git("init", "-q")
	clone.Git("remote", "add", "origin", "file://"+f.Dir)
	tracking := strings.NewReplacer("refs/heads/", "refs/remotes/origin/", "refs/pull/", "refs/remotes/pull/").Replace(ref)
	clone.Git("fetch", "-q", "--no-tags", "--depth=1", "origin", "+"+commit+":"+tracking)
	if branch, isBranch := strings.CutPrefix(ref, "refs/heads/"); isBranch {
		clone.Git("checkout", "-q", "-B", branch, tracking)
	} else {
		clone.Git("checkout", "-q", tracking)
	}
	return clone
}

func (f forge) pullRequest(more contexts) contexts {
	event := eventOn("refs/pull/1/merge", contexts{"github.event.pull_request.base.ref": "main", "github.event.pull_request.head.sha": f.head})
	maps.Copy(event, more)
	return event
}

func eventOn(ref string, more contexts) contexts {
	event := contexts{"github.ref": ref, "github.event.repository.default_branch": "main"}
	maps.Copy(event, more)
	return event
}

func TestTheAction(t *testing.T) {
	r := newRunner(t)
	onPullRequest := func(f forge, more contexts, variables ...string) *job {
		return r.run(f.checkOut(f.merge, "refs/pull/1/merge"), f.pullRequest(more), variables...)
	}
	onPush := func(f forge, commit, branch string, more contexts) *job {
		ref := "refs/heads/" + branch
		f.Git("update-ref", ref, commit)
		return r.run(f.checkOut(commit, ref), eventOn(ref, more))
	}

	t.Run("builds once, whatever the job's Go settings", func(t *testing.T) {
		f := newForge(t)
		first := onPullRequest(f, nil, "GOOS=plan9", "GOFLAGS=-mod=vendor", "GOTOOLCHAIN=go1.21.0")
		first.expect(0, skipped)
		if !slices.Equal(first.used, []string{"actions/cache/restore", "actions/cache/save"}) {
			t.Errorf("the first run used %v", first.used)
		}
		if second := onPullRequest(f, nil); !slices.Equal(second.used, []string{"actions/cache/restore"}) {
			t.Errorf("the second run used %v", second.used)
		}
	})
	t.Run("a fork's pull request", func(t *testing.T) {
		f := newForge(t)
		j := onPullRequest(f, nil)
		j.expect(0, skipped, "2 files changed", "::warning file=my app/cart.test.js,line=1,title=test skipped::")
		if j.Git("status", "--porcelain", "--ignored") != "" || j.Git("rev-parse", "HEAD") != f.merge {
			t.Error("the checkout was changed")
		}
		onPullRequest(f, contexts{"inputs.strict": "true"}).expect(1, "## gatehouse: block (1 test skipped", "::error title=gatehouse::")
		onPullRequest(f, contexts{"inputs.strict": "yes"}).expect(2, "--strict")
		onPullRequest(f, contexts{"inputs.working-directory": "my app"}).expect(0, "| `cart.js` |", "file=my app/cart.test.js,")
	})
	t.Run("a proof", func(t *testing.T) {
		f := newForge(t)
		f.Write(".gatehouse/config.toml", "[test]\ncommand = 'sh price.sh'\n")
		before := f.commit("price.sh", "price=1\n")
		work := f.commit("price.sh", "price=2\n")
		push := contexts{"github.event.before": before, "inputs.prove": "true"}
		onPush(f, work, "main", push).expect(0, "1 change untested", "::warning file=price.sh,line=1,title=untested::")
		push["inputs.strict"] = "true"
		onPush(f, work, "main", push).expect(1, "## gatehouse: block (1 change untested")
	})
	t.Run("a whole clone needs no credentials", func(t *testing.T) {
		f := newForge(t)
		clone := f.checkOut(f.merge, "refs/pull/1/merge")
		clone.Git("remote", "set-url", "origin", clone.Path("gone"))
		r.run(clone, f.pullRequest(nil)).expect(2, unknown, "fetch-depth: 0")
		clone.Git("fetch", "-q", "--unshallow", f.Dir, "+refs/heads/*:refs/remotes/origin/*")
		r.run(clone, f.pullRequest(nil)).expect(0, skipped)
	})
	t.Run("names stay text", func(t *testing.T) {
		f := newForge(t)
		for _, name := range []string{"github.event.pull_request.base.ref", "inputs.base"} {
			j := onPullRequest(f, contexts{name: oddBranch})
			j.expect(0, skipped, "2 files changed")
			if _, err := os.Stat(j.Path("ran")); err == nil {
				t.Errorf("%s ran as code", name)
			}
		}
		onPullRequest(f, contexts{"inputs.base": "--upload-pack=false"}).expect(2, unknown)
		onPullRequest(f, contexts{"inputs.base": "main\nbase=HEAD"}).expect(2, unknown, "more than one line")
	})
	t.Run("a given base", func(t *testing.T) {
		f := newForge(t)
		for base, files := range map[string]string{"origin/main": "2 files", f.main: "2 files", "v1": "3 files", "HEAD^2": "1 file "} {
			onPullRequest(f, contexts{"inputs.base": base}).expect(0, files)
		}
		onPullRequest(f, contexts{"inputs.base": "mian"}).expect(2, unknown, "mian")
	})
	t.Run("pushes", func(t *testing.T) {
		f := newForge(t)
		firstCommit := f.Git("rev-parse", f.head+"~1")
		onPush(f, f.head, "work", contexts{"github.event.before": firstCommit}).expect(0, skipped, "2 files changed")
		onPush(f, f.merge, "main", contexts{"github.event.before": f.main}).expect(0, skipped, "2 files changed")
		// This push is forced, and the next makes the branch.
		onPush(f, f.head, "main", contexts{"github.event.before": f.main}).expect(0, skipped, "2 files changed")
		onPush(f, f.head, "main", contexts{"github.event.before": strings.Repeat("0", 40)}).expect(0, clean, "1 file changed")

		f.Write("plan.md", "| File | Change |\n|---|---|\n| `a.js` | CREATE |\n| `b.js` | CREATE |\n")
		owing := f.commit("a.js", "four()\n")
		onPush(f, owing, "main", contexts{"github.event.before": f.merge}).expect(1, "block (1 planned file unaddressed", "::error file=plan.md,line=4,")
	})
	t.Run("a merge queue leaves out the entries ahead", func(t *testing.T) {
		f := newForge(t)
		entry := f.commit("tax.js", "five()\n")
		onPush(f, entry, "gh-readonly-queue/main/pr-2", contexts{"github.event.merge_group.base_sha": f.merge}).expect(0, clean, "1 file changed")
	})
	t.Run("the wrong checkout does not pass", func(t *testing.T) {
		f := newForge(t)
		r.run(f.checkOut(f.main, "refs/heads/main"), f.pullRequest(nil)).expect(2, unknown, "pull request's commits")
		r.run(testbed.NewFolder(t), f.pullRequest(nil)).expect(2, unknown, "actions/checkout")
	})
	t.Run("other source has another key, and an old Go is passed over", func(t *testing.T) {
		f := newForge(t)
		f.Write(filepath.Join(r.source, "cmd/gatehouse/new.go"), "package main\n")
		// Before 1.21, go env prints nothing for GOTOOLCHAIN, as true does.
		old := t.TempDir()
		link(t, "true", filepath.Join(old, "go"))
		path := "PATH=" + old + ":" + os.Getenv("PATH")
		if j := onPullRequest(f, nil, path, "RUNNER_TOOL_CACHE="+old); !slices.Contains(j.used, "actions/setup-go") {
			t.Errorf("without a usable Go, the action used %v", j.used)
		}
	})
	t.Run("the runner's own Go is found", func(t *testing.T) {
		f := newForge(t)
		f.Write(filepath.Join(r.source, "cmd/gatehouse/newer.go"), "package main\n")
		tools := t.TempDir()
		link(t, "true", filepath.Join(tools, "go/1.20.0/x64/bin/go"))
		link(t, "go", filepath.Join(tools, "go/1.26.0/x64/bin/go"))
		j := onPullRequest(f, nil, "PATH="+tools+"/go/1.20.0/x64/bin:"+os.Getenv("PATH"), "RUNNER_TOOL_CACHE="+tools)
		j.expect(0, skipped)
		if slices.Contains(j.used, "actions/setup-go") {
			t.Error("the action set up Go for the whole job")
		}
	})
}

func link(t *testing.T, program, path string) {
	target, err := exec.LookPath(program)
	if err != nil {
		t.Fatal(err)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(target, path); err != nil {
		t.Fatal(err)
	}
}

func TestLintersAcceptTheActionAndTheExample(t *testing.T) {
	tools := filepath.Join(os.Getenv("GATEHOUSE_TOOLS"), "actionlint", "bin")
	if _, err := os.Stat(filepath.Join(tools, "actionlint")); err != nil {
		t.Skip("GATEHOUSE_TOOLS has no actionlint; .ci/run installs it")
	}
	r := newRunner(t)
	p := testbed.NewFolder(t).In(r.source)
	p.Git("init", "-q")
	example := p.Read("docs/examples/gatehouse.yml")
	p.Write(".github/workflows/example.yml", strings.Replace(example, "OWNER/gatehouse/"+actionFolder+"@COMMIT", "./"+actionFolder, 1))

	// actionlint reads only an action's metadata, so the steps are also given to it as a workflow.
	workflow := "on:\n  workflow_call:\n    inputs:\n"
	for name := range r.Inputs {
		workflow += "      " + name + ": {type: string}\n"
	}
	steps, err := yaml.Marshal(r.Runs.Steps)
	if err != nil {
		t.Fatal(err)
	}
	workflow += "jobs:\n  steps:\n    runs-on: ubuntu-latest\n    steps:\n"
	for line := range strings.Lines(string(steps)) {
		workflow += "      " + line
	}
	p.Write(".github/workflows/steps.yml", workflow)

	shellcheck := filepath.Join(tools, "shellcheck")
	scripts, _ := filepath.Glob(p.Path(actionFolder + "/*.sh"))
	for _, result := range []testbed.Result{
		p.Run("", filepath.Join(tools, "actionlint"), "-shellcheck", shellcheck),
		p.Run("", shellcheck, scripts...),
	} {
		if result.Status != 0 {
			t.Error(result.Stdout, result.Stderr)
		}
	}
}
