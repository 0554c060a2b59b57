package hookshim

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/hostpath"
	"github.com/gatehouse/gatehouse/checks/hosts"
)

var cursorAdapter = &adapter{
	host:       hosts.Cursor,
	borrows:    []*hosts.Host{hosts.Claude},
	recognises: func(p payload) bool { return p.CursorVersion != "" || len(p.WorkspaceRoots) > 0 },
	readerFor:  cursorReader,
	adjust:     adjustCursorAction,
	reply:      commonReply,
	translate:  translateForCursor,
}

// cursorFields are the parts of a payload that only Cursor sends.
type cursorFields struct {
	CursorVersion  string       `json:"cursor_version"`
	WorkspaceRoots list[string] `json:"workspace_roots"`
	Conversation   string       `json:"conversation_id"`
	// ToolOutput is JSON inside a string.
	ToolOutput   string `json:"tool_output"`
	ErrorMessage string `json:"error_message"`
	FailureType  string `json:"failure_type"`
	// Status and LoopCount come with a stop.
	Status    string `json:"status"`
	LoopCount int    `json:"loop_count"`
}

// workspace stands in for cwd, which Cursor often leaves empty.
func (f cursorFields) workspace() string {
	if len(f.WorkspaceRoots) == 0 {
		return ""
	}
	root := f.WorkspaceRoots[0]
	// On Windows a root is the path of a URL, such as /c:/project.
	hasSlashBeforeDrive := strings.HasPrefix(root, "/") && strings.Index(root, ":") == 2
	if hasSlashBeforeDrive {
		return root[1:]
	}
	return root
}

func cursorReader(role hosts.Role) toolReader {
	switch role {
	case hosts.WriteFile:
		return readCursorWrite
	case hosts.RunCommand:
		return readCursorCommand
	}
	return nil
}

func adjustCursorAction(p payload, action *gate.Action) {
	action.Conversation = cmp.Or(p.Conversation, p.Session)
	action.WarnsLate = true
	action.EchoesStop = true
	action.HidesNotices = action.Kind == gate.Stop // of the reply to a stop, Cursor reads only followup_message
	action.Repeated = p.LoopCount > 0
	wasCutShort := action.Kind == gate.Stop && p.Status != "completed"
	neverRan := p.FailureType == "permission_denied"
	if wasCutShort || neverRan {
		action.Kind = gate.Unrelated
	}
}

// translateForCursor always gives an object, because Cursor is reported to take no output for a block.
// A pass has no permission in it, since "allow" could skip a question to the person.
func translateForCursor(call hookCall, r reply) []any {
	var out struct {
		Permission string `json:"permission,omitempty"`
		Continue   *bool  `json:"continue,omitempty"`
		ForPerson  string `json:"user_message,omitempty"`
		ForAgent   string `json:"agent_message,omitempty"`
		Context    string `json:"additional_context,omitempty"`
		FollowUp   string `json:"followup_message,omitempty"`
	}
	out.ForPerson = r.SystemMessage
	switch {
	case !r.blocks():
		out.Context = r.EventOutput.Context
	case call.event == hosts.Cursor.Events.BeforeTool:
		out.Permission = "deny"
		out.ForAgent = r.Reason
		out.ForPerson = r.Reason
	case call.Kind == gate.Prompted:
		out.Continue = new(false)
		out.ForPerson = r.Reason
	case call.Kind == gate.Stop:
		out.FollowUp = r.Reason
	default:
		out.Context = r.Reason
	}
	return []any{out}
}

// readCursorWrite takes either of Claude Code's forms, because Cursor reports every edit as Write.
func readCursorWrite(c *toolCall) {
	var input struct{ Content *string }
	c.decodeInput(&input)
	if input.Content == nil {
		readClaudeEdit(hosts.ReplaceText, c)
	} else {
		readClaudeEdit(hosts.WriteFile, c)
	}
}

func readCursorCommand(c *toolCall) {
	var input struct {
		Command, Cwd string
		Dir          string `json:"working_directory"`
	}
	c.decodeInput(&input)
	c.action.Command = input.Command
	c.action.Dir = hostpath.Absolute(c.action.Dir, cmp.Or(input.Dir, input.Cwd))
	if c.Event == hosts.Cursor.Events.AfterFailure {
		wasStopped := c.IsInterrupt || c.FailureType == "timeout"
		c.action.Result = gate.Result{Output: c.ErrorMessage, ExitCode: new(1), Interrupted: wasStopped}
		return
	}
	var output struct {
		ExitCode               *int
		Output, Stdout, Stderr string
	}
	_ = json.Unmarshal([]byte(c.ToolOutput), &output) // there is none before the command has run
	c.action.Result = gate.Result{Output: output.Output + output.Stdout + "\n" + output.Stderr, ExitCode: output.ExitCode}
}
