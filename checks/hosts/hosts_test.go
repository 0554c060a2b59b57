package hosts

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/checks/gate"
)

func TestMatchersAreDerivedFromTheTools(t *testing.T) {
	const (
		files      = "mcp__.*__write_file|mcp__.*__edit_file|mcp__.*__move_file"
		forgeTools = "mcp__.*_create_pull_request|mcp__.*_update_pull_request|mcp__.*_update_pull_request_draft_state|" +
			"mcp__.*_ready_for_review|mcp__.*_create_merge_request|mcp__.*_update_merge_request|mcp__.*_save_merge_request|" +
			"mcp__.*_repo_pull_request_write"
	)
	inGemini := strings.NewReplacer("__", "_").Replace
	want := map[*Host][]string{
		Claude: {
			"SessionStart ",
			"UserPromptSubmit ",
			"PreToolUse ^(Write|Edit|MultiEdit|NotebookEdit|Bash|PowerShell|Agent|Task|Skill|TodoWrite|TaskCreate|TaskUpdate|" +
				"ExitPlanMode|CronCreate|ScheduleWakeup|mcp__.*gatehouse__.*|" + files + "|" + forgeTools + ")$",
			"PostToolUse ^(Write|Edit|MultiEdit|NotebookEdit|Bash|PowerShell|Agent|Task|ExitPlanMode|EnterPlanMode|" + files + ")$",
			"PostToolUse Read",
			"PostToolUseFailure Bash|PowerShell",
			"Stop ",
			"SessionEnd ",
		},
		Codex: {
			"SessionStart ",
			"UserPromptSubmit ",
			"PreToolUse ^(apply_patch|Bash|" + files + "|" + forgeTools + ")$",
			"PostToolUse ^(apply_patch|Bash|" + files + ")$",
			"Stop ",
		},
		Gemini: {
			"SessionStart ",
			"BeforeAgent ",
			"BeforeTool ^(write_file|replace|run_shell_command|write_todos|exit_plan_mode|" + inGemini(files+"|"+forgeTools) + ")$",
			"AfterTool ^(write_file|replace|run_shell_command|read_file|enter_plan_mode|exit_plan_mode|" + inGemini(files) + ")$",
			"AfterAgent ",
		},
	}
	for host := range want {
		var got []string
		for _, hook := range host.Hooks() {
			got = append(got, hook.Event+" "+hook.Matcher())
		}
		if !slices.Equal(got, want[host]) {
			t.Errorf("%s has the hooks %q, want %q", host.Name, got, want[host])
		}
	}
}

func TestToolCallsBecomeKindsOfAction(t *testing.T) {
	for _, test := range []struct {
		host        *Host
		event, tool string
		want        gate.Kind
	}{
		{Claude, "PreToolUse", "Edit", gate.Edit},
		{Claude, "PostToolUseFailure", "Edit", gate.Unrelated},
		{Claude, "PostToolUseFailure", "Bash", gate.Ran},
		{Claude, "PreToolUse", "BashOutput", gate.Unrelated},
		{Claude, "PreToolUse", "ExitPlanMode", gate.PlanProposed},
		{Claude, "PostToolUse", "ExitPlanMode", gate.PlanApproved},
		{Claude, "PreToolUse", "mcp__gatehouse__status", gate.Ask},
		{Claude, "PreToolUse", "mcp__plugin_gatehouse_gatehouse__status", gate.Ask},
		{Claude, "PostToolUse", "mcp__gatehouse__status", gate.Unrelated},
		{Claude, "PreToolUse", "mcp__other__status", gate.Unrelated},
		{Codex, "PreToolUse", "Edit", gate.Unrelated},
		{Codex, "", "Bash", gate.Unrelated},
		{Gemini, "BeforeTool", "mcp_gatehouse_status", gate.Ask},
		{Copilot, "PreToolUse", "github-mcp-server-create_pull_request", gate.CallForge},
		{Copilot, "PreToolUse", "files-write_file", gate.Edit},
		{OpenCode, "tool.execute.before", "github_create_pull_request", gate.CallForge},
		{OpenCode, "tool.execute.before", "gatehouse_tdd_status", gate.Ask},
		{Gemini, "PreToolUse", "replace", gate.Unrelated},
	} {
		_, got := test.host.ToolCall(test.event, test.tool)
		if got != test.want {
			t.Errorf("%s: %s of %s is %q, want %q", test.host.Name, test.event, test.tool, got, test.want)
		}
	}
}

func TestSettingsAreFoundInEachScope(t *testing.T) {
	t.Setenv("HOME", "home")
	t.Setenv("USERPROFILE", "home")
	t.Setenv("CLAUDE_CONFIG_DIR", "")
	t.Setenv("CODEX_HOME", "moved")
	for _, test := range []struct {
		host          *Host
		scope         Scope
		hooks, server string
	}{
		{Claude, Project, "root/.claude/settings.json", "root/.mcp.json"},
		{Claude, Local, "root/.claude/settings.local.json", "home/.claude.json"},
		{Claude, User, "home/.claude/settings.json", "home/.claude.json"},
		{Codex, Project, "root/.codex/hooks.json", "root/.codex/config.toml"},
		{Codex, Local, "", ""},
		{Codex, User, "moved/hooks.json", "moved/config.toml"},
		{Gemini, User, "home/.gemini/settings.json", "home/.gemini/settings.json"},
	} {
		hooks := filepath.ToSlash(test.host.HooksFile("root", test.scope))
		server := filepath.ToSlash(test.host.ServerPlace("root", test.scope).File)
		if hooks != test.hooks || server != test.server {
			t.Errorf("%s, %s: got %q and %q, want %q and %q", test.host.Name, test.scope, hooks, server, test.hooks, test.server)
		}
	}
}
