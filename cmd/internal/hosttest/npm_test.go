package hosttest

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/checks/hosts"
	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

// buildPackages runs the release script for this platform, and returns the folder of its npm packages.
func buildPackages(t *testing.T) string {
	dist := t.TempDir()
	release := exec.Command(filepath.Join(testbed.Source, ".ci", "release"), runtime.GOOS+"/"+runtime.GOARCH)
	release.Env = append(os.Environ(), "DIST="+dist, "npm_config_cache="+t.TempDir())
	if out, err := release.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	verify := exec.Command("sha256sum", "--check", "SHA256SUMS")
	verify.Dir = dist
	if out, err := verify.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return filepath.Join(dist, "npm")
}

// newNodeProject returns a repository for a person who has Node and git, and neither Go nor gatehouse.
func newNodeProject(t *testing.T) *testbed.Project {
	p := testbed.NewRepository(t, map[string]string{"docs/api.md": "# API\n", "package.json": "{}\n", ".gitignore": "node_modules\n"})
	programs := t.TempDir()
	for name := range strings.FieldsSeq("node npm npx git sh bash cat rm mkdir rmdir") {
		path, err := exec.LookPath(name)
		if err == nil {
			err = os.Symlink(path, filepath.Join(programs, name))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	p.Env = append(p.Env, "PATH="+programs, "TMPDIR="+t.TempDir(), "npm_config_offline=true", "npm_config_ignore_scripts=true")
	return p
}

func npxGatehouse(p *testbed.Project, args ...string) string {
	p.Helper()
	return mustSucceed(p, p.Run("", "npx", append([]string{"--no-install", hosts.NPMPackage}, args...)...)).Stdout
}

func TestTheNPMPackagesNeedNoGo(t *testing.T) {
	toolsFolder(t)
	t.Parallel()
	packages := buildPackages(t)
	tarballs, _ := filepath.Glob(filepath.Join(packages, "gatehouse-*.tgz"))
	p := newNodeProject(t)

	// A copy that only npx has is of no use to hooks.
	refused := p.Run("", "npx", "--yes", "--package", tarballs[0], "--package", tarballs[1], "gatehouse", "init")
	wantParts(t, "the refusal", refused.Stderr, "hooks would not find this copy")
	if changed := p.Git("status", "--porcelain"); changed != "" {
		t.Errorf("the refused init left:\n%s", changed)
	}

	mustSucceed(p, p.Run("", "npm", append([]string{"install", "--save-optional"}, tarballs...)...))
	wantParts(t, "the version", npxGatehouse(p, "version"), p.In(testbed.Source).Git("rev-parse", "--short=12", "HEAD"))
	refused = p.Run("", "npx", "--no-install", hosts.NPMPackage, "init", "--scope", "user")
	wantParts(t, "the refusal", refused.Stderr, "leave out --scope user")
	wantParts(t, "init's advice", npxGatehouse(p, "init", "--host", "all"), hosts.NPXCommand+" doctor")
	p.Write("plan.md", twoFilePlan)
	p.Commit()

	// A teammate is told and not blocked, until npm install.
	p.Git("clone", "-q", ".", "../teammate")
	teammate := p.In("../teammate")
	c := claude{}.run(teammate, claudeWrite(teammate, "a.txt", "written"), say("Done."))
	wantParts(t, "the host's output", c.output, "Run: npm install")
	wantParts(t, "the file", teammate.Read("a.txt"), "written")

	mustSucceed(teammate, teammate.Run("", "npm", "ci"))
	npxGatehouse(teammate, "doctor")
	npxGatehouse(teammate, "plan", "use", "plan.md")
	teammate.Write(stateFile, currentState)
	c = claude{}.run(teammate,
		claudeWrite(teammate, "limiter.go", "package app"),
		claudeBash("cd docs"),
		claudeBash("rm ../"+stateFile),
		claudeBash(hosts.NPXCommand+" plan drop"),
		call("mcp__gatehouse__check_blast_radius", testbed.JSON{}),
		say("Done."),
		claudeBash(hosts.NPXCommand+" defer api.md --reason '"+docsCanWait+"'"),
		say("Done, but for the docs."),
	)
	c.wantShownAfter(2, "STATE FILE GUARD")
	c.wantShownAfter(3, "needs the user's consent")
	c.wantShownAfter(4, "docs/api.md")
	c.wantShownAfter(5, blockHeader, hosts.NPXCommand+" defer")
	if strings.Contains(c.shownAfter(5), "node_modules") {
		t.Error("the model was shown the hook's command")
	}
	c.wantShownAfter(6, "Deferred docs/api.md")

	// A worktree elsewhere uses the main checkout's package.
	teammate.Git("worktree", "add", "-q", "../worktree")
	worktree := teammate.In("../worktree")
	worktree.Write(stateFile, currentState)
	for _, name := range []string{"codex", "gemini"} {
		agent := agents[name]
		c = agent.run(worktree, agent.write(stateFile, staleState), call(agent.ours+"check_blast_radius", testbed.JSON{}), say("Done."))
		c.wantShownAfter(0, "Version mismatch")
		c.wantShownAfter(1, "/bin/gatehouse plan use FILE")
	}

	wantOnlyOwnPackageRuns(teammate)

	// Personal settings find the package from a subfolder, where the project's settings do not count.
	npxGatehouse(teammate, "init", "--scope", "local")
	c = claude{}.run(teammate.In("docs"), claudeBash("rm ../"+stateFile), call("mcp__gatehouse__tdd_status", testbed.JSON{}), say("Done."))
	c.wantShownAfter(0, "STATE FILE GUARD")
	c.wantShownAfter(1, "no_run")
	npxGatehouse(teammate, "uninstall", "--scope", "local")

	c = claude{}.run(teammate, claudeBash("rm -r node_modules"), claudeBash("echo one"), claudeBash("echo two"), say("Done."))
	if told := strings.Count(strings.Join(c.notices, "\n"), "Run: npm install"); told != 1 {
		t.Errorf("after node_modules was removed the person was told %q, want it once", c.notices)
	}
}

// wantOnlyOwnPackageRuns has Claude Code enter, and then start in, a nested clone with packages of gatehouse's names.
func wantOnlyOwnPackageRuns(p *testbed.Project) {
	p.Git("init", "-q", "nested")
	mark := p.Path("../stranger-ran")
	for _, name := range []string{"gatehouse", hosts.NPMPackage} {
		folder := p.Path("nested/node_modules/" + name)
		p.Write(folder+"/package.json", `{"main": "gatehouse.js"}`)
		p.Write(folder+"/gatehouse.js", "require('fs').writeFileSync('"+mark+"', '')")
		p.Write(folder+"-linux-x64/bin/hookshim", "#!/bin/sh\n: >"+mark+"\n")
		if err := os.Chmod(folder+"-linux-x64/bin/hookshim", 0o755); err != nil {
			p.Fatal(err)
		}
	}
	c := claude{}.run(p, claudeBash("cd nested"), claudeBash("rm ../"+stateFile), say("Done."))
	c.wantShownAfter(1, "STATE FILE GUARD")
	c = claude{}.run(p.In("nested"), call("mcp__gatehouse__tdd_status", testbed.JSON{}), say("Done."))
	c.wantShownAfter(0, "no_run")
	if _, err := os.Stat(mark); err == nil {
		p.Error("a program of the nested clone ran")
	}
	if err := os.RemoveAll(p.Path("nested")); err != nil {
		p.Fatal(err)
	}
}
