package hosts

import "time"

// Codex describes Codex.
var Codex = &Host{
	Name:  "codex",
	Title: "Codex",

	Events: Events{
		SessionStart: "SessionStart",
		Prompt:       "UserPromptSubmit",
		BeforeTool:   "PreToolUse",
		AfterTool:    "PostToolUse",
		Stop:         "Stop",
	},
	Tools: withServerTools([]Tool{
		{Name: "apply_patch", Role: ApplyPatch, Aliases: []string{"Edit", "Write"}},
		{Name: "Bash", Role: RunCommand, isPowerShell: onWindows},
		{Name: "mcp__gatehouse__.*", Role: AskGatehouse, notInMatcher: true},
	}, "__", "PreToolUse", "PostToolUse"),
	TimeoutUnit:           time.Second,
	HasWindowsCommand:     true,
	HooksStartInSubfolder: true,

	Folder:         ".codex",
	folderVariable: "CODEX_HOME",
	hooksFile:      "hooks.json",
	hookStateFiles: []string{codexConfigFile},

	TrustAdvice: "Start Codex, trust the folder, and trust each gatehouse hook under /hooks; " +
		"until then Codex silently skips them.",
	TrustsEachChange: true,

	Server: Server{
		place:     codexServerPlace,
		TOMLTable: codexServerTable,
	},
}

const codexConfigFile = "config.toml"

// codexServerTable loads the tools at the start, waits long enough for a test run,
// and passes on the variables that Codex would remove from the server's environment.
const codexServerTable = `[mcp_servers.gatehouse]
%s
omit_tools_from = ["deferred"]
tool_timeout_sec = %d
env_vars = ["VALIDATION_CLIENT", "TDD_GUARD_MODEL_VERSION", "TDD_GUARD_ANTHROPIC_API_KEY", "ISDLC_PROJECT"]
`

func codexServerPlace(h *Host, root string, scope Scope) ServerPlace {
	return ServerPlace{File: h.settingsFile(root, scope, codexConfigFile), Keys: []string{"mcp_servers"}}
}
