package hookshim

import (
	"cmp"
	"encoding/json"
	"strconv"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/hosts"
)

var copilotAdapter = &adapter{
	host:       hosts.Copilot,
	borrows:    []*hosts.Host{hosts.Claude},
	recognises: isCopilotPayload,
	readerFor:  copilotReader,
	adjust:     adjustCopilotAction,
	reply:      copilotReply,
	translate:  translateForCopilot,
}

func isCopilotPayload(p payload) bool {
	return p.Timestamp != nil && p.PermissionMode == "" && hosts.Copilot.Events.Has(p.Event)
}

func copilotReader(role hosts.Role) toolReader {
	switch role {
	case hosts.WriteFile, hosts.ReplaceText:
		return readCopilotEdit
	case hosts.RunCommand:
		return readCopilotCommand
	case hosts.ReadCommand:
		return readCopilotOutput
	}
	return nil
}

func adjustCopilotAction(p payload, action *gate.Action) {
	action.EchoesStop = true
	// A subagent has a session of its own, and a stop of its own.
	action.Conversation = cmp.Or(p.Parent, p.Session)
	if action.Kind == gate.Stop && p.Subagent != "" {
		action.Kind = gate.Unrelated
	}
}

func copilotReply(call hookCall, verdict gate.Verdict) reply {
	if call.Kind == gate.Prompted {
		return keptPromptReply(call, verdict)
	}
	return claudeReply(call, verdict)
}

// translateForCopilot works around two keys that Copilot CLI ignores. It shows the person only
// lines of progress, and after any event but the one before a tool it reads context only at the top.
func translateForCopilot(call hookCall, r reply) []any {
	type progress struct {
		Type    string `json:"type"`
		Message string `json:"message"`
	}
	type topContext struct {
		Context string `json:"additionalContext"`
	}
	var lines []any
	if r.SystemMessage != "" {
		lines = append(lines, progress{Type: "progress", Message: r.SystemMessage})
		r.SystemMessage = ""
	}
	if r.EventOutput.Context != "" && call.event != hosts.Copilot.Events.BeforeTool {
		return append(lines, topContext{r.EventOutput.Context})
	}
	return append(lines, r.lines()...)
}

// readCopilotEdit also reads apply_patch, which arrives as Edit with the patch for its whole input.
func readCopilotEdit(c *toolCall) {
	var patch string
	if json.Unmarshal(c.Input, &patch) == nil {
		c.readPatch(patch)
		return
	}
	var input struct {
		Path    string
		Content *string `json:"file_text"`
		Old     string  `json:"old_str"`
		New     string  `json:"new_str"`
	}
	c.decodeInput(&input)
	file := gate.File{Path: input.Path, Content: input.Content}
	if input.Content == nil {
		file.Replacements = []gate.Replacement{{Old: input.Old, New: input.New}}
	}
	c.addFiles(file)
}

func readCopilotCommand(c *toolCall) {
	var input struct{ Command string }
	c.decodeInput(&input)
	c.action.Command = input.Command
	if c.action.Kind == gate.Ran {
		c.action.Result = copilotResult(c.Result.Text)
	}
}

func readCopilotOutput(c *toolCall) {
	c.action.Background = copilotOutput(copilotResult(c.Result.Text))
}

// copilotOutput is what a command in the background has printed since the agent last looked.
type copilotOutput gate.Result

func (next copilotOutput) Complete(given gate.Result) gate.Result {
	if next.Task != given.Task {
		return given
	}
	whole := gate.Result(next)
	whole.Output = wholeOutput(given) + wholeOutput(whole)
	whole.OutputFile = ""
	whole.Partial = given.Partial
	return whole
}

func wholeOutput(result gate.Result) string {
	return cmp.Or(string(readTail(result.OutputFile, payloadLimit)), result.Output)
}

func cutLastLine(text string) (before, lastLine string) {
	start := strings.LastIndex(text, "\n") + 1
	return text[:start], text[start:]
}

// copilotResult reads the text that the model is shown for a command. Its last line is like
// "<shellId: 0 completed with exit code 1>" or "<command with shellId: 0 is still running …>".
func copilotResult(text string) gate.Result {
	output, lastLine := cutLastLine(text)
	_, fromTask, _ := strings.Cut(strings.TrimSuffix(lastLine, ">"), "shellId: ")
	task, _, _ := strings.Cut(fromTask, " ")
	result := gate.Result{Output: output, Task: task, Unfinished: true}
	_, code, _ := strings.Cut(fromTask, " with exit code ")
	if exitCode, err := strconv.Atoi(code); err == nil {
		result.ExitCode = &exitCode
		result.Unfinished = false
	}
	firstLine, _, _ := strings.Cut(text, "\n")
	if strings.HasPrefix(firstLine, "Output too large") {
		_, result.OutputFile, _ = strings.Cut(firstLine, "Saved to: ")
	}
	return result
}
