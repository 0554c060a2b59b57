// Package planstore is what a worktree remembers about its plans: a record of each,
// the branches that each applies on, and copies of those that came from outside the project.
package planstore

import (
	"cmp"
	"slices"
	"time"

	"github.com/gatehouse/gatehouse/checks/internal/plan"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/work"
	"github.com/gatehouse/gatehouse/checks/report"
)

// Origin says how a plan became active.
type Origin string

// The origins.
const (
	Set      Origin = "set"      // by plan use or set_plan
	Approved Origin = "approved" // in plan mode
	Found    Origin = "found"    // as the plan of a workflow or a Spec Kit branch
)

// State says whether a plan is still checked.
type State string

// The states.
const (
	Active State = "active"
	// Left keeps what a plan owed, in case the agent that set another plan returns to it.
	Left    State = "left"
	Retired State = "retired"
)

// ReaderVersion must rise with each release that finds fewer firm files in some plan.
const ReaderVersion = 2

// Record is one plan, from the time it became active.
type Record struct {
	Plan   string `json:"plan"`
	Origin Origin `json:"origin"`
	State  State  `json:"standing"`

	// Where and when the plan was set. Fork is the merge base with the default branch.
	Branch        string   `json:"branch,omitempty"`
	Commit        string   `json:"commit,omitempty"`
	Fork          string   `json:"fork,omitempty"`
	Time          int64    `json:"time"`
	OlderBranches []string `json:"older_branches,omitempty"`
	// Conversation is the one in which the plan was approved.
	Conversation string `json:"conversation,omitempty"`
	// Unasked is set if the plan started by itself in a conversation that only read or named it.
	Unasked bool `json:"unasked,omitempty"`
	// EarlierCoverage is the digest that the coverage file had when this plan took the place of another in its file.
	EarlierCoverage string `json:"earlier_coverage,omitempty"`
	// Baseline has the digests of planned files that already differed from Commit at approval.
	Baseline map[string]string `json:"baseline,omitempty"`

	// WorkBranch is the branch on which the work was committed, and WorkCommit its last known commit.
	WorkBranch string `json:"carrier,omitempty"`
	WorkCommit string `json:"work,omitempty"`
	// EditedOn is the branch on which a planned file was last edited. The person may commit there unseen.
	EditedOn string `json:"edited_on,omitempty"`
	// WorkEnded is set if the plan ended with its work, and was not dropped or replaced.
	WorkEnded bool `json:"work_ended,omitempty"`

	// Named is every file that the plan has ever named, and Added those given to set_plan.
	Named []report.Entry `json:"named"`
	Added []report.Entry `json:"added,omitempty"`
	// ReaderVersion is that of the reader that filled Named.
	ReaderVersion int `json:"reader_version,omitempty"`
	// DoneEarlier are the named files that were done before the plan started here. They are not owed.
	DoneEarlier []string `json:"done_earlier,omitempty"`
	// Resolved are the files that partial names turned out to mean.
	Resolved []string `json:"resolved,omitempty"`
}

// NewRecord describes a plan that becomes active now, at the current commit.
func NewRecord(p *project.Project, planFile string, origin Origin) (Record, error) {
	r := Record{Plan: planFile, Origin: origin, State: Active, Time: time.Now().Unix(), ReaderVersion: ReaderVersion}
	checkout, err := OpenCheckout(p)
	if err != nil {
		return r, work.IgnoreNoRepository(err)
	}
	r.Branch = checkout.Head.Branch
	r.Commit = checkout.Head.Commit
	r.Fork, err = checkout.ForkPoint()
	if err != nil {
		return r, err
	}
	if origin == Found && checkout.OnDefaultBranch() {
		// The work may have begun before gatehouse first saw the plan.
		r.Commit = cmp.Or(r.Fork, r.Commit)
	}
	r.OlderBranches, err = checkout.Repo.Branches()
	return r, err
}

// Start says where the plan's work began. It is nil for a nil record.
func (r *Record) Start() *work.Start {
	if r == nil {
		return nil
	}
	return &work.Start{
		Branch:        r.Branch,
		Commit:        r.Commit,
		Fork:          r.Fork,
		Time:          r.Time,
		OlderBranches: r.OlderBranches,
		IsExact:       r.Origin == Approved,
		Baseline:      r.Baseline,
	}
}

// IsActive is false for a nil record.
func (r *Record) IsActive() bool { return r != nil && r.State == Active }

// End retires a plan whose work is finished, merged or thrown away.
func (r *Record) End() {
	r.State = Retired
	r.WorkEnded = true
}

// HasWorkEnded is false for a nil record.
func (r *Record) HasWorkEnded() bool { return r != nil && r.WorkEnded }

// WasSet reports whether somebody made the plan active. One that was found ends with its workflow or branch.
func (r *Record) WasSet() bool { return r != nil && r.Origin != Found }

// KnownFiles lists the planned files as far as they are known without asking git.
func (r *Record) KnownFiles() []string {
	files := slices.Clone(r.Resolved)
	for _, entry := range slices.Concat(r.Named, r.Added) {
		files = append(files, plan.Normalize(entry.Path))
	}
	return files
}
