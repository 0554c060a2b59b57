// Package report holds the results that package checks returns. Their JSON is what
// the MCP tools give as structured content and the CLI prints with --json.
package report

import "github.com/gatehouse/gatehouse/checks/gate"

// Change is what a plan intends to do to a file.
type Change string

// The three kinds of change.
const (
	Create Change = "CREATE"
	Modify Change = "MODIFY"
	Delete Change = "DELETE"
)

// Entry is one file in a report.
type Entry struct {
	Path   string `json:"path"`
	Change Change `json:"change" jsonschema:"CREATE, MODIFY or DELETE"`
	Line   int    `json:"line" jsonschema:"the line of the plan that names the file; 0 if none does"`
	Reason string `json:"reason,omitempty" jsonschema:"why the file is deferred or cannot be verified"`
	Ticked bool   `json:"ticked,omitempty" jsonschema:"a task that names the file is ticked"`
	As     string `json:"as,omitempty" jsonschema:"the file that covers it, if the work was done at another path"`
}

// Plan is what was read from a plan, with paths as they are written there.
type Plan struct {
	Plan     string  `json:"plan"`
	Files    []Entry `json:"files" jsonschema:"files that the plan commits to change"`
	Possible []Entry `json:"possible" jsonschema:"hedged mentions, which never block"`
}

// Coverage compares a plan with what changed. Paths are relative to the project.
type Coverage struct {
	gate.Verdict
	Plan         string       `json:"plan" jsonschema:"the plan that was checked; empty if there is none"`
	Base         string       `json:"base" jsonschema:"the commit that changes are measured from"`
	CoverageFile string       `json:"coverage_file" jsonschema:"where deferrals are kept"`
	Total        int          `json:"total" jsonschema:"the number of planned files"`
	Covered      []Entry      `json:"covered" jsonschema:"planned and changed"`
	Deferred     []Entry      `json:"deferred" jsonschema:"planned and put off with a reason"`
	Unaddressed  []Entry      `json:"unaddressed" jsonschema:"planned, but neither changed nor deferred; only these block"`
	Unverifiable []Entry      `json:"unverifiable" jsonschema:"planned, but git could never show the change"`
	Unplanned    []Entry      `json:"unplanned" jsonschema:"changed but not planned; information only"`
	Possible     []Entry      `json:"possible" jsonschema:"mentioned by the plan as possible, and not changed; information only"`
	Dropped      []Entry      `json:"dropped,omitempty" jsonschema:"named by an earlier commit of the branch's plan, and not changed; information only"`
	Suggestions  []Suggestion `json:"suggestions,omitempty" jsonschema:"advice only: files that nearly always change with these, and are neither planned nor changed"`
	// Block has the parts of the message, if files are unaddressed.
	Block PlanBlock `json:"-"`
}

// PlanBlock is the message about a plan's unaddressed files, in parts. Each door shows those that suit it.
type PlanBlock struct {
	// Header, Files and Coverage keep iSDLC's form, which other tools parse.
	Header, Files, Coverage string
	// Remedy says what to do. ToolCall and Command are two ways to do it, and may be empty.
	Remedy, ToolCall, Command string
	// RemedyLeads is set if the work is done and lacks only a commit, which the header would not tell.
	RemedyLeads bool
}

// String is the whole message, as an agent gets it.
func (b PlanBlock) String() string {
	text := b.Header + "\n\n" + b.Files + b.Coverage
	if b.RemedyLeads {
		return b.Remedy + "\n\n" + text
	}
	text += "\n\n" + b.Remedy
	for _, way := range []string{b.ToolCall, b.Command} {
		if way != "" {
			text += "\n  " + way
		}
	}
	return text
}

// Owed lists the planned files that are neither changed nor deferred.
type Owed struct {
	gate.Verdict
	Unaddressed []Entry `json:"unaddressed" jsonschema:"planned, but neither changed nor deferred"`
}

// Deferral confirms that files were deferred, or that this was undone. Its verdict is about
// the deferral itself; Unaddressed is what the plan still needs.
type Deferral struct {
	gate.Verdict
	Path         string   `json:"path" jsonschema:"the first of paths"`
	Paths        []string `json:"paths" jsonschema:"the planned files that this is about"`
	Reason       string   `json:"reason"`
	CoverageFile string   `json:"coverage_file" jsonschema:"the file that now holds the deferral; commit it"`
	Unaddressed  []Entry  `json:"unaddressed" jsonschema:"planned files still to change"`
}

// ActivePlan confirms that a plan is now the one being checked.
type ActivePlan struct {
	gate.Verdict
	Plan
	Suggestions []Suggestion `json:"suggestions,omitempty" jsonschema:"advice only: files that nearly always change with these, and are neither planned nor changed"`
}

// Branch holds the coverage of each plan on a branch. Its verdict is the worst of their verdicts.
type Branch struct {
	gate.Verdict
	// Folder is the project's path, relative to the top of the repository.
	Folder string     `json:"folder"`
	Plans  []Coverage `json:"plans"`
}
