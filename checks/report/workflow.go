package report

import "github.com/gatehouse/gatehouse/checks/gate"

// Phase is the active workflow's current phase, and what it still needs.
type Phase struct {
	gate.Verdict
	Workflow string        `json:"workflow" jsonschema:"the workflow's type; empty if none is active"`
	Phase    string        `json:"phase" jsonschema:"the current phase"`
	Phases   []string      `json:"phases" jsonschema:"all of its phases, in order"`
	Unmet    []Requirement `json:"unmet" jsonschema:"what keeps the phase from ending"`
}

// Requirement is something that a phase still needs.
type Requirement struct {
	Name    string `json:"requirement"`
	Problem string `json:"problem"`
	Remedy  string `json:"remedy"`
}
