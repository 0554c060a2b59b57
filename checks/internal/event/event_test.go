package event_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/scratch"
)

// withInner has a project of its own in the folder inner.
func withInner(t *testing.T) scratch.Project {
	s := scratch.New(t)
	s.Write("inner/.gatehouse/config.toml", "")
	s.Do("edit src/a.go")
	return s
}

func TestOnlyHooksAndRequestsWrite(t *testing.T) {
	s := scratch.New(t)
	for mode, writes := range map[event.Mode]bool{
		event.Hook: true, event.Request: true, event.Explain: false, event.Preview: false, event.Inspect: false,
	} {
		isNews := false
		for range 2 {
			s.Event(mode, gate.Action{Conversation: fmt.Sprint(mode)}, func(e *event.Event) { isNews = e.Memory().Once("topic", "key") })
		}
		if isNews == writes {
			t.Errorf("mode %d: remembered: %v", mode, !isNews)
		}
	}
}

func TestAnActionIsSplitByTheProjectsOfItsFiles(t *testing.T) {
	s := withInner(t)
	edit := gate.Action{Kind: gate.Edit}
	for _, file := range []string{"a.go", "inner/b.go", "src/c.go", "inner/d.go"} {
		edit.Files = append(edit.Files, gate.File{Path: s.Path(file)})
	}
	for _, c := range []struct {
		action gate.Action
		want   string
	}{
		{edit, "| a.go src/c.go| b.go d.go"},
		{gate.Action{Kind: gate.Run, Command: "touch x; echo > a.go; cd inner && echo > b.go"}, "| a.go| b.go"},
		{gate.Action{Kind: gate.Ran, Command: "echo > inner/b.go"}, "||"},
		{gate.Action{Kind: gate.Run, Command: "echo > src/c.go"}, "| src/c.go"},
	} {
		s.Event(event.Hook, c.action, func(e *event.Event) {
			got := ""
			for _, part := range append([]*event.Event{e}, e.SplitByProject()...) {
				got += "|"
				for _, change := range part.Changes() {
					if filepath.Ext(change.Path) == ".go" {
						got += " " + part.Project().Rel(change.Path)
					}
				}
			}
			if got != c.want {
				t.Errorf("%s %s: got %q, want %q", c.action.Kind, c.action.Command, got, c.want)
			}
		})
	}
}

func TestOnlyAnotherProjectMovesAnEvent(t *testing.T) {
	s := withInner(t)
	s.Event(event.Hook, gate.Action{}, func(e *event.Event) {
		if e.In("") != e || e.In(s.Path("src")) != e {
			t.Error("it moved within its project")
		}
		if root := e.In(s.Path("inner")).Project().Root; root != s.Path("inner") {
			t.Errorf("it moved to %s", root)
		}
	})
}

func TestAStopGoesToTheProjectsThatItsConversationChanged(t *testing.T) {
	s := withInner(t)
	s.Do("commit; git worktree add linked")
	for _, file := range []string{"src/a.go", "inner/b.go", "inner/c.go", "linked/d.go"} {
		action := gate.Action{Kind: gate.Edited, Conversation: "own", Files: []gate.File{{Path: s.Path(file)}}}
		s.Event(event.Hook, action, func(e *event.Event) {
			e.Memory().NextTurn()
			e.NoteVisit()
		})
	}
	for conversation, want := range map[string]string{"own": "inner", "other": ""} {
		s.Event(event.Hook, gate.Action{Kind: gate.Stop, Conversation: conversation}, func(e *event.Event) {
			got := ""
			for _, other := range e.SplitByProject() {
				got += other.Elsewhere
			}
			if got != want {
				t.Errorf("%s: got %q, want %q", conversation, got, want)
			}
		})
	}
}

func TestCostlyThingsAreLoadedOnce(t *testing.T) {
	s := scratch.New(t)
	s.Event(event.Hook, gate.Action{}, func(e *event.Event) {
		event.Shared(e, func() int { return 1 })
		if got := event.Shared(e, func() int { return 2 }); got != 1 {
			t.Errorf("got %d", got)
		}
		if e.State() != e.StateAt(s.Path(".isdlc/state.json")) {
			t.Error("the state was opened twice")
		}
	})
}
