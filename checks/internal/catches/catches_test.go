package catches

import (
	"os"
	"testing"
	"time"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/scratch"
)

func addMany(e *event.Event, first, count int) {
	var caught []Catch
	for i := range count {
		caught = append(caught, Catch{Key: KeyOf(first + i)})
	}
	Add(e, Work{}, caught...)
}

func TestTheRecordsStayBounded(t *testing.T) {
	scratch.New(t).Event(event.Hook, gate.Action{}, func(e *event.Event) {
		for first := 0; first < mostOpen+mostClosed+500; first += 500 {
			addMany(e, first, 500)
		}
		all, err := Since(e.Project(), time.Time{})
		if stillOpen := len(Open(e.Project())); err != nil || stillOpen != mostOpen || len(all) != mostOpen+mostClosed {
			t.Errorf("got %d catches, %d of them open, and %v", len(all), stillOpen, err)
		}
	})
}

func TestADamagedRecordIsNamedAndThenReplaced(t *testing.T) {
	p := scratch.New(t)
	p.Must(os.WriteFile(p.Path(".git/gatehouse-catches.json"), []byte("{"), 0o600))
	p.Event(event.Hook, gate.Action{}, func(e *event.Event) {
		if _, err := Since(e.Project(), time.Time{}); err == nil {
			t.Error("a damaged record was taken for an empty one")
		}
		addMany(e, 0, 1)
		if all, err := Since(e.Project(), time.Time{}); err != nil || len(all) != 1 {
			t.Errorf("got %d catches and %v", len(all), err)
		}
	})
}
