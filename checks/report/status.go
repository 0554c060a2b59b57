package report

import "github.com/gatehouse/gatehouse/checks/gate"

// Status summarises a project's plan, tests and workflow.
type Status struct {
	Root     string   `json:"root"`
	Plan     Coverage `json:"blast_radius"`
	Tests    Tests    `json:"tests"`
	TDD      TDD      `json:"tdd"`
	Workflow Phase    `json:"workflow"`
	Trust    Trust    `json:"trust"`
	// LastHook is when a hook last fired here, in RFC 3339; empty if none has.
	LastHook string `json:"last_hook"`
}

// Health says whether a [Finding] is a problem.
type Health string

// Sound is no problem, and Noted is worth knowing. Only Broken means that a gate would not work.
const (
	Sound  Health = "ok"
	Noted  Health = "note"
	Broken Health = "fail"
)

// Finding is the result of one of the doctor command's checks.
type Finding struct {
	Name   string `json:"name"`
	Status Health `json:"status"`
	Detail string `json:"detail"`
	Fix    string `json:"fix,omitempty"`
}

// Told is the verdict in the log for an action that went ahead, while the person was told of a problem.
const Told gate.Outcome = "told"

// LogEntry is one verdict in the activity log.
type LogEntry struct {
	Time         string       `json:"time"`
	Action       string       `json:"action"`
	Gate         string       `json:"gate"`
	Verdict      gate.Outcome `json:"verdict"`
	Message      string       `json:"message"`
	Notice       string       `json:"notice,omitempty"`
	Conversation string       `json:"conversation,omitempty"`
}
