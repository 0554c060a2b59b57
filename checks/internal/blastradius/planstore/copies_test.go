package planstore

import (
	"testing"

	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/scratch"
)

func TestACopyTakesNoNameThatIsInUse(t *testing.T) {
	s := scratch.New(t)
	p := open(s)
	s.Write(PublishedFolder+"published.md", "old")
	s.Must(Update(p, func(ledger *Ledger) {
		ledger.Put(Record{Plan: copiesFolder + "active.md", State: Active})
		ledger.Put(Record{Plan: copiesFolder + "retired.md", State: Retired})
	}))
	for _, c := range []struct{ name, text, replaces, want string }{
		{"notes.txt", "new", "", "notes.md"},
		{"retired.md", "new", "", "retired.md"},
		{"active.md", "new", "", "active-2.md"},
		{"active.md", "new", "active.md", "active.md"},
		{"published.md", "new", "", "published-2.md"},
		{"published.md", "old", "", "published.md"},
	} {
		if got, err := SaveCopy(p, c.name, c.text, copiesFolder+c.replaces); got != copiesFolder+c.want {
			t.Errorf("%v: got %s, %v", c, got, err)
		}
	}
}

func TestAChangedCopyIsNeitherOverwrittenNorWithdrawn(t *testing.T) {
	for edit, stays := range map[string]bool{"": false, "edit " + PublishedFolder + "a.md": true} {
		s := scratch.New(t)
		p := open(s)
		plan, err := SaveCopy(p, "a.md", "text", "")
		s.Must(err)
		s.Must(Publish(p, plan))
		s.Do(edit)
		s.Must(Publish(p, plan))
		s.Must(Withdraw(p, plan))
		if got := project.Exists(s.Path(PublishedPath(plan))); got != stays {
			t.Errorf("after %q: stays: %v", edit, got)
		}
	}
}

func TestAChangeOfARecordKeepsWhatOthersHaveSaved(t *testing.T) {
	s := scratch.New(t)
	p := open(s)
	mine := Record{Plan: "a.md", State: Active}
	s.Must(Update(p, func(ledger *Ledger) { ledger.Put(Record{Plan: "a.md", State: Retired}) }))
	s.Must(UpdateRecord(p, &mine, func(r *Record) { r.WorkBranch = "work" }))
	ledger, err := Load(p)
	s.Must(err)
	if stored := ledger.Find("a.md"); stored.State != Retired || stored.WorkBranch != "work" {
		t.Errorf("got %+v", stored)
	}
}
