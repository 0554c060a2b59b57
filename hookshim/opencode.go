package hookshim

import (
	"encoding/json"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/hostpath"
	"github.com/gatehouse/gatehouse/checks/hosts"
)

// openCodeAdapter talks to the plugin that init writes. The tools' inputs and results are OpenCode's own.
var openCodeAdapter = &adapter{
	host:       hosts.OpenCode,
	recognises: func(p payload) bool { return hosts.OpenCode.Events.Has(p.Event) },
	readerFor:  openCodeReader,
	adjust:     adjustOpenCodeAction,
	reply:      openCodeReply,
}

func openCodeReader(role hosts.Role) toolReader {
	switch role {
	case hosts.WriteFile, hosts.ReplaceText:
		return readCamelCaseEdit
	case hosts.ApplyPatch:
		return patchReader("patchText")
	case hosts.RunCommand:
		return readOpenCodeCommand
	case hosts.ListTodos:
		return readClaudeTodos
	}
	return nil
}

func adjustOpenCodeAction(_ payload, action *gate.Action) {
	action.WarnsLate = true
}

func openCodeReply(call hookCall, verdict gate.Verdict) reply {
	if call.Kind == gate.Prompted {
		return keptPromptReply(call, verdict)
	}
	r := commonReply(call, verdict)
	if r.blocks() && call.event == hosts.OpenCode.Events.BeforeTool {
		r.Decision = "deny"
	}
	return r
}

// camelCaseEdit is a whole file or one replacement, as OpenCode and VS Code give it.
type camelCaseEdit struct {
	FilePath             string
	Content              *string
	OldString, NewString string
	ReplaceAll           bool
}

func (e camelCaseEdit) file() gate.File {
	file := gate.File{Path: e.FilePath, Content: e.Content}
	if e.Content == nil {
		file.Replacements = []gate.Replacement{{Old: e.OldString, New: e.NewString, All: e.ReplaceAll}}
	}
	return file
}

func readCamelCaseEdit(c *toolCall) {
	var input camelCaseEdit
	c.decodeInput(&input)
	c.addFiles(input.file())
}

func readOpenCodeCommand(c *toolCall) {
	var input struct{ Command, Workdir string }
	c.decodeInput(&input)
	c.action.Command = input.Command
	c.action.Dir = hostpath.Absolute(c.action.Dir, input.Workdir)
	if c.action.Kind != gate.Ran {
		return
	}
	var response struct {
		Output   string
		Metadata struct {
			// Exit is null for a command that was stopped.
			Exit       *int
			OutputPath string
		}
	}
	_ = json.Unmarshal(c.Response, &response) // a response in another form counts as an interrupted command
	c.action.Result = gate.Result{
		Output:      response.Output,
		OutputFile:  response.Metadata.OutputPath,
		ExitCode:    response.Metadata.Exit,
		Interrupted: response.Metadata.Exit == nil,
	}
}
