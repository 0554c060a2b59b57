package hookshim

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/hostpath"
)

var gemini = &host{
	name: "gemini",
	recognises: func(p payload) bool {
		return strings.HasPrefix(p.Event, "Before") || strings.HasPrefix(p.Event, "After") || p.Event == "SessionStart" && p.Timestamp != nil
	},
	prompt: "BeforeAgent", stop: "AfterAgent", toolEvents: []string{"BeforeTool", "AfterTool"},
	tools: []tool{
		{[]string{"write_file", "replace"}, edits, reads(readGeminiEdit)},
		{[]string{"run_shell_command"}, runs, reads(readGeminiCommand)},
		{[]string{"write_todos"}, []gate.Kind{gate.ListTodos}, reads(readGeminiTodos)},
	},
	isOurTool: func(name string) bool { return strings.HasPrefix(name, "mcp_gatehouse_") },
	adjust:    func(_ payload, action *gate.Action) { action.WarnsLate = true },
	reply: func(call hookCall, verdict gate.Verdict) reply {
		r := commonReply(call, verdict)
		if call.event == "BeforeTool" {
			if r.Specific = (specific{}); r.Decision != "" {
				r.Decision = "deny"
			}
		}
		return r
	},
}

func readGeminiEdit(input struct {
	Path     string `json:"file_path"`
	Content  *string
	Old      string `json:"old_string"`
	New      string `json:"new_string"`
	Multiple bool   `json:"allow_multiple"`
	Expected int    `json:"expected_replacements"`
}, p payload, action *gate.Action) error {
	file := gate.File{Path: input.Path, Content: input.Content}
	if p.Tool == "replace" {
		file.Replacements = []gate.Replacement{{Old: input.Old, New: input.New, All: input.Multiple || input.Expected > 1}}
	}
	return setFile(action, file)
}

func readGeminiCommand(input struct {
	Command    string
	Dir        string `json:"dir_path"`
	Background bool   `json:"is_background"`
}, p payload, action *gate.Action) error {
	action.Command, action.Dir = input.Command, hostpath.Absolute(action.Dir, input.Dir)
	var response struct{ LLMContent string }
	if action.Kind != gate.Ran || json.Unmarshal(p.Response, &response) != nil {
		return nil
	}
	// The output is followed by labelled lines, which name an exit code only if it is not 0.
	_, output, finished := strings.Cut(strings.TrimSuffix(response.LLMContent, "\n</untrusted_context>"), "Output: ")
	action.Result = gate.Result{ExitCode: new(0), Unfinished: input.Background, Interrupted: !finished}
	for {
		end := max(0, strings.LastIndex(output, "\n"))
		switch label, value, _ := strings.Cut(strings.TrimSpace(output[end:]), ": "); label {
		case "Exit Code":
			*action.Result.ExitCode, _ = strconv.Atoi(value)
		case "Signal":
			action.Result.Interrupted = true
		case "Process Group PGID", "Background PIDs":
		default:
			action.Result.Output = output + "\n"
			return nil
		}
		output = output[:end]
	}
}

func readGeminiTodos(input struct {
	Todos list[struct{ Description, Status string }]
}, _ payload, action *gate.Action) error {
	for _, todo := range input.Todos {
		action.Todos = append(action.Todos, gate.Todo{Content: todo.Description, Status: todo.Status})
	}
	return nil
}
