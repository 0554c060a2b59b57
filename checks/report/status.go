package report

import "github.com/gatehouse/gatehouse/checks/gate"

// Status is a project at a glance.
type Status struct {
	Root     string   `json:"root"`
	Plan     Coverage `json:"blast_radius"`
	TDD      TDD      `json:"tdd"`
	Workflow Phase    `json:"workflow"`
	// LastHook is when a hook last fired here, in RFC 3339; empty if none has.
	LastHook string `json:"last_hook"`
}

// Health is how a finding bears on the gates.
type Health string

// Only Broken means that a gate would not work.
const (
	Sound  Health = "ok"
	Noted  Health = "note"
	Broken Health = "fail"
)

// Finding is one result of an examination of the set-up.
type Finding struct {
	Name   string `json:"name"`
	Status Health `json:"status"`
	Detail string `json:"detail"`
	Fix    string `json:"fix,omitempty"`
}

// LogEntry is a verdict that was given.
type LogEntry struct {
	Time         string       `json:"time"`
	Action       string       `json:"action"`
	Gate         string       `json:"gate"`
	Verdict      gate.Outcome `json:"verdict"`
	Message      string       `json:"message"`
	Notice       string       `json:"notice,omitempty"`
	Conversation string       `json:"conversation,omitempty"`
}

// Branch is the check of every plan that a branch has. Its verdict is the worst of theirs.
type Branch struct {
	gate.Verdict
	// Folder leads from the top of the repository to the project.
	Folder string     `json:"folder"`
	Plans  []Coverage `json:"plans"`
}
