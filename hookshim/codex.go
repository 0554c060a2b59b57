package hookshim

import (
	"encoding/json"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
)

// Codex ignores a reply that has any key it does not know, and cannot ask the person.
var codex = &host{
	name:       "codex",
	recognises: func(p payload) bool { return p.Turn != nil || p.Tool == "apply_patch" },
	prompt:     "UserPromptSubmit", stop: "Stop", toolEvents: []string{"PreToolUse", "PostToolUse"},
	tools: []tool{
		{[]string{"apply_patch"}, edits, reads(func(input struct{ Command string }, _ payload, action *gate.Action) error {
			return readPatch(input.Command, action)
		})},
		// The response is the bare output, with no exit code.
		{[]string{"Bash"}, runs, reads(func(input struct{ Command string }, p payload, action *gate.Action) error {
			action.Command = input.Command
			_ = json.Unmarshal(p.Response, &action.Result.Output)
			return nil
		})},
	},
	isOurTool: func(name string) bool { return strings.HasPrefix(name, "mcp__gatehouse__") },
	reply: func(call hookCall, verdict gate.Verdict) reply {
		r := commonReply(call, verdict)
		if r.Decision != "" && call.event == "PreToolUse" {
			return reply{SystemMessage: r.SystemMessage, Specific: specific{Event: call.event, Permission: "deny", Reason: r.Reason}}
		}
		return r
	},
}
