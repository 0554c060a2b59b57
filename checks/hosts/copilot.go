package hosts

import "time"

// Copilot describes GitHub Copilot CLI. With events named as Claude Code's, it names its tools in that way too.
var Copilot = &Host{
	Name:  "copilot",
	Title: "Copilot CLI",

	Events: Events{
		SessionStart: "SessionStart",
		Prompt:       "UserPromptSubmit",
		BeforeTool:   "PreToolUse",
		AfterTool:    "PostToolUse",
		Stop:         "Stop",
	},
	Tools: append([]Tool{
		{Name: "Write", Role: WriteFile},
		{Name: "Edit", Role: ReplaceText},
		{Name: "Bash", Role: RunCommand, isPowerShell: onWindows},
		{Name: "read_bash", Role: ReadCommand, optionalAt: []string{"PostToolUse"}},
		{Name: "Read", Role: ReadFile, optionalAt: []string{"PostToolUse"}},
		{Name: "gatehouse-.*", Role: AskGatehouse, notInMatcher: true},
	}, serverTools(".*-", ".*", "PreToolUse", "PostToolUse")...),
	TimeoutUnit:        time.Second,
	ProjectDirVariable: "COPILOT_PROJECT_DIR",

	Folder:         ".github",
	SharesFolder:   true,
	userFolder:     func() string { return inHome(".copilot") },
	folderVariable: "COPILOT_HOME",
	hooksFile:      "hooks/gatehouse.json",
	// The first two are a project's, and the others the user's.
	hookStateFiles: []string{"copilot/settings.local.json", "copilot/settings.json", "settings.json", "config.json"},
	AllowsComments: true,

	HooksOff:    Setting{Key: "disableAllHooks", Value: true},
	TrustAdvice: "Start Copilot CLI in the project, and trust the folder.",

	Server: Server{place: copilotServerPlace},
}

// copilotServerPlace leaves .mcp.json to Claude Code, so that either host can be uninstalled alone.
func copilotServerPlace(h *Host, root string, scope Scope) ServerPlace {
	name := "mcp.json"
	if scope == User {
		name = "mcp-config.json"
	}
	return ServerPlace{File: h.settingsFile(root, scope, name), Keys: []string{"mcpServers"}}
}
