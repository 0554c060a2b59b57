package hookshim

import (
	"encoding/json"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/hosts"
)

var codexAdapter = &adapter{
	host:       hosts.Codex,
	recognises: isCodexPayload,
	readerFor:  codexReader,
	adjust:     adjustCodexAction,
	reply:      codexReply,
}

func isCodexPayload(p payload) bool {
	role, _ := hosts.Codex.ToolCall(p.Event, p.Tool)
	return p.Turn != nil || role == hosts.ApplyPatch
}

func codexReader(role hosts.Role) toolReader {
	switch role {
	case hosts.ApplyPatch:
		return patchReader("command")
	case hosts.RunCommand:
		return readCodexCommand
	}
	return nil
}

func adjustCodexAction(p payload, action *gate.Action) {
	if action.Kind == gate.Stop {
		action.HidesNotices = lastCodexTrigger(p.Transcript) == "exec"
	}
}

// codexReply never asks the person, which Codex cannot do. Codex ignores a reply that has a key it does not know.
func codexReply(call hookCall, verdict gate.Verdict) reply {
	r := commonReply(call, verdict)
	if r.blocks() && call.event == hosts.Codex.Events.BeforeTool {
		return permissionReply(call, verdict, "deny", r.Reason)
	}
	return r
}

func readCodexCommand(c *toolCall) {
	var input struct{ Command string }
	c.decodeInput(&input)
	c.action.Command = input.Command
	// The response is the output alone, with no exit code. There is none before the command has run.
	_ = json.Unmarshal(c.Response, &c.action.Result.Output)
	c.action.Result.Source = codexRecord{transcript: c.Transcript, call: c.ToolUse}
}
