package hookshim

import (
	"encoding/json"
	"slices"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/hosts"
)

var vsCodeAdapter = &adapter{
	host:       hosts.VSCode,
	borrows:    []*hosts.Host{hosts.Claude, hosts.Copilot},
	recognises: isVSCodePayload,
	readerFor:  vsCodeReader,
	reply:      claudeReply,
	translate:  translateForVSCode,
}

// isVSCodePayload tells VS Code from Copilot CLI. A tool call shows which by the tool's name.
// At other events Copilot CLI names a transcript only when it stops, and then it also gives a reason.
func isVSCodePayload(p payload) bool {
	if !isCopilotPayload(p) {
		return false
	}
	if p.Tool != "" {
		role, _ := hosts.VSCode.ToolCall(p.Event, p.Tool)
		return role != ""
	}
	return p.Transcript != "" && p.StopReason == ""
}

func vsCodeReader(role hosts.Role) toolReader {
	switch role {
	case hosts.WriteFile, hosts.ReplaceText:
		return readCamelCaseEdit
	case hosts.ReplaceMany:
		return readVSCodeReplacements
	case hosts.ApplyPatch:
		return patchReader("input")
	case hosts.RunCommand:
		return readVSCodeCommand
	}
	return nil
}

// translateForVSCode moves the block of a stop to where VS Code reads it.
func translateForVSCode(call hookCall, r reply) []any {
	if call.Kind == gate.Stop && r.blocks() {
		r.EventOutput = eventOutput{Event: call.event, StopDecision: r.Decision, StopReason: r.Reason}
	}
	return r.lines()
}

// readVSCodeReplacements gathers the replacements of each file, so that the file is judged as it will end up.
func readVSCodeReplacements(c *toolCall) {
	var input struct{ Replacements list[camelCaseEdit] }
	c.decodeInput(&input)
	var files []gate.File
	for _, edit := range input.Replacements {
		i := slices.IndexFunc(files, func(file gate.File) bool { return file.Path == edit.FilePath })
		if i < 0 {
			files = append(files, edit.file())
		} else {
			files[i].Replacements = append(files[i].Replacements, edit.file().Replacements...)
		}
	}
	c.addFiles(files...)
}

func readVSCodeCommand(c *toolCall) {
	var input struct {
		Command, Mode string
		IsBackground  bool
	}
	c.decodeInput(&input)
	c.action.Command = input.Command
	c.action.Result.Unfinished = input.IsBackground || input.Mode == "async"
	// The response is text, with no field for the exit code. There is none before the command has run.
	_ = json.Unmarshal(c.Response, &c.action.Result.Output)
}
