package hosts

import (
	"cmp"
	"os"
	"path/filepath"
	"time"
)

// Claude describes Claude Code.
var Claude = &Host{
	Name:  "claude",
	Title: "Claude Code",

	Events: Events{
		SessionStart: "SessionStart",
		Prompt:       "UserPromptSubmit",
		BeforeTool:   "PreToolUse",
		AfterTool:    "PostToolUse",
		AfterFailure: "PostToolUseFailure",
		Stop:         "Stop",
		SessionEnd:   "SessionEnd",
	},
	Tools: withServerTools([]Tool{
		{Name: "Write", Role: WriteFile},
		{Name: "Edit", Role: ReplaceText},
		{Name: "MultiEdit", Role: ReplaceMany},
		{Name: "NotebookEdit", Role: EditCell},
		{Name: "Bash", Role: RunCommand},
		{Name: "PowerShell", Role: RunCommand, isPowerShell: true, optionalAt: []string{"PreToolUse", "PostToolUse", "PostToolUseFailure"}},
		{Name: "Agent", Role: Delegate},
		{Name: "Task", Role: Delegate},
		{Name: "Skill", Role: UseSkill},
		{Name: "TodoWrite", Role: ListTodos},
		{Name: "TaskCreate", Role: NoteTodo},
		{Name: "TaskUpdate", Role: NoteTodo},
		{Name: "ExitPlanMode", Role: ProposePlan, optionalAt: []string{"PreToolUse"}},
		{Name: "EnterPlanMode", Role: EnterPlanMode, optionalAt: []string{"PostToolUse"}},
		// Two slashes begin an absolute path. Reading any other file starts no process.
		{Name: "Read", Role: ReadFile, optionalAt: []string{"PostToolUse"}, condition: "Read(//**/*.md)"},
		{Name: "CronCreate", Role: SchedulePrompt, optionalAt: []string{"PreToolUse"}},
		{Name: "ScheduleWakeup", Role: SchedulePrompt, optionalAt: []string{"PreToolUse"}},
		// A plugin's server has the plugin's name before its own.
		{Name: "mcp__.*gatehouse__.*", Role: AskGatehouse},
	}, "__", "PreToolUse", "PostToolUse"),
	TimeoutUnit:        time.Second,
	ProjectDirVariable: "CLAUDE_PROJECT_DIR",
	HookLabelKey:       "statusMessage",
	HooksLeaveProject:  true,

	Folder:         ".claude",
	folderVariable: "CLAUDE_CONFIG_DIR",
	hooksFile:      "settings.json",
	localHooksFile: "settings.local.json",
	ManagedFiles: []string{
		"/etc/claude-code/managed-settings.json",
		"/Library/Application Support/ClaudeCode/managed-settings.json",
		`C:\Program Files\ClaudeCode\managed-settings.json`,
	},

	HooksOff:       Setting{Key: "disableAllHooks", Value: true},
	PluginOffVerbs: []string{"disable", "uninstall", "remove", "rm"},
	TrustAdvice:    "Start Claude Code in the project's root, trust the folder, and approve the gatehouse server.",

	Server: Server{
		place:           claudeServerPlace,
		NeedsAlwaysLoad: true,
		AllowedToolsKey: "permissions.allow",
		ToolPrefix:      "mcp__gatehouse__",
		DenyListKey:     "disabledMcpjsonServers",
	},
}

func claudeServerPlace(h *Host, root string, scope Scope) ServerPlace {
	// This file is beside the user's .claude folder, unless that folder has been moved.
	userFile := filepath.Join(cmp.Or(os.Getenv(h.folderVariable), homeFolder()), ".claude.json")
	switch scope {
	case Project:
		return ServerPlace{File: filepath.Join(root, ".mcp.json"), Keys: []string{"mcpServers"}}
	case Local:
		return ServerPlace{File: userFile, Keys: []string{"projects", filepath.ToSlash(root), "mcpServers"}}
	case User:
		return ServerPlace{File: userFile, Keys: []string{"mcpServers"}}
	}
	return ServerPlace{}
}
