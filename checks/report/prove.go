package report

import (
	"fmt"
	"slices"

	"github.com/gatehouse/gatehouse/checks/gate"
)

// ProofStatus says whether a test notices a change.
type ProofStatus string

// The statuses of a change.
const (
	// Tested means that a test which passes fails when the change is undone.
	Tested ProofStatus = "tested"
	// Untested means that no test does.
	Untested ProofStatus = "untested"
	// Unproven means that neither could be shown.
	Unproven ProofStatus = "unknown"
)

// Proof is what the tests did when each changed function was undone.
type Proof struct {
	gate.Verdict
	Base             string            `json:"base"`
	Runs             int               `json:"runs" jsonschema:"test runs that this call made"`
	Changes          []ProvedChange    `json:"changes"`
	BehaviourChanges []BehaviourChange `json:"behaviour_changes" jsonschema:"tests that passed before the work, and fail as they were then"`
}

// ProvedChange is a changed function, value or statement.
type ProvedChange struct {
	Path string `json:"path"`
	Line int    `json:"line"`
	// Name is Type.Method for a method, and the first line for a statement.
	Name   string      `json:"name"`
	Status ProofStatus `json:"status" jsonschema:"tested, untested or unknown"`
	Undone string      `json:"undone,omitempty" jsonschema:"reverted, emptied or removed"`
	By     []string    `json:"by,omitempty" jsonschema:"tests that failed then"`
	Why    string      `json:"why,omitempty"`
}

// BehaviourChange is a test that passed on the base and, in the base's version, fails on the new source.
type BehaviourChange struct {
	Test    string `json:"test"`
	Message string `json:"message"`
}

// With returns the changes that have a status.
func (p Proof) With(status ProofStatus) []ProvedChange {
	return slices.DeleteFunc(slices.Clone(p.Changes), func(change ProvedChange) bool { return change.Status != status })
}

// Place is the file and the line.
func (c ProvedChange) Place() string { return fmt.Sprintf("%s:%d", c.Path, c.Line) }

// Result says in a few words what was seen.
func (c ProvedChange) Result() string {
	if c.Status == Tested {
		return fmt.Sprintf("%s fails when it is %s", c.By[0], c.Undone)
	}
	return c.Why
}

// String is the change on one line that is safe to show.
func (c ProvedChange) String() string {
	return gate.Printable(fmt.Sprintf("%s %s %s: %s", c.Status, c.Place(), c.Name, c.Result()))
}
