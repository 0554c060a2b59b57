// Package blastradius holds an agent to the files that its plan names: each must
// be changed, or deferred with a reason, before the work is handed over.
package blastradius

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/report"
)

// Name is the gate's name in verdicts and the log.
const Name = "blast-radius"

const (
	ledgerFile = "plans.json"
	// recordsKept bounds the ledger; the oldest records go first.
	recordsKept = 50
)

// ledger is what a worktree remembers about its plans.
type ledger struct {
	// Records are oldest first, one for each plan file.
	Records []record `json:"records"`
	// Notices wait for the next stop, which is when the person can be told.
	Notices []string `json:"notices,omitempty"`
	// NewDeferrals is set while the person has not been shown a deferral.
	NewDeferrals bool `json:"new_deferrals,omitempty"`
}

type origin string

const (
	wasSet      origin = "set"      // by plan use or set_plan
	wasApproved origin = "approved" // in plan mode
	wasFound    origin = "found"    // as the plan of a workflow or a Spec Kit branch
)

type standing string

const (
	inForce standing = "active"
	// wasLeft keeps what a plan owed, in case the agent that left it returns.
	wasLeft standing = "left"
	retired standing = "retired"
)

// record is one plan from the time it became active.
type record struct {
	Plan     string   `json:"plan"`
	Origin   origin   `json:"origin"`
	Standing standing `json:"standing"`

	// Where and when the plan was set. Fork is the merge base with the default branch.
	Branch        string   `json:"branch,omitempty"`
	Commit        string   `json:"commit,omitempty"`
	Fork          string   `json:"fork,omitempty"`
	Time          int64    `json:"time"`
	OlderBranches []string `json:"older_branches,omitempty"`
	// Conversation is the one in which the plan was approved.
	Conversation string `json:"conversation,omitempty"`
	// Baseline has the digests of planned files that already differed from Commit at approval.
	Baseline map[string]string `json:"baseline,omitempty"`

	// Carrier is the branch on which the work was committed, and Work its last known commit.
	Carrier string `json:"carrier,omitempty"`
	Work    string `json:"work,omitempty"`

	// Named is every file that the plan has named, and Added those given to set_plan.
	Named []report.Entry `json:"named"`
	Added []report.Entry `json:"added,omitempty"`
	// Resolved are the files that partial names turned out to mean.
	Resolved []string `json:"resolved,omitempty"`
}

func loadLedger(p *project.Project) (ledger, error) {
	l, err := project.Load[ledger](p, ledgerFile)
	if errors.Is(err, project.ErrDamaged) {
		err = fmt.Errorf("%w; start afresh with: gatehouse plan use FILE", err)
	}
	return l, err
}

func updateLedger(p *project.Project, change func(*ledger)) error {
	return project.Update(p, ledgerFile, func(l *ledger) error {
		change(l)
		return nil
	})
}

func (l *ledger) find(plan string) *record {
	if at := slices.IndexFunc(l.Records, func(r record) bool { return r.Plan == plan }); at >= 0 {
		return &l.Records[at]
	}
	return nil
}

// put makes r the newest record, and the only one of its plan.
func (l *ledger) put(r record) {
	l.Records = append(slices.DeleteFunc(l.Records, func(old record) bool { return old.Plan == r.Plan }), r)
	l.Records = l.Records[max(0, len(l.Records)-recordsKept):]
}
