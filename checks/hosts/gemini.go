package hosts

import (
	"cmp"
	"os"
	"path/filepath"
	"time"
)

// Gemini describes Gemini CLI.
var Gemini = &Host{
	Name:  "gemini",
	Title: "Gemini CLI",

	Events: Events{
		SessionStart: "SessionStart",
		Prompt:       "BeforeAgent",
		BeforeTool:   "BeforeTool",
		AfterTool:    "AfterTool",
		Stop:         "AfterAgent",
	},
	Tools: withServerTools([]Tool{
		{Name: "write_file", Role: WriteFile},
		{Name: "replace", Role: ReplaceText},
		{Name: "run_shell_command", Role: RunCommand, isPowerShell: onWindows},
		{Name: "write_todos", Role: ListTodos},
		{Name: "read_file", Role: ReadFile, optionalAt: []string{"AfterTool"}},
		{Name: "enter_plan_mode", Role: EnterPlanMode, optionalAt: []string{"AfterTool"}},
		{Name: "exit_plan_mode", Role: ProposePlan, optionalAt: []string{"BeforeTool", "AfterTool"}},
		{Name: "mcp_gatehouse_.*", Role: AskGatehouse, notInMatcher: true},
	}, "_", "BeforeTool", "AfterTool"),
	TimeoutUnit:        time.Millisecond,
	ProjectDirVariable: "GEMINI_PROJECT_DIR",
	HookLabelKey:       "name",

	Folder:         ".gemini",
	userFolder:     geminiUserFolder,
	hooksFile:      "settings.json",
	AllowsComments: true,

	HooksOff:         Setting{Key: "hooksConfig.enabled", Value: false},
	DisabledHooksKey: "hooksConfig.disabled",
	TrustAdvice:      "Start Gemini CLI in the project's root, and trust the folder.",

	Server: Server{
		place:                serverBesideHooks,
		AllowedToolsKey:      "tools.allowed",
		ReplacesAllowedTools: true,
		ToolPrefix:           "mcp_gatehouse_",
		DenyListKey:          "mcp.excluded",
		AllowListKey:         "mcp.allowed",
	},
}

// geminiUserFolder follows a variable that stands for the home folder, and not for the settings' own.
func geminiUserFolder() string {
	return filepath.Join(cmp.Or(os.Getenv("GEMINI_CLI_HOME"), homeFolder()), ".gemini")
}
