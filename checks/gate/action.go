// Package gate is the vocabulary that the doors and the engine share: a door
// describes an [Action] and gets back a [Verdict].
package gate

// Kind says what an agent or a person is doing.
type Kind string

// The kinds of action. A kind in the present tense has not happened yet and
// can be blocked; one in the past tense is only observed.
const (
	Unrelated       Kind = ""                  // nothing that a gate could care about
	Started         Kind = "started"           // a conversation began
	Resumed         Kind = "resumed"           // a conversation goes on after a pause or compaction
	Ended           Kind = "ended"             // a conversation ended
	PlanModeEntered Kind = "plan mode entered" // the agent entered plan mode by itself
	PlanProposed    Kind = "plan proposed"     // the person is about to be asked to accept a plan
	PlanApproved    Kind = "plan approved"     // the person accepted a plan in plan mode
	Prompted        Kind = "prompted"          // the person wrote to the agent
	Relayed         Kind = "relayed"           // the agent got a prompt that the person did not type
	Schedule        Kind = "schedule"          // the agent is about to schedule a prompt
	CallForge       Kind = "call forge"        // an MCP tool is about to create or update a pull request
	DocumentRead    Kind = "document read"     // a tool read a Markdown file
	Edit            Kind = "edit"              // a tool is about to change files
	Edited          Kind = "edited"            // a tool changed files
	Run             Kind = "run"               // a shell command is about to run
	Ran             Kind = "ran"               // a shell command ended, well or badly
	Polled          Kind = "polled"            // the agent read more of a command that it left in the background
	Delegate        Kind = "delegate"          // work is about to go to a subagent
	Delegated       Kind = "delegated"         // work went to a subagent
	UseSkill        Kind = "skill"             // a skill is about to be invoked
	ListTodos       Kind = "todos"             // the agent is about to write its whole task list
	NoteTodo        Kind = "todo"              // the agent is about to add or change one task
	Ask             Kind = "ask"               // one of gatehouse's own MCP tools is about to be called
	Stop            Kind = "stop"              // the agent wants to end its turn
	FromUnknownHost Kind = "unknown host"      // a host that gatehouse does not know called a hook
)

// Action is one thing that happens in a conversation, in no host's terms.
type Action struct {
	Kind Kind
	// Dir is the absolute working directory.
	Dir string
	// Conversation identifies the conversation; its subagents share it.
	Conversation string
	// Transcript is the host's record of it.
	Transcript string
	// Call pairs the events before and after one tool call, where the host can.
	Call string
	// Delivery identifies the action, if the host may report it to more than one hook.
	Delivery string
	// Launcher is the script that started the hook. It is set if two actions may have the same Delivery.
	Launcher string

	// Files are the subjects of Edit, Edited and DocumentRead.
	Files []File
	// Todos are the subjects of ListTodos and NoteTodo.
	Todos []Todo
	// Command is the shell text of Run and Ran.
	Command string
	// InPowerShell is set if Command is PowerShell, and not the text of a POSIX shell.
	InPowerShell bool
	// Result is how the command of Ran ended.
	Result Result
	// Background, if set, has news of the commands that were left in the background. It may come with any action.
	Background ResultSource
	// Name is the subagent type of Delegate and Delegated, the skill of UseSkill,
	// or the file of PlanProposed and PlanApproved.
	Name string
	// Text is the prompt of Prompted, Relayed and Delegate, the arguments of UseSkill, or the plan of
	// PlanProposed and PlanApproved. An approved plan with no Text is read from its file.
	Text string
	// Description is the summary of a delegated task.
	Description string
	// Tool and Arguments are the name and the JSON input of the tool of CallForge.
	Tool, Arguments string
	// Scheduled are prompts that the host will send later. A Stop lists all of them.
	Scheduled []string

	// WarnsLate is set by a host that can show the agent nothing before a tool, short of a block.
	WarnsLate bool
	// EchoesStop is set by a host that sends the reason for a blocked stop back as a prompt.
	EchoesStop bool
	// HidesNotices is set on a Stop if the host is known to show no person the notice that answers it.
	HidesNotices bool
	// Compacted is set on a Resumed that follows compaction.
	Compacted bool
	// Cleared is set on an Ended and a Started when the person clears the context.
	Cleared bool
	// InPlanMode is set while the main agent, not a subagent, is in plan mode.
	InPlanMode bool
	// Repeated is set on a Stop that follows a blocked one.
	Repeated bool
	// SubagentsRunning is set on a Stop while delegated work goes on.
	SubagentsRunning bool
}

// Result is what a host tells of a shell command.
type Result struct {
	// Output may be cut; OutputFile then has the whole, if the host kept it.
	Output, OutputFile string
	// ExitCode is that of the whole command line; nil if the host does not tell.
	ExitCode *int
	// Unfinished is set while the command goes on in the background.
	Unfinished bool
	// Task is the host's name for it then, if the host will tell of its end.
	Task string
	// Interrupted is set if it was stopped before its end.
	Interrupted bool
	// Partial is set if the start of the output is missing, and nothing marks the cut.
	Partial bool
	// Source, if set, may have a fuller result.
	Source ResultSource
}

// ResultSource is a host's own record of a command. It is too slow to read for every command.
type ResultSource interface {
	// Complete returns the given result, or a better one.
	Complete(given Result) Result
}

// File is one file that a tool changes or reads.
type File struct {
	// Path is absolute.
	Path string
	// Content is the whole new text. If it is nil, Replacements are made in order.
	Content      *string
	Replacements []Replacement
	// Hunks are another way to say that, in whole lines.
	Hunks []Hunk
	// From is the file that it is moved from, in whose text they are made.
	From    string
	Removed bool
	// Cell is set for a change to one cell of a notebook.
	Cell *Cell
}

// Hunk replaces the first Old that comes after each line of Below. With no Old, it adds to the end.
type Hunk struct {
	Below, Old, New []string
}

// Cell replaces a notebook's cell, follows it, or removes it.
type Cell struct {
	ID, Source string
	// Type is empty to keep the cell's own.
	Type             string
	Inserts, Removes bool
}

// Todo is an item of the agent's own task list. An empty ID is a new item, and another empty field is unchanged.
type Todo struct {
	ID, Content, Status string
}

// Replacement changes the first place that has the old text, or all of them.
type Replacement struct {
	Old, New string
	All      bool
}
