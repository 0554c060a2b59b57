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
		return func(p payload, action *gate.Action) error { return readGeminiEdit(role, p, action) }
	case hosts.RunCommand:
		return readGeminiCommand
	case hosts.ListTodos:
		return readGeminiTodos
	case hosts.ReadFile:
		return readDocument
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

func readGeminiEdit(role hosts.Role, p payload, action *gate.Action) error {
	var input struct {
		Path     string `json:"file_path"`
		Content  *string
		Old      string `json:"old_string"`
		New      string `json:"new_string"`
		Multiple bool   `json:"allow_multiple"`
		Expected int    `json:"expected_replacements"`
	}
	if err := json.Unmarshal(p.Input, &input); err != nil {
		return err
	}
	file := gate.File{Path: input.Path, Content: input.Content}
	if role == hosts.ReplaceText {
		if input.Old != "" {
			file.Path = findAsGemini(action.Dir, input.Path)
		}
		replacesAll := input.Multiple || input.Expected > 1
		file.Replacements = []gate.Replacement{{Old: input.Old, New: input.New, All: replacesAll}}
	}
	return addFile(action, file)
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

func readGeminiCommand(p payload, action *gate.Action) error {
	var input struct {
		Command    string
		Dir        string `json:"dir_path"`
		Background bool   `json:"is_background"`
	}
	if err := json.Unmarshal(p.Input, &input); err != nil {
		return err
	}
	action.Command = input.Command
	action.Dir = hostpath.Absolute(action.Dir, input.Dir)
	if action.Kind != gate.Ran {
		return nil
	}
	// A response in another form leaves the result unknown.
	var response struct{ LLMContent string }
	if err := json.Unmarshal(p.Response, &response); err == nil {
		action.Result = geminiResult(response.LLMContent)
		action.Result.Unfinished = input.Background
	}
	return nil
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

func readGeminiTodos(p payload, action *gate.Action) error {
	var input struct {
		Todos list[struct{ Description, Status string }]
	}
	if err := json.Unmarshal(p.Input, &input); err != nil {
		return err
	}
	for _, todo := range input.Todos {
		action.Todos = append(action.Todos, gate.Todo{Content: todo.Description, Status: todo.Status})
	}
	return nil
}

// readGeminiPlan finds an approval. The tool ends in the same way for a rejected plan, and only its
// response says where the plan is, so there is nothing to read before it.
func readGeminiPlan(p payload, action *gate.Action) error {
	var response struct{ ReturnDisplay string }
	_ = json.Unmarshal(p.Response, &response) // a response in another form approves nothing
	file, isApproved := strings.CutPrefix(response.ReturnDisplay, "Plan approved: ")
	if !isApproved {
		action.Kind = gate.Unrelated
		return nil
	}
	action.Name = hostpath.Absolute(action.Dir, file)
	return nil
}
