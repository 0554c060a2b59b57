package hookshim

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/gatehouse/gatehouse/checks"
	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/hostpath"
	"github.com/gatehouse/gatehouse/checks/hosts"
)

var geminiAdapter = &adapter{
	host:       hosts.Gemini,
	recognises: isGeminiPayload,
	readerFor:  geminiReader,
	adjust:     adjustGeminiAction,
	reply:      geminiReply,
}

func adjustGeminiAction(_ payload, action *gate.Action) {
	action.WarnsLate = true
	action.EchoesStop = true
}

func isGeminiPayload(p payload) bool {
	// The other hosts have the same name for this one event.
	if p.Event == hosts.Gemini.Events.SessionStart {
		return p.Timestamp != nil && p.Source != "new"
	}
	return strings.HasPrefix(p.Event, "Before") || strings.HasPrefix(p.Event, "After")
}

func geminiReader(role hosts.Role) toolReader {
	switch role {
	case hosts.WriteFile, hosts.ReplaceText:
		return func(c *toolCall) { readGeminiEdit(role, c) }
	case hosts.RunCommand:
		return readGeminiCommand
	case hosts.ListTodos:
		return readGeminiTodos
	case hosts.ProposePlan:
		return readGeminiPlan
	}
	return nil
}

func geminiReply(call hookCall, verdict gate.Verdict) reply {
	r := commonReply(call, verdict)
	if call.event != hosts.Gemini.Events.BeforeTool {
		return r
	}
	// Before a tool, Gemini CLI shows the agent nothing but the reason for a denial.
	r.EventOutput = eventOutput{}
	if r.blocks() {
		r.Decision = "deny"
	}
	return r
}

func readGeminiEdit(role hosts.Role, c *toolCall) {
	var input struct {
		Path     string `json:"file_path"`
		Content  *string
		Old      string `json:"old_string"`
		New      string `json:"new_string"`
		Multiple bool   `json:"allow_multiple"`
		Expected int    `json:"expected_replacements"`
	}
	c.decodeInput(&input)
	file := gate.File{Path: input.Path, Content: input.Content}
	if role == hosts.ReplaceText {
		if input.Old != "" {
			file.Path = findAsGemini(c.action.Dir, input.Path)
		}
		replacesAll := input.Multiple || input.Expected > 1
		file.Replacements = []gate.Replacement{{Old: input.Old, New: input.New, All: replacesAll}}
	}
	c.addFiles(file)
}

// findAsGemini returns the file that replace edits. For a relative path that does not exist,
// Gemini CLI looks through the nearest folders, and takes the only file whose path ends that way.
func findAsGemini(dir, path string) string {
	_, err := os.Stat(hostpath.Absolute(dir, path))
	if err == nil || !filepath.IsLocal(path) {
		return path
	}
	matches := checks.FilesEndingIn(context.Background(), dir, filepath.ToSlash(filepath.Clean(path)))
	if len(matches) == 0 {
		return path
	}
	// With several, the host either refuses the call or has seen only the nearest.
	return slices.MinFunc(matches, func(a, b string) int {
		return strings.Count(a, string(filepath.Separator)) - strings.Count(b, string(filepath.Separator))
	})
}

func readGeminiCommand(c *toolCall) {
	var input struct {
		Command    string
		Dir        string `json:"dir_path"`
		Background bool   `json:"is_background"`
	}
	c.decodeInput(&input)
	c.action.Command = input.Command
	c.action.Dir = hostpath.Absolute(c.action.Dir, input.Dir)
	if c.action.Kind != gate.Ran {
		return
	}
	// A response in another form leaves the result unknown.
	var response struct{ LLMContent string }
	if err := json.Unmarshal(c.Response, &response); err == nil {
		c.action.Result = geminiResult(response.LLMContent)
		c.action.Result.Unfinished = input.Background
	}
}

// geminiResult reads the text that the model is shown for a command. After the output come
// labelled lines such as "Exit Code: 1". That line is left out if the code is 0.
func geminiResult(text string) gate.Result {
	text = strings.TrimSuffix(text, "\n</untrusted_context>")
	_, output, finished := strings.Cut(text, "Output: ")
	result := gate.Result{ExitCode: new(0), Interrupted: !finished}
	for {
		lastLineStart := max(0, strings.LastIndex(output, "\n"))
		label, value, _ := strings.Cut(strings.TrimSpace(output[lastLineStart:]), ": ")
		namesProcesses := label == "Process Group PGID" || label == "Background PIDs"
		switch {
		case label == "Exit Code":
			*result.ExitCode, _ = strconv.Atoi(value)
		case label == "Signal":
			result.Interrupted = true
		case !namesProcesses:
			result.Output = output + "\n"
			return result
		}
		output = output[:lastLineStart]
	}
}

func readGeminiTodos(c *toolCall) {
	var input struct {
		Todos list[struct{ Description, Status string }]
	}
	c.decodeInput(&input)
	for _, todo := range input.Todos {
		c.action.Todos = append(c.action.Todos, gate.Todo{Content: todo.Description, Status: todo.Status})
	}
}

// readGeminiPlan finds an approval. The tool ends in the same way for a rejected plan, and only its
// response says where the plan is, so there is nothing to read before it.
func readGeminiPlan(c *toolCall) {
	var response struct{ ReturnDisplay string }
	_ = json.Unmarshal(c.Response, &response) // a response in another form approves nothing
	file, isApproved := strings.CutPrefix(response.ReturnDisplay, "Plan approved: ")
	if !isApproved {
		c.action.Kind = gate.Unrelated
		return
	}
	c.action.Name = hostpath.Absolute(c.action.Dir, file)
}
