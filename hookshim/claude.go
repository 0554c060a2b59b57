package hookshim

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
)

var claude = &host{
	name: "claude", recognises: func(payload) bool { return true },
	prompt: "UserPromptSubmit", stop: "Stop", toolEvents: []string{"PreToolUse", "PostToolUse", "PostToolUseFailure"},
	tools: []tool{
		{[]string{"Write", "Edit", "MultiEdit"}, edits, reads(readClaudeEdit)},
		{[]string{"NotebookEdit"}, edits, reads(readClaudeCell)},
		{[]string{"Bash"}, runs, reads(readClaudeCommand)},
		{[]string{"Agent", "Task"}, []gate.Kind{gate.Delegate, gate.Delegated}, reads(readClaudeTask)},
		{[]string{"Skill"}, []gate.Kind{gate.UseSkill}, reads(readClaudeSkill)},
		{[]string{"TodoWrite"}, []gate.Kind{gate.ListTodos}, reads(readClaudeTodos)},
		{[]string{"TaskCreate", "TaskUpdate"}, []gate.Kind{gate.NoteTodo}, reads(readClaudeTodos)},
		// A rejected plan fires only the event before.
		{[]string{"ExitPlanMode"}, []gate.Kind{"", gate.PlanApproved}, reads(readClaudePlan)},
	},
	isOurTool: func(name string) bool {
		return strings.HasPrefix(name, "mcp__") && strings.Contains(name, "gatehouse__")
	},
	adjust: func(p payload, action *gate.Action) {
		// The host also sends a prompt when background work ends, with nobody typing.
		if action.Kind == gate.Prompted && strings.HasPrefix(p.Prompt, "<task-notification>") {
			action.Kind = ""
		}
		action.SubagentsRunning = slices.Contains(p.BackgroundTasks, backgroundTask{Type: "subagent", Status: "running"})
	},
	reply: claudeReply,
}

type backgroundTask struct{ Type, Status string }

func claudeReply(call hookCall, verdict gate.Verdict) reply {
	r := commonReply(call, verdict)
	forAgent, _ := audiences(verdict)
	switch {
	case verdict.Outcome != gate.Block:
	case verdict.AsksPerson:
		return reply{SystemMessage: r.SystemMessage, Specific: specific{Event: call.event, Permission: "ask", Reason: forAgent}}
	case call.event == "PreToolUse":
		return reply{SystemMessage: r.SystemMessage, Specific: specific{Event: call.event, Permission: "deny", Reason: forAgent}}
	case call.Kind == gate.Prompted:
		r.Decision, r.Continue, r.StopReason = "", new(false), forAgent
	default:
		r.Decision, r.Reason, r.Specific = "block", forAgent, specific{}
	}
	return r
}

type claudeReplacement struct {
	Old string `json:"old_string"`
	New string `json:"new_string"`
	All bool   `json:"replace_all"`
}

func readClaudeEdit(input struct {
	Path    string `json:"file_path"`
	Content *string
	claudeReplacement
	Edits list[claudeReplacement]
}, p payload, action *gate.Action) error {
	file := gate.File{Path: input.Path, Content: input.Content}
	if p.Tool == "Edit" {
		input.Edits = []claudeReplacement{input.claudeReplacement}
	}
	for _, edit := range input.Edits {
		file.Replacements = append(file.Replacements, gate.Replacement(edit))
	}
	return setFile(action, file)
}

func readClaudeCell(input struct {
	Path   string `json:"notebook_path"`
	ID     string `json:"cell_id"`
	Type   string `json:"cell_type"`
	Source string `json:"new_source"`
	Mode   string `json:"edit_mode"`
}, _ payload, action *gate.Action) error {
	return setFile(action, gate.File{Path: input.Path, Cell: &gate.Cell{
		ID: input.ID, Source: input.Source, Type: input.Type, Inserts: input.Mode == "insert", Removes: input.Mode == "delete",
	}})
}

func readClaudeCommand(input struct {
	Command    string
	Background bool `json:"run_in_background"`
}, p payload, action *gate.Action) error {
	if action.Command = input.Command; action.Kind == gate.Ran {
		action.Result = claudeResult(p)
		action.Result.Unfinished = action.Result.Unfinished || input.Background
	}
	return nil
}

// claudeResult reads how a Bash call ended. The exit code has no field: a
// failure is another event, whose error begins with it.
func claudeResult(p payload) gate.Result {
	code := 0
	if p.Event == "PostToolUseFailure" {
		code = 1
		result := gate.Result{Output: p.Error, ExitCode: &code, Interrupted: p.IsInterrupt}
		first, rest, _ := strings.Cut(p.Error, "\n")
		if _, err := fmt.Sscanf(first, "Exit code %d", &code); err == nil {
			result.Output = rest
		}
		return result
	}
	var text string
	if json.Unmarshal(p.Response, &text) == nil {
		return gate.Result{Output: text}
	}
	var response struct {
		Stdout, Stderr, PersistedOutputPath, BackgroundTaskID, HiddenRunFailure string
		Interrupted                                                             bool
	}
	if _ = json.Unmarshal(p.Response, &response); response.HiddenRunFailure == "tests" {
		code = 1
	}
	return gate.Result{
		Output: response.Stdout + "\n" + response.Stderr, OutputFile: response.PersistedOutputPath, ExitCode: &code,
		Unfinished: response.BackgroundTaskID != "", Interrupted: response.Interrupted,
	}
}

func readClaudeTask(input struct {
	Type                string `json:"subagent_type"`
	Prompt, Description string
}, _ payload, action *gate.Action) error {
	action.Name, action.Text, action.Description = input.Type, input.Prompt, input.Description
	return nil
}

func readClaudeSkill(input struct{ Skill, Args string }, _ payload, action *gate.Action) error {
	action.Name, action.Text = input.Skill, input.Args
	return nil
}

func readClaudeTodos(input struct {
	Todos                   list[gate.Todo]
	TaskID, Subject, Status string
}, _ payload, action *gate.Action) error {
	if action.Todos = input.Todos; action.Kind == gate.NoteTodo {
		action.Todos = []gate.Todo{{ID: input.TaskID, Content: input.Subject, Status: input.Status}}
	}
	return nil
}

func readClaudePlan(input struct{ Plan, PlanFilePath string }, p payload, action *gate.Action) error {
	var approved struct {
		Plan, FilePath string
		IsAgent        bool
	}
	err := json.Unmarshal(p.Response, &approved)
	action.Name, action.Text = cmp.Or(approved.FilePath, input.PlanFilePath), cmp.Or(approved.Plan, input.Plan)
	// Leaving plan mode with no plan, or inside a subagent, is no approval by the person.
	if action.Text == "" || approved.IsAgent {
		action.Kind = ""
	}
	return err
}
