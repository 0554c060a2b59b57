package hookshim

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
)

// claudePayload is what Claude Code sends to a hook.
type claudePayload struct {
	Event           string           `json:"hook_event_name"`
	Session         string           `json:"session_id"`
	Transcript      string           `json:"transcript_path"`
	Dir             string           `json:"cwd"`
	Source          string           `json:"source"`
	Prompt          string           `json:"prompt"`
	StopHookActive  bool             `json:"stop_hook_active"`
	BackgroundTasks []backgroundTask `json:"background_tasks"`
	Tool            string           `json:"tool_name"`
	ToolUse         string           `json:"tool_use_id"`
	// These differ from tool to tool, and are decoded only for those we know.
	Input    json.RawMessage `json:"tool_input"`
	Response json.RawMessage `json:"tool_response"`
	// These take the place of Response when a tool has failed.
	Error       string `json:"error"`
	IsInterrupt bool   `json:"is_interrupt"`
}

type backgroundTask struct {
	Type   string `json:"type"`
	Status string `json:"status"`
}

type claudeToolInput struct {
	FilePath string  `json:"file_path"`
	Content  *string `json:"content"`
	claudeReplacement
	Edits        []claudeReplacement `json:"edits"`
	NotebookPath string              `json:"notebook_path"`
	CellID       string              `json:"cell_id"`
	CellType     string              `json:"cell_type"`
	NewSource    string              `json:"new_source"`
	EditMode     string              `json:"edit_mode"`
	Todos        []gate.Todo         `json:"todos"`
	TaskID       string              `json:"taskId"`
	Subject      string              `json:"subject"`
	Status       string              `json:"status"`
	Command      string              `json:"command"`
	Background   bool                `json:"run_in_background"`
	SubagentType string              `json:"subagent_type"`
	Prompt       string              `json:"prompt"`
	Description  string              `json:"description"`
	Skill        string              `json:"skill"`
	Args         string              `json:"args"`
	Plan         string              `json:"plan"`
	PlanFilePath string              `json:"planFilePath"`
}

type claudeReplacement struct {
	Old string `json:"old_string"`
	New string `json:"new_string"`
	All bool   `json:"replace_all"`
}

// claudeTools gives the kind of action before each tool, after it, and after it failed.
var claudeTools = []struct {
	names                 []string
	before, after, failed gate.Kind
}{
	{names: []string{"Write", "Edit", "MultiEdit", "NotebookEdit"}, before: gate.Edit, after: gate.Edited},
	{names: []string{"Bash"}, before: gate.Run, after: gate.Ran, failed: gate.Ran},
	{names: []string{"Agent", "Task"}, before: gate.Delegate, after: gate.Delegated},
	{names: []string{"TodoWrite"}, before: gate.ListTodos},
	{names: []string{"TaskCreate", "TaskUpdate"}, before: gate.NoteTodo},
	{names: []string{"Skill"}, before: gate.UseSkill},
	// A rejected plan fires only the event before.
	{names: []string{"ExitPlanMode"}, after: gate.PlanApproved},
}

func readClaude(data []byte, defaultDir string) (hookCall, error) {
	var payload claudePayload
	if err := json.Unmarshal(data, &payload); err != nil {
		return hookCall{}, err
	}
	dir, err := filepath.Abs(cmp.Or(payload.Dir, defaultDir))
	if err != nil {
		return hookCall{}, err
	}
	call := hookCall{event: payload.Event, Action: gate.Action{Dir: dir, Conversation: payload.Session, Transcript: payload.Transcript, Call: payload.ToolUse}}
	switch payload.Event {
	case "":
		err = errors.New("it has no hook_event_name")
	case "SessionStart":
		if call.Kind = gate.Started; payload.Source == "resume" || payload.Source == "compact" {
			call.Kind, call.Compacted = gate.Resumed, payload.Source == "compact"
		}
	case "UserPromptSubmit":
		// The host also sends this when background work ends, with nobody typing.
		if !strings.HasPrefix(payload.Prompt, "<task-notification>") {
			call.Kind, call.Text = gate.Prompted, payload.Prompt
		}
	case "Stop":
		call.Kind, call.Repeated = gate.Stop, payload.StopHookActive
		call.SubagentsRunning = slices.Contains(payload.BackgroundTasks, backgroundTask{Type: "subagent", Status: "running"})
	default:
		if call.Kind = payload.toolKind(); call.Kind != "" {
			err = payload.readTool(&call.Action)
		}
	}
	return call, err
}

func (p claudePayload) toolKind() gate.Kind {
	if p.Event == "PreToolUse" && strings.HasPrefix(p.Tool, "mcp__") && strings.Contains(p.Tool, "gatehouse__") {
		return gate.Ask
	}
	for _, tool := range claudeTools {
		if slices.Contains(tool.names, p.Tool) {
			return map[string]gate.Kind{"PreToolUse": tool.before, "PostToolUse": tool.after, "PostToolUseFailure": tool.failed}[p.Event]
		}
	}
	return ""
}

func (p claudePayload) readTool(action *gate.Action) error {
	if action.Kind == gate.Ask {
		return nil
	}
	var input claudeToolInput
	if err := json.Unmarshal(p.Input, &input); err != nil {
		return fmt.Errorf("tool_input of %s: %w", p.Tool, err)
	}
	switch action.Kind {
	case gate.Edit, gate.Edited:
		path := cmp.Or(input.FilePath, input.NotebookPath)
		if path == "" {
			return fmt.Errorf("tool_input of %s names no file", p.Tool)
		}
		file := gate.File{Path: absolute(action.Dir, path), Content: input.Content}
		if p.Tool == "Edit" {
			input.Edits = []claudeReplacement{input.claudeReplacement}
		}
		for _, edit := range input.Edits {
			file.Replacements = append(file.Replacements, gate.Replacement{Old: edit.Old, New: edit.New, All: edit.All})
		}
		if p.Tool == "NotebookEdit" {
			file.Cell = &gate.Cell{ID: input.CellID, Source: input.NewSource, Type: input.CellType, Inserts: input.EditMode == "insert", Removes: input.EditMode == "delete"}
		}
		action.Files = []gate.File{file}
	case gate.ListTodos:
		action.Todos = input.Todos
	case gate.NoteTodo:
		action.Todos = []gate.Todo{{ID: input.TaskID, Content: input.Subject, Status: input.Status}}
	case gate.Run:
		action.Command = input.Command
	case gate.Ran:
		action.Command, action.Result = input.Command, p.commandResult()
		action.Result.Unfinished = action.Result.Unfinished || input.Background
	case gate.Delegate, gate.Delegated:
		action.Name, action.Text, action.Description = input.SubagentType, input.Prompt, input.Description
	case gate.UseSkill:
		action.Name, action.Text = input.Skill, input.Args
	case gate.PlanApproved:
		var approved struct {
			Plan     string `json:"plan"`
			FilePath string `json:"filePath"`
			IsAgent  bool   `json:"isAgent"`
		}
		if err := json.Unmarshal(p.Response, &approved); err != nil {
			return fmt.Errorf("tool_response of %s: %w", p.Tool, err)
		}
		action.Name, action.Text = cmp.Or(approved.FilePath, input.PlanFilePath), cmp.Or(approved.Plan, input.Plan)
		// Leaving plan mode with no plan, or inside a subagent, is no approval by the person.
		if action.Text == "" || approved.IsAgent {
			action.Kind = ""
		}
	}
	return nil
}

func absolute(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}
