package planstore

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/gatehouse/gatehouse/checks/advice"
	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/project"
)

const (
	// recordsKept bounds the ledger; the oldest records go first.
	recordsKept = 50
)

var ledgerRecord = project.Record[Ledger]{Name: "plans.json", Irreplaceable: true}

// Ledger holds the records of a worktree's plans.
type Ledger struct {
	// Records are oldest first, one for each plan file.
	Records []Record `json:"records"`
	// Notices wait for the next stop, which is when the person can be told.
	Notices []string `json:"notices,omitempty"`
	// NewDeferrals is set while the person has not been shown a deferral.
	NewDeferrals bool `json:"new_deferrals,omitempty"`
}

// Load reads the ledger.
func Load(p *project.Project) (Ledger, error) {
	ledger, err := ledgerRecord.Load(p)
	if errors.Is(err, project.ErrDamaged) {
		err = fmt.Errorf("%w; start again with: %s", err, advice.Command("plan use FILE"))
	}
	return ledger, err
}

// Update changes the ledger under a lock.
func Update(p *project.Project, change func(*Ledger)) error {
	err := ledgerRecord.Update(p, change)
	if err == nil {
		MarkVital(p)
	}
	return err
}

// MarkVital has the ledger's loss reported for as long as it has an active plan.
func MarkVital(p *project.Project) {
	ledger, err := Load(p)
	if err != nil || len(ledger.Records) == 0 {
		return
	}
	holds := ""
	for _, record := range ledger.Records {
		if record.IsActive() {
			holds = "the active plan " + record.Plan
		}
	}
	p.MarkVital(p.Local(ledgerRecord.Name), holds)
}

// UpdateRecord changes a record in memory and in the ledger. The change is made again
// under the lock, so that it does not undo what another process has saved meanwhile.
func UpdateRecord(p *project.Project, r *Record, change func(*Record)) error {
	before := *r
	change(r)
	if reflect.DeepEqual(before, *r) {
		return nil
	}
	return Update(p, func(ledger *Ledger) {
		stored := ledger.Find(r.Plan)
		if stored != nil {
			change(stored)
		}
	})
}

// SetAsideIfDamaged lets the person start afresh.
func SetAsideIfDamaged(p *project.Project) error {
	if _, err := Load(p); errors.Is(err, project.ErrDamaged) {
		return ledgerRecord.SetAside(p)
	}
	return nil
}

// Find returns the record of a plan, or nil.
func (l *Ledger) Find(plan string) *Record {
	for i := range l.Records {
		if l.Records[i].Plan == plan {
			return &l.Records[i]
		}
	}
	return nil
}

// Put makes r the newest record, and the only one of its plan.
func (l *Ledger) Put(r Record) {
	l.Records = slices.DeleteFunc(l.Records, func(old Record) bool { return old.Plan == r.Plan })
	l.Records = append(l.Records, r)
	surplus := max(0, len(l.Records)-recordsKept)
	for _, old := range l.Records[:surplus] {
		if old.IsActive() && old.WasSet() {
			l.AddNotice(fmt.Sprintf("%s is no longer active, because only the last %d plans are remembered.", gate.Printable(old.Plan), recordsKept))
		}
	}
	l.Records = l.Records[surplus:]
}

// AddNotice queues something for the person, unless it is waiting already.
func (l *Ledger) AddNotice(notice string) {
	if notice != "" && !slices.Contains(l.Notices, notice) {
		l.Notices = append(l.Notices, notice)
	}
}
