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
		return readVSCodePatch
	case hosts.RunCommand:
		return readVSCodeCommand
	case hosts.ReadFile:
		return readDocument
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
func readVSCodeReplacements(p payload, action *gate.Action) error {
	var input struct{ Replacements list[camelCaseEdit] }
	if err := json.Unmarshal(p.Input, &input); err != nil {
		return err
	}
	var files []gate.File
	for _, edit := range input.Replacements {
		i := slices.IndexFunc(files, func(file gate.File) bool { return file.Path == edit.FilePath })
		if i < 0 {
			files = append(files, edit.file())
		} else {
			files[i].Replacements = append(files[i].Replacements, edit.file().Replacements...)
		}
	}
	for _, file := range files {
		if err := addFile(action, file); err != nil {
			return err
		}
	}
	return nil
}

func readVSCodePatch(p payload, action *gate.Action) error {
	var input struct{ Input string }
	if err := json.Unmarshal(p.Input, &input); err != nil {
		return err
	}
	return readPatch(input.Input, action)
}

func readVSCodeCommand(p payload, action *gate.Action) error {
	var input struct {
		Command, Mode string
		IsBackground  bool
	}
	if err := json.Unmarshal(p.Input, &input); err != nil {
		return err
	}
	action.Command = input.Command
	action.Result.Unfinished = input.IsBackground || input.Mode == "async"
	// The response is text, with no field for the exit code. There is none before the command has run.
	_ = json.Unmarshal(p.Response, &action.Result.Output)
	return nil
}
