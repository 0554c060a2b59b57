package hosts

import (
	"path"
	"runtime"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
)

// Tool is one of a host's tools.
type Tool struct {
	// Name may contain ".*" for any text, since a host puts a server's name into the names of MCP tools.
	Name string
	Role Role
	// Aliases are other names that select the tool in a matcher.
	Aliases []string
	// notInMatcher marks a tool that hookshim understands, but that init does not ask the host to report.
	notInMatcher bool
	// optionalAt lists the events at which the gates work without hearing of the tool.
	optionalAt []string
	// condition, if set, makes the host start the hook for only some of the tool's calls.
	condition string
	// isPowerShell marks a tool whose commands are PowerShell.
	isPowerShell bool
}

const onWindows = runtime.GOOS == "windows"

// RunsPowerShell reports whether a tool's commands are PowerShell on this system.
func (h *Host) RunsPowerShell(toolName string) bool {
	return slices.ContainsFunc(h.Tools, func(tool Tool) bool { return tool.isPowerShell && tool.Name == toolName })
}

// IsOptionalAt reports whether settings may leave the tool out at an event, as those of an older gatehouse do.
func (t Tool) IsOptionalAt(event string) bool { return slices.Contains(t.optionalAt, event) }

// withServerTools adds the tools of other MCP servers to a host's own. The host joins "mcp", a server's
// name and a tool's name with the separator. events are those before and after a tool.
func withServerTools(own []Tool, separator string, events ...string) []Tool {
	anyServer := "mcp" + separator + ".*"
	// Some servers put a word before a name, as in github_create_pull_request.
	return append(own, serverTools(anyServer+separator, anyServer+"_", events...)...)
}

// serverTools lists the tools of other MCP servers. Each prefix is the pattern for what comes before a tool's own name.
func serverTools(filePrefix, forgePrefix string, events ...string) []Tool {
	var tools []Tool
	for _, name := range []string{"write_file", "edit_file", "move_file"} {
		tools = append(tools, Tool{Name: filePrefix + name, Role: ChangeServerFile, optionalAt: events})
	}
	forgeTools := []string{
		"create_pull_request", "update_pull_request", "update_pull_request_draft_state", "ready_for_review",
		"create_merge_request", "update_merge_request", "save_merge_request", "repo_pull_request_write",
	}
	for _, name := range forgeTools {
		tools = append(tools, Tool{Name: forgePrefix + name, Role: CallForge, optionalAt: events})
	}
	return tools
}

func (t Tool) matches(name string) bool {
	// A glob, because compiling a regular expression would slow every hook call.
	matched, _ := path.Match(strings.ReplaceAll(t.Name, ".*", "*"), name)
	return matched
}

// Role says what a tool does. It decides at which events the tool matters, and how hookshim reads its input.
type Role string

// The roles.
const (
	WriteFile        Role = "write a whole file"
	ReplaceText      Role = "make one replacement in a file"
	ReplaceMany      Role = "make several replacements in a file"
	EditCell         Role = "edit a notebook's cell"
	ApplyPatch       Role = "apply a patch"
	RunCommand       Role = "run a shell command"
	ReadCommand      Role = "read the output of a command in the background"
	Delegate         Role = "start a subagent"
	UseSkill         Role = "invoke a skill"
	ListTodos        Role = "write the whole task list"
	NoteTodo         Role = "add or change one task"
	ReadFile         Role = "read a file"
	EnterPlanMode    Role = "enter plan mode"
	ProposePlan      Role = "ask the person to approve a plan"
	SchedulePrompt   Role = "schedule a prompt"
	ChangeServerFile Role = "change a file through an MCP server"
	CallForge        Role = "create or update a pull request through an MCP server"
	AskGatehouse     Role = "call gatehouse's MCP server"
)

// actionKinds holds the kind of action that a tool call is at each event.
type actionKinds struct {
	before, after, afterFailure gate.Kind
}

func (r Role) kinds() actionKinds {
	switch r {
	case WriteFile, ReplaceText, ReplaceMany, EditCell, ApplyPatch, ChangeServerFile:
		return actionKinds{before: gate.Edit, after: gate.Edited}
	case RunCommand:
		return actionKinds{before: gate.Run, after: gate.Ran, afterFailure: gate.Ran}
	case ReadCommand:
		return actionKinds{after: gate.Polled}
	case Delegate:
		return actionKinds{before: gate.Delegate, after: gate.Delegated}
	case UseSkill:
		return actionKinds{before: gate.UseSkill}
	case ListTodos:
		return actionKinds{before: gate.ListTodos}
	case NoteTodo:
		return actionKinds{before: gate.NoteTodo}
	case ProposePlan:
		return actionKinds{before: gate.PlanProposed, after: gate.PlanApproved}
	case EnterPlanMode:
		return actionKinds{after: gate.PlanModeEntered}
	case ReadFile:
		return actionKinds{after: gate.DocumentRead}
	case SchedulePrompt:
		return actionKinds{before: gate.Schedule}
	case CallForge:
		return actionKinds{before: gate.CallForge}
	case AskGatehouse:
		return actionKinds{before: gate.Ask}
	}
	return actionKinds{}
}
