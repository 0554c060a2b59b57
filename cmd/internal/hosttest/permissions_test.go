package hosttest

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

func TestClaudeAsksOnlyForToolsThatChangeSomething(t *testing.T) {
	p := newProjectWithPlan(t)
	trust := testbed.JSON{"projects": testbed.JSON{p.Dir: testbed.JSON{"hasTrustDialogAccepted": true}}}
	p.Write(filepath.Join(p.Home, ".claude.json"), encode(trust))
	m := startModel(p, anthropicAPI, []turn{
		call("mcp__gatehouse__check_blast_radius", testbed.JSON{}),
		call("mcp__gatehouse__run_tests", testbed.JSON{}),
		say("Done."),
	})
	p.Env = slices.Concat(p.Env, claudeEnvironment(m))
	c := converse(p, m, "Do the task.", "claude", "-p", "--permission-mode", "default")
	c.wantShownAfter(0, "docs/api.md")
	c.wantShownAfter(1, "haven't granted it")
}

func TestGeminiKeepsThePersonsAllowedTools(t *testing.T) {
	p := newProject(t)
	p.Write(filepath.Join(p.Home, ".gemini", "settings.json"), `{"tools": {"allowed": ["run_shell_command(touch)"]}}`)
	mustSucceed(p, p.Gatehouse("init", "--host", "gemini"))
	runGeminiWith(p, "--approval-mode=default", geminiShell("touch made.txt"), say("Done."))
	wantParts(t, "the new files", p.Git("status", "--porcelain"), "made.txt")
}

func TestGeminiNeedsNoApprovalForReadOnlyToolsWithTheDocumentedPolicy(t *testing.T) {
	p := newProjectWithPlan(t)
	mustSucceed(p, p.Gatehouse("init", "--host", "gemini"))
	_, rest, _ := strings.Cut(p.Read(filepath.Join(testbed.Source, "docs", "setup.md")), "```toml\n")
	policy, _, _ := strings.Cut(rest, "```")
	p.Write(filepath.Join(p.Home, ".gemini", "policies", "gatehouse.toml"), policy)
	c := runGeminiWith(p, "--approval-mode=default", call("mcp_gatehouse_check_blast_radius", testbed.JSON{}), say("Done."))
	c.wantShownAfter(0, "docs/api.md")
	if _, isOffered := c.requests[0].tools["mcp_gatehouse_run_tests"]; isOffered {
		t.Error("the policy allows run_tests too")
	}
}

func TestCopilotAsksOnlyForToolsThatChangeSomething(t *testing.T) {
	p := newProject(t)
	mustSucceed(p, p.Gatehouse("init", "--host", "copilot"))
	c := runCopilotWith(p, nil,
		call("gatehouse-check_blast_radius", testbed.JSON{}),
		call("gatehouse-run_tests", testbed.JSON{}),
		say("Done."),
	)
	c.wantShownAfter(0, "No plan is active")
	c.wantShownAfter(1, "Permission denied")
}

func TestCodexRunsTestsInItsSandboxModeOnlyOnceApproved(t *testing.T) {
	p := newProjectWithPlan(t)
	mustSucceed(p, p.Gatehouse("init", "--host", "codex"))
	p.Write(".gatehouse/config.toml", `test.command = "echo ran > ran.txt"`)
	const config = ".codex/config.toml"
	p.Write(config, "sandbox_mode = \"workspace-write\"\n"+p.Read(config))
	runTests := call("mcp__gatehouse__run_tests", testbed.JSON{})
	c := runCodex(p, call("mcp__gatehouse__check_blast_radius", testbed.JSON{}), runTests, say("Done."))
	c.wantShownAfter(0, "docs/api.md")
	c.wantShownAfter(1, "approval")

	p.Write(config, p.Read(config)+"tools.run_tests.approval_mode = \"approve\"\n")
	runCodex(p, runTests, say("Done."))
	wantParts(t, "the test's output", p.Read("ran.txt"), "ran")
}
