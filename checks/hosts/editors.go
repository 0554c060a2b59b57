package hosts

// These editors run the hooks in other hosts' settings. Nothing is installed for them, so they are not in [All].
// They are described from their documentation, and no test runs them.

// Cursor describes Cursor, which loads Claude Code's settings and sends its own names.
var Cursor = &Host{
	Name:  "cursor",
	Title: "Cursor",

	Events: Events{
		SessionStart: "sessionStart",
		Prompt:       "beforeSubmitPrompt",
		BeforeTool:   "preToolUse",
		AfterTool:    "postToolUse",
		AfterFailure: "postToolUseFailure",
		Stop:         "stop",
	},
	Tools: []Tool{
		{Name: "Write", Role: WriteFile},
		{Name: "Shell", Role: RunCommand, isPowerShell: onWindows},
		{Name: "Read", Role: ReadFile},
	},
}

// VSCode describes the local agent of Visual Studio Code, which loads Claude Code's and Copilot CLI's settings.
var VSCode = &Host{
	Name:  "vscode",
	Title: "VS Code",

	Events: Copilot.Events,
	Tools: []Tool{
		{Name: "create_file", Role: WriteFile},
		{Name: "replace_string_in_file", Role: ReplaceText},
		{Name: "multi_replace_string_in_file", Role: ReplaceMany},
		{Name: "apply_patch", Role: ApplyPatch},
		{Name: "run_in_terminal", Role: RunCommand, isPowerShell: onWindows},
		{Name: "read_file", Role: ReadFile},
	},
}
