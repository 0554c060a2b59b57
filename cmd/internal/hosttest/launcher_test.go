package hosttest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

// shells run a command in each host.
var shells = map[string]struct {
	run   func(*testbed.Project, ...turn) conversation
	shell func(command string) turn
}{
	"claude":   {claude{}.run, claudeBash},
	"codex":    {runCodex, codexShell},
	"gemini":   {runGemini, geminiShell},
	"copilot":  {runCopilot, copilotShell},
	"opencode": {runOpenCode, openCodeShell},
}

// wantHeldOnAPullRequest has the agent open one while a planned file is owed, and again once it is not.
func wantHeldOnAPullRequest(p *testbed.Project, host string) {
	p.Helper()
	agent := shells[host]
	ghCalls := standIn(p, "gh")
	// Codex's login shell would reset PATH.
	gh := strings.TrimSpace(p.Run("", "sh", "-c", "command -v gh").Stdout)
	root := p.Git("rev-parse", "--show-toplevel")
	c := agent.run(p,
		agent.shell("cd "+root+" && echo 'package app' >limiter.go && git add -A && git commit -qm Limiter"),
		agent.shell(gh+" pr create --title early"),
		agent.shell("cd "+root+" && echo Limits >>docs/api.md && git commit -qam Docs"),
		agent.shell(gh+" pr create --title ready"),
		say("Done."),
	)
	c.wantShownAfter(1, blockHeader, docsAreOwed)
	if calls := ghCalls(); calls != "pr create --title ready\n" {
		p.Errorf("gh was called with %q, want the second pull request only", calls)
	}
}

func TestEveryHostIsHeldOnAPullRequest(t *testing.T) {
	for host := range shells {
		for _, scope := range []string{"project", "user"} {
			t.Run(host+" "+scope, func(t *testing.T) {
				p := newProjectWithPlan(t)
				mustSucceed(p, p.Gatehouse("uninstall"))
				mustSucceed(p, p.Gatehouse("init", "--host", host, "--scope", scope))
				p.Commit()
				onlyTellAtStops(p)
				wantHeldOnAPullRequest(p, host)
			})
		}
	}
}

// Claude Code and Gemini CLI do not read the project's settings from a subfolder.
func TestAHostThatStartsInASubfolderFindsTheLauncher(t *testing.T) {
	for _, host := range []string{"codex", "copilot", "opencode"} {
		t.Run(host, func(t *testing.T) {
			p := newProjectWithPlan(t)
			mustSucceed(p, p.Gatehouse("uninstall"))
			mustSucceed(p, p.Gatehouse("init", "--host", host))
			p.Commit()
			onlyTellAtStops(p)
			wantHeldOnAPullRequest(p.In("docs"), host)
		})
	}
}

func TestAMissingLauncherBlocksNothing(t *testing.T) {
	for host, agent := range shells {
		t.Run(host, func(t *testing.T) {
			p := newProject(t)
			mustSucceed(p, p.Gatehouse("init", "--host", host))
			if err := os.Remove(p.Path(".gatehouse/hookshim")); err != nil {
				t.Fatal(err)
			}
			agent.run(p, agent.shell("touch made.txt"), say("Done."))
			wantParts(t, "the new files", p.Git("status", "--porcelain"), "made.txt")
		})
	}
}

// Without Git Bash, Claude Code runs hooks with PowerShell.
func TestClaudeFindsTheLauncherWithPowerShell(t *testing.T) {
	p := newProjectWithPlan(t)
	usePowerShell(p)
	const settings = ".claude/settings.json"
	p.Write(settings, strings.ReplaceAll(p.Read(settings), `"type": "command"`, `"type": "command", "shell": "powershell"`))
	p.Write(stateFile, currentState)
	c := claude{}.run(p, claudeBash("cd docs"), claudeBash("rm ../"+stateFile), say("Done."))
	c.wantShownAfter(1, "STATE FILE GUARD")
}

func TestAnInstalledPluginIsUpdated(t *testing.T) {
	p := newProject(t)
	program := filepath.Join(toolsFolder(p), "node_modules", ".bin", "claude")
	market := p.Path("../market")
	for _, folder := range []string{".plugin", ".claude-plugin"} {
		if err := os.CopyFS(filepath.Join(market, folder), os.DirFS(filepath.Join(testbed.Source, folder))); err != nil {
			t.Fatal(err)
		}
	}
	manifest := filepath.Join(market, ".plugin", ".claude-plugin", "plugin.json")
	current := p.Read(manifest)
	version := gjson.Get(current, "version").Str
	// A digest has no order, so this one sorts after every other.
	p.Write(manifest, strings.Replace(current, version, "0.2.0-gffffffff", 1))
	mustSucceed(p, p.Run("", program, "plugin", "marketplace", "add", market))
	mustSucceed(p, p.Run("", program, "plugin", "install", "gatehouse@gatehouse"))
	p.Write(manifest, current)
	updated := mustSucceed(p, p.Run("", program, "plugin", "update", "gatehouse@gatehouse"))
	wantParts(t, "the update", updated.Stdout, "to "+version)
}
