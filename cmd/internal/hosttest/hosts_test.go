package hosttest

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

// agents say the same things in each host's own tools.
var agents = map[string]struct {
	run   func(*testbed.Project, ...turn) conversation
	write func(name, line string) turn
	shell func(command string) turn
	ours  string
}{
	"codex":  {runCodex, func(name, line string) turn { return codexPatch("*** Add File: "+name, "+"+line) }, codexShell, "mcp__gatehouse__"},
	"gemini": {runGemini, geminiWrite, geminiShell, "mcp_gatehouse_"},
}

func TestCodexAndGeminiAreHeldAsClaudeIs(t *testing.T) {
	for name, agent := range agents {
		t.Run(name, func(t *testing.T) {
			p := newProjectWithPlan(t)
			p.Write(".gemini/settings.json", "{\n  // Gemini CLI allows comments.\n}\n")
			mustSucceed(p, p.Gatehouse("init", "--host", name))
			p.Write(stateFile, currentState)
			p.Write("run_tests.sh", "printf 'TAP version 13\\nnot ok 1 - one\\n1..1\\n'; exit 1")
			c := agent.run(p,
				agent.write(stateFile, staleState),
				agent.shell("cat "+stateFile),
				agent.write(stateFile, `{"state_version": 9, "phases": {"a": {"constitutional_validation": {"completed": true}}}}`),
				agent.shell("gatehouse plan drop"),
				agent.shell("sh run_tests.sh"),
				agent.write("limiter.go", "package app"),
				say("Done."),
				call(agent.ours+"record_deferral", testbed.JSON{"path": "docs/api.md", "reason": docsCanWait}),
				say("Done, but for the docs."),
			)
			c.wantShownAfter(0, "Version mismatch")
			c.wantShownAfter(1, currentState)
			c.wantShownAfter(2, "V1: phases.a")
			c.wantShownAfter(3, "Only the user may do this")
			c.wantShownAfter(6, blockHeader, docsAreOwed)
			c.wantShownAfter(7, "Deferred docs/api.md")
			wantParts(t, "a tool that is loaded up front", c.requests[0].tools[agent.ours+"check_blast_radius"], "Call this")
			wantParts(t, "the status", p.Gatehouse("status", "--line").Stdout, "1 deferred", "tests stale")
			if said := mustSucceed(p, p.Gatehouse("doctor")).Stdout; strings.Contains(said, name+" trust") || !strings.Contains(said, " ago") {
				t.Errorf("doctor says:\n%s", said)
			}
		})
	}
}

func withoutGatehouse(p *testbed.Project) {
	for i := range p.Env {
		p.Env[i] = strings.Replace(p.Env[i], testbed.Bin+string(os.PathListSeparator), "", 1)
	}
	if p.Run("", "sh", "-c", "command -v hookshim").Status == 0 {
		p.Skip("hookshim is installed on this machine")
	}
}

func TestATeammateWithoutTheProgramsIsToldAndNeverBlocked(t *testing.T) {
	for name, agent := range agents {
		t.Run(name, func(t *testing.T) {
			p := newProject(t)
			mustSucceed(p, p.Gatehouse("init", "--host", name))
			withoutGatehouse(p)
			c := agent.run(p, agent.write("a.txt", "written"), say("Done."))
			wantParts(t, "what the model was shown", c.requests[0].shown, "go install ./cmd/...")
			wantParts(t, "the file", p.Read("a.txt"), "written")
		})
	}
	t.Run("claude", func(t *testing.T) {
		p := newProject(t)
		withoutGatehouse(p)
		c := claude{}.run(p, claudeWrite(p, "a.txt", "written"), say("Done."))
		wantParts(t, "the file", p.Read("a.txt"), "written")
		wantParts(t, "the host's output", c.output, "go install ./cmd/...")
	})
}

func TestClaudeNeedsThePersonToLoosenAGate(t *testing.T) {
	p := newProjectWithPlan(t)
	c := claude{}.run(p, claudeBash("gatehouse plan drop"), say("Done."))
	c.wantShownAfter(0, "needs the user's consent")
	wantParts(t, "the status", p.Gatehouse("status").Stdout, "plan.md")
}

func TestEveryWayToInstallInClaudeWorks(t *testing.T) {
	for way, install := range map[string][]string{"local": {"init", "--scope", "local"}, "user": {"init", "--scope", "user"}, "plugin": nil} {
		t.Run(way, func(t *testing.T) {
			p := newProject(t)
			mustSucceed(p, p.Gatehouse("uninstall"))
			host, tool := claude{}, "mcp__gatehouse__tdd_status"
			if install != nil {
				mustSucceed(p, p.Gatehouse(install...))
			} else {
				program := filepath.Join(toolsFolder(p), "node_modules", ".bin", "claude")
				for _, args := range [][]string{
					{"validate", "--strict", filepath.Join(testbed.Source, ".plugin")}, {"validate", "--strict", testbed.Source},
					{"marketplace", "add", testbed.Source}, {"install", "gatehouse@gatehouse"},
				} {
					mustSucceed(p, p.Run("", program, slices.Insert(args, 0, "plugin")...))
				}
				tool = "mcp__plugin_gatehouse_gatehouse__tdd_status"
				host.flags = []string{"--allowedTools", tool}
			}
			p.Write(stateFile, currentState)
			c := host.run(p, claudeBash("rm "+stateFile), call(tool, testbed.JSON{}), say("Done."))
			c.wantShownAfter(0, "STATE FILE GUARD")
			c.wantShownAfter(1, "no_run")
			mustSucceed(p, p.Gatehouse("doctor"))
		})
	}
}
