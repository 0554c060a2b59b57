package conversation

import (
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/gatehouse/gatehouse/checks/internal/project"
)

const names Part[[]string] = "names"

func newProject(t *testing.T) *project.Project {
	return project.Open(t.Context(), t.TempDir(), "", project.ReadWrite)
}

func add(m *Memory, name string) { names.Change(m, func(all *[]string) { *all = append(*all, name) }) }

func save(t *testing.T, m *Memory) {
	t.Helper()
	if err := m.Save(); err != nil {
		t.Error(err)
	}
}

func TestOverlappingHooksLoseNoChange(t *testing.T) {
	p := newProject(t)
	first := Open(p, "a")
	second := Open(p, "a")
	add(first, "first")
	add(second, "second")
	second.NextTurn()
	save(t, second)
	save(t, first)
	saved := Open(p, "a")
	if got := names.In(saved); !slices.Equal(got, []string{"second", "first"}) || saved.Turn() != 1 {
		t.Errorf("the record has %v in turn %d", got, saved.Turn())
	}
	if Open(p, "b").Exists() {
		t.Error("another conversation shares the record")
	}
}

func TestOnlyOneHookWinsADecision(t *testing.T) {
	p := newProject(t)
	wins := make(chan bool, 8)
	var hooks sync.WaitGroup
	for range cap(wins) {
		m := Open(p, "a")
		hooks.Go(func() {
			if err := m.Decide(func() { wins <- m.Once("topic", "key") }); err != nil {
				t.Error(err)
			}
		})
	}
	hooks.Wait()
	close(wins)
	count := 0
	for won := range wins {
		if won {
			count++
		}
	}
	if count != 1 {
		t.Errorf("%d hooks won", count)
	}
}

func TestAnEventThatChangesNothingLeavesNoRecord(t *testing.T) {
	p := newProject(t)
	m := Open(p, "a")
	names.Set(m, nil)
	m.Forget("topic")
	save(t, m)
	if p.HasRecords() {
		t.Error("a folder of records was made")
	}
}

func TestSomethingIsToldOnceUntilItIsForgotten(t *testing.T) {
	m := Open(newProject(t), "a")
	got := []bool{m.Once("tests", "red"), m.Once("tests", "stale"), m.Once("tests", "red"), m.Once("plan", "red")}
	m.Forget("tests")
	got = append(got, m.Once("tests", "red"), m.Once("plan", "red"))
	if want := []bool{true, true, false, true, true, false}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	got = []bool{m.OnceInARow("files", "a"), m.OnceInARow("files", "a"), m.OnceInARow("files", "b"), m.OnceInARow("files", "a")}
	if want := []bool{true, false, true, true}; !slices.Equal(got, want) {
		t.Errorf("in a row: got %v, want %v", got, want)
	}
}

func TestADamagedRecordIsBegunAgain(t *testing.T) {
	p := newProject(t)
	m := Open(p, "a")
	if err := p.WriteLocal(m.record.Name, []byte("{")); err != nil {
		t.Fatal(err)
	}
	add(m, "new")
	save(t, m)
	if got := names.In(Open(p, "a")); !slices.Equal(got, []string{"new"}) {
		t.Errorf("the record has %v", got)
	}
}

func TestOnlyOldRecordsArePruned(t *testing.T) {
	p := newProject(t)
	for _, id := range []string{"old", "new"} {
		m := Open(p, id)
		add(m, id)
		save(t, m)
	}
	longAgo := time.Now().Add(-lifetime - time.Hour)
	if err := os.Chtimes(filepath.Clean(p.Local(Open(p, "old").record.Name)), longAgo, longAgo); err != nil {
		t.Fatal(err)
	}
	if others := Open(p, "third").Others(time.Now()); len(others) != 1 || names.In(others[0])[0] != "new" {
		t.Errorf("%d other conversations are recent", len(others))
	}
	Prune(p)
	if Open(p, "old").Exists() || !Open(p, "new").Exists() {
		t.Error("the wrong record was pruned")
	}
}
