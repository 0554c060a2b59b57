package hosts

import (
	"cmp"
	"os"
	"path/filepath"
	"time"
)

// OpenCode describes OpenCode. It has no hook commands, so a plugin hands its events to hookshim.
var OpenCode = &Host{
	Name:  "opencode",
	Title: "OpenCode",

	Events: Events{
		SessionStart: "session.created",
		Prompt:       "chat.message",
		BeforeTool:   "tool.execute.before",
		AfterTool:    "tool.execute.after",
		Stop:         "session.idle",
	},
	Tools: append([]Tool{
		{Name: "write", Role: WriteFile},
		{Name: "edit", Role: ReplaceText},
		{Name: "apply_patch", Role: ApplyPatch},
		{Name: "bash", Role: RunCommand, isPowerShell: onWindows},
		{Name: "todowrite", Role: ListTodos},
		{Name: "read", Role: ReadFile},
		{Name: "gatehouse_.*", Role: AskGatehouse, notInMatcher: true},
	}, serverTools(".*_", ".*_", "tool.execute.before", "tool.execute.after")...),
	TimeoutUnit: time.Millisecond,

	Folder:     ".opencode",
	userFolder: openCodeUserFolder,
	hooksFile:  "plugins/gatehouse.js",
	UsesScript: true,

	TrustAdvice:      "Start OpenCode again, so that it loads the plugin.",
	TrustsEachChange: true,

	Server: Server{place: serverBesideHooks},
}

func openCodeUserFolder() string {
	return filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), inHome(".config")), "opencode")
}
