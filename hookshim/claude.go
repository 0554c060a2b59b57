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
		return func(c *toolCall) { readClaudeEdit(role, c) }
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

func readClaudeEdit(role hosts.Role, c *toolCall) {
	var input struct {
		Path    string `json:"file_path"`
		Content *string
		claudeReplacement
		Edits list[claudeReplacement]
	}
	c.decodeInput(&input)
	if role == hosts.ReplaceText {
		input.Edits = []claudeReplacement{input.claudeReplacement}
	}
	file := gate.File{Path: input.Path, Content: input.Content}
	for _, edit := range input.Edits {
		file.Replacements = append(file.Replacements, gate.Replacement(edit))
	}
	c.addFiles(file)
}

func readClaudeCell(c *toolCall) {
	var input struct {
		Path   string `json:"notebook_path"`
		ID     string `json:"cell_id"`
		Type   string `json:"cell_type"`
		Source string `json:"new_source"`
		Mode   string `json:"edit_mode"`
	}
	c.decodeInput(&input)
	cell := gate.Cell{
		ID:      input.ID,
		Source:  input.Source,
		Type:    input.Type,
		Inserts: input.Mode == "insert",
		Removes: input.Mode == "delete",
	}
	c.addFiles(gate.File{Path: input.Path, Cell: &cell})
}

func readClaudeCommand(c *toolCall) {
	var input struct {
		Command    string
		Background bool `json:"run_in_background"`
	}
	c.decodeInput(&input)
	c.action.Command = input.Command
	if c.action.Kind != gate.Ran {
		return
	}
	if c.Event == hosts.Claude.Events.AfterFailure {
		c.action.Result = claudeFailure(c.payload)
	} else {
		c.action.Result = claudeSuccess(c.payload)
	}
	if input.Background {
		c.action.Result.Unfinished = true
	}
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

func readClaudeDelegation(c *toolCall) {
	var input struct {
		Type                string `json:"subagent_type"`
		Prompt, Description string
	}
	c.decodeInput(&input)
	c.action.Name = input.Type
	c.action.Text = input.Prompt
	c.action.Description = input.Description
}

func readClaudeSkill(c *toolCall) {
	var input struct{ Skill, Args string }
	c.decodeInput(&input)
	c.action.Name = input.Skill
	c.action.Text = input.Args
}

func readClaudeTodos(c *toolCall) {
	var input struct {
		Todos                   list[gate.Todo]
		TaskID, Subject, Status string
	}
	c.decodeInput(&input)
	if c.action.Kind == gate.NoteTodo {
		c.action.Todos = []gate.Todo{{ID: input.TaskID, Content: input.Subject, Status: input.Status}}
	} else {
		c.action.Todos = input.Todos
	}
}

func readClaudePlan(c *toolCall) {
	var input struct{ Plan, PlanFilePath string }
	c.decodeInput(&input)
	if c.action.Kind == gate.PlanProposed {
		c.action.Name = input.PlanFilePath
		c.action.Text = input.Plan
		if c.action.Text == "" || c.Subagent != "" {
			c.action.Kind = gate.Unrelated
		}
		return
	}
	var approved struct {
		Plan, FilePath string
		IsAgent        bool
	}
	c.fail(json.Unmarshal(c.Response, &approved))
	c.action.Name = cmp.Or(approved.FilePath, input.PlanFilePath)
	c.action.Text = cmp.Or(approved.Plan, input.Plan)
	// The person approves nothing when plan mode ends with no plan, or inside a subagent.
	if c.action.Text == "" || approved.IsAgent {
		c.action.Kind = gate.Unrelated
	}
}
