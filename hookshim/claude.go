package hookshim

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/hosts"
)

var claudeAdapter = &adapter{
	host:       hosts.Claude,
	recognises: func(payload) bool { return true },
	readerFor:  claudeReader,
	adjust:     adjustClaudeAction,
	reply:      claudeReply,
}

func claudeReader(role hosts.Role) toolReader {
	switch role {
	case hosts.WriteFile, hosts.ReplaceText, hosts.ReplaceMany:
		return func(p payload, action *gate.Action) error { return readClaudeEdit(role, p, action) }
	case hosts.EditCell:
		return readClaudeCell
	case hosts.RunCommand:
		return readClaudeCommand
	case hosts.Delegate:
		return readClaudeDelegation
	case hosts.UseSkill:
		return readClaudeSkill
	case hosts.ListTodos, hosts.NoteTodo:
		return readClaudeTodos
	case hosts.ProposePlan:
		return readClaudePlan
	case hosts.SchedulePrompt:
		return readScheduledPrompt
	case hosts.ReadFile:
		return readDocument
	}
	return nil
}

type backgroundTask struct{ Type, Status string }

func (t backgroundTask) isRunningAgent() bool {
	isAgent := t.Type == "subagent" || t.Type == "workflow"
	return isAgent && t.Status == "running"
}

func adjustClaudeAction(p payload, action *gate.Action) {
	action.SubagentsRunning = slices.ContainsFunc(p.BackgroundTasks, backgroundTask.isRunningAgent)
	action.Background = claudeTasks{prompt: p.Prompt}
	switch action.Kind {
	case gate.Stop:
		action.Scheduled = textsOf(p.SessionCrons)
		action.HidesNotices = isClaudeUnattended(p.Session)
	case gate.Started, gate.Resumed, gate.Prompted:
		action.Scheduled = durablePrompts(action.Dir)
	}
}

// isClaudeUnattended is true under claude -p and the SDK, and false at a terminal or in an editor.
// A program that the agent starts inherits both variables, so they count only for the session that they name.
func isClaudeUnattended(session string) bool {
	return os.Getenv("CLAUDE_CODE_SESSION_ATTENDED") == "0" && os.Getenv("CLAUDE_CODE_SESSION_ID") == session
}

func claudeReply(call hookCall, verdict gate.Verdict) reply {
	if verdict.Outcome != gate.Block {
		return commonReply(call, verdict)
	}
	reason := textForAgent(verdict)
	switch {
	case verdict.AsksPerson:
		return permissionReply(call, verdict, "ask", reason)
	case call.event == hosts.Claude.Events.BeforeTool:
		return permissionReply(call, verdict, "deny", reason)
	case call.Kind == gate.Prompted:
		return reply{Reason: reason, Continue: new(false), StopReason: reason, SystemMessage: textForPerson(verdict)}
	}
	return reply{Decision: "block", Reason: reason, SystemMessage: textForPerson(verdict)}
}

type claudeReplacement struct {
	Old string `json:"old_string"`
	New string `json:"new_string"`
	All bool   `json:"replace_all"`
}

func readClaudeEdit(role hosts.Role, p payload, action *gate.Action) error {
	var input struct {
		Path    string `json:"file_path"`
		Content *string
		claudeReplacement
		Edits list[claudeReplacement]
	}
	if err := json.Unmarshal(p.Input, &input); err != nil {
		return err
	}
	if role == hosts.ReplaceText {
		input.Edits = []claudeReplacement{input.claudeReplacement}
	}
	file := gate.File{Path: input.Path, Content: input.Content}
	for _, edit := range input.Edits {
		file.Replacements = append(file.Replacements, gate.Replacement(edit))
	}
	return addFile(action, file)
}

func readClaudeCell(p payload, action *gate.Action) error {
	var input struct {
		Path   string `json:"notebook_path"`
		ID     string `json:"cell_id"`
		Type   string `json:"cell_type"`
		Source string `json:"new_source"`
		Mode   string `json:"edit_mode"`
	}
	if err := json.Unmarshal(p.Input, &input); err != nil {
		return err
	}
	cell := gate.Cell{
		ID:      input.ID,
		Source:  input.Source,
		Type:    input.Type,
		Inserts: input.Mode == "insert",
		Removes: input.Mode == "delete",
	}
	return addFile(action, gate.File{Path: input.Path, Cell: &cell})
}

func readClaudeCommand(p payload, action *gate.Action) error {
	var input struct {
		Command    string
		Background bool `json:"run_in_background"`
	}
	if err := json.Unmarshal(p.Input, &input); err != nil {
		return err
	}
	action.Command = input.Command
	if action.Kind != gate.Ran {
		return nil
	}
	if p.Event == hosts.Claude.Events.AfterFailure {
		action.Result = claudeFailure(p)
	} else {
		action.Result = claudeSuccess(p)
	}
	if input.Background {
		action.Result.Unfinished = true
	}
	return nil
}

