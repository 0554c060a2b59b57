package hosttest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

const twoFilePlan = `# Rate limits

| File        | Change |
|-------------|--------|
| limiter.go  | CREATE |
| docs/api.md | MODIFY |
`

// newProject returns a fresh repository in which "gatehouse init" has been run.
func newProject(t *testing.T) *testbed.Project {
	t.Helper()
	tools := toolsFolder(t)
	t.Parallel()
	p := testbed.NewRepository(t, map[string]string{"app.go": "package app\n", "docs/api.md": "# API\n"})
	p.Env = append(p.Env, "TMPDIR="+t.TempDir())
	// Whatever starts a host by name must get the pinned one, not the caller's own.
	putFirstOnPath(p, filepath.Join(tools, "node_modules", ".bin"))
	mustSucceed(p, p.Gatehouse("init"))
	p.Commit()
	return p
}

// newProjectWithPlan is [newProject] on a branch where [twoFilePlan] is active.
func newProjectWithPlan(t *testing.T) *testbed.Project {
	t.Helper()
	p := newProject(t)
	p.Git("switch", "-q", "-c", "limits")
	p.Write("plan.md", twoFilePlan)
	p.Commit()
	mustSucceed(p, p.Gatehouse("plan", "use", "plan.md"))
	return p
}

// standIn replaces a program with one that does nothing, and returns a way to list its calls.
func standIn(p *testbed.Project, program string) (calls func() string) {
	p.Helper()
	folder := p.TempDir()
	script := filepath.Join(folder, program)
	p.Write(script+".calls", "")
	if err := os.WriteFile(script, []byte("#!/bin/sh\necho \"$*\" >>\"$0.calls\"\n"), 0o755); err != nil {
		p.Fatal(err)
	}
	putFirstOnPath(p, folder)
	return func() string { return p.Read(script + ".calls") }
}

func putFirstOnPath(p *testbed.Project, folder string) {
	for i, variable := range p.Env {
		if rest, ok := strings.CutPrefix(variable, "PATH="); ok {
			p.Env[i] = "PATH=" + folder + string(os.PathListSeparator) + rest
		}
	}
}

func mustSucceed(p *testbed.Project, result testbed.Result) testbed.Result {
	p.Helper()
	if result.Status != 0 {
		p.Fatalf("exit status %d\n%s%s", result.Status, result.Stdout, result.Stderr)
	}
	return result
}

// onlyTellAtStops has a stop answered as it is at a terminal. The tests have none, so it would be held.
func onlyTellAtStops(p *testbed.Project) {
	p.Write(".gatehouse/config.toml", "done.stop = \"warn\"\n")
	p.Git("add", ".gatehouse/config.toml")
	p.Git("commit", "-q", "-m", "Only tell at a stop")
}