// claudeFailure reads how a failed command ended. The exit code has no field: it is the first line of the error.
func claudeFailure(p payload) gate.Result {
	exitCode := 1
	output := p.Error
	firstLine, rest, _ := strings.Cut(p.Error, "\n")
	if _, err := fmt.Sscanf(firstLine, "Exit code %d", &exitCode); err == nil {
		output = rest
	}
	return gate.Result{Output: output, ExitCode: &exitCode, Interrupted: p.IsInterrupt}
}

// claudeSuccess reads the response to a command that did not fail. It is either plain text or an object.
func claudeSuccess(p payload) gate.Result {
	// gjson reads megabytes of output several times as fast as encoding/json.
	response := gjson.ParseBytes(p.Response)
	if response.Type != gjson.JSON {
		return gate.Result{Output: response.Str}
	}
	fields := map[string]gjson.Result{}
	for key, value := range response.ForEach {
		fields[strings.ToLower(key.Str)] = value
	}
	exitCode := 0
	if fields["hiddenrunfailure"].Str == "tests" {
		exitCode = 1
	}
	if task := fields["backgroundtaskid"].Str; task != "" {
		return gate.Result{Unfinished: true, Task: task, OutputFile: fields["backgroundoutputpath"].Str}
	}
	return gate.Result{
		Output:      fields["stdout"].Str + "\n" + fields["stderr"].Str,
		OutputFile:  fields["persistedoutputpath"].Str,
		ExitCode:    &exitCode,
		Interrupted: fields["interrupted"].Type == gjson.True,
	}
}

// claudeTasks finds the end of a background command. Its notification reaches no hook while the agent
// is busy, but the last line of its file says at any time whether it has ended.
type claudeTasks struct{ prompt string }

func (t claudeTasks) Complete(given gate.Result) gate.Result {
	const shownToAgent = 30_000
	output, lastLine := cutLastLine(strings.TrimSpace(string(readTail(given.OutputFile, shownToAgent))))
	ended := gate.Result{Task: given.Task, Output: output, OutputFile: given.OutputFile}
	var exitCode int
	if _, err := fmt.Sscanf(lastLine, "[exited with code %d]", &exitCode); err == nil {
		ended.ExitCode = &exitCode
		return ended
	}
	if lastLine == "[killed]" || strings.Contains(t.prompt, "<task-id>"+given.Task+"</task-id>") {
		ended.Interrupted = true
		return ended
	}
	return given
}

func readClaudeDelegation(p payload, action *gate.Action) error {
	var input struct {
		Type                string `json:"subagent_type"`
		Prompt, Description string
	}
	if err := json.Unmarshal(p.Input, &input); err != nil {
		return err
	}
	action.Name = input.Type
	action.Text = input.Prompt
	action.Description = input.Description
	return nil
}

func readClaudeSkill(p payload, action *gate.Action) error {
	var input struct{ Skill, Args string }
	if err := json.Unmarshal(p.Input, &input); err != nil {
		return err
	}
	action.Name = input.Skill
	action.Text = input.Args
	return nil
}

func readClaudeTodos(p payload, action *gate.Action) error {
	var input struct {
		Todos                   list[gate.Todo]
		TaskID, Subject, Status string
	}
	if err := json.Unmarshal(p.Input, &input); err != nil {
		return err
	}
	if action.Kind == gate.NoteTodo {
		action.Todos = []gate.Todo{{ID: input.TaskID, Content: input.Subject, Status: input.Status}}
	} else {
		action.Todos = input.Todos
	}
	return nil
}

func readClaudePlan(p payload, action *gate.Action) error {
	var input struct{ Plan, PlanFilePath string }
	if err := json.Unmarshal(p.Input, &input); err != nil {
		return err
	}
	if action.Kind == gate.PlanProposed {
		action.Name = input.PlanFilePath
		action.Text = input.Plan
		if action.Text == "" || p.Subagent != "" {
			action.Kind = gate.Unrelated
		}
		return nil
	}
	var approved struct {
		Plan, FilePath string
		IsAgent        bool
	}
	if err := json.Unmarshal(p.Response, &approved); err != nil {
		return err
	}
	action.Name = cmp.Or(approved.FilePath, input.PlanFilePath)
	action.Text = cmp.Or(approved.Plan, input.Plan)
	// The person approves nothing when plan mode ends with no plan, or inside a subagent.
	if action.Text == "" || approved.IsAgent {
		action.Kind = gate.Unrelated
	}
	return nil
}
