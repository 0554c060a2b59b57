package checks

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/textfile"
)

func always(*event.Event) bool { return true }

// gateThat returns a gate that behaves as its name says.
func gateThat(name string) event.Gate {
	check := func(*event.Event) (gate.Verdict, error) {
		switch name {
		case "blocks":
			return gate.Verdict{Outcome: gate.Block, Message: "no"}, nil
		case "doubts":
			return gate.Verdict{Outcome: gate.Unknown, Quiet: true, Message: "perhaps"}, nil
		case "fails", "fails open":
			return gate.Verdict{}, errors.New("broken")
		case "panics":
			panic("bug")
		}
		return gate.Verdict{Message: "yes"}, nil
	}
	return event.Gate{Name: name, Concerns: always, Check: check, FailsOpen: name == "fails open"}
}

func TestDispatch(t *testing.T) {
	const strict = `on_unknown = "block"`
	edit := gate.Action{Kind: gate.Edit}
	for _, c := range []struct {
		name     string
		action   gate.Action
		config   string
		gates    []string
		want     gate.Outcome
		wantGate string
		recorded bool
	}{
		{"a block stops everything", edit, "", []string{"fails", "blocks", "panics"}, gate.Block, "blocks", false},
		{"a finished edit is still recorded", gate.Action{Kind: gate.Edited}, "", []string{"blocks"}, gate.Block, "blocks", true},
		{"the first failure wins", edit, "", []string{"passes", "panics", "fails"}, gate.Unknown, "panics", true},
		{"a failure outranks a doubt", edit, "", []string{"doubts", "fails", "passes"}, gate.Unknown, "fails", true},
		{"on_unknown blocks a failure", edit, strict, []string{"fails"}, gate.Block, "fails", false},
		{"on_unknown spares a doubt", edit, strict, []string{"doubts"}, gate.Unknown, "doubts", true},
		{"on_unknown spares a gate that fails open", edit, strict, []string{"fails open"}, gate.Unknown, "fails open", true},
		{"on_unknown spares a second stop", gate.Action{Kind: gate.Stop, Repeated: true}, strict, []string{"fails"}, gate.Unknown, "fails", true},
		{"an unrelated action meets nobody", gate.Action{}, "", []string{"blocks"}, gate.Pass, "", false},
	} {
		t.Run(c.name, func(t *testing.T) {
			c.action.Dir = projectWithConfig(t, c.config)
			var gates []event.Gate
			for _, name := range c.gates {
				gates = append(gates, gateThat(name))
			}
			recorded := false
			recorder := event.Recorder{Concerns: always, Record: func(*event.Event) (event.Note, error) {
				recorded = true
				return event.Note{Warnings: []string{"noted"}}, nil
			}}

			got := dispatch(event.New(t.Context(), c.action, event.Hook), gates, []event.Recorder{recorder})
			if got.Outcome != c.want || got.Gate != c.wantGate {
				t.Errorf("got %s from %q", got.Outcome, got.Gate)
			}
			if recorded != c.recorded || slices.Contains(got.Warnings, "noted") != c.recorded {
				t.Errorf("recorded: %v, with the warnings %q", recorded, got.Warnings)
			}
		})
	}
}

func TestOnlyHooksAndRequestsWrite(t *testing.T) {
	writes := map[event.Mode]bool{event.Hook: true, event.Request: true, event.Explain: false, event.Preview: false, event.Inspect: false}
	for mode, want := range writes {
		dir := projectWithConfig(t, "")
		dispatch(event.New(t.Context(), gate.Action{Kind: gate.Edit, Dir: dir}, mode), []event.Gate{gateThat("blocks")}, nil)
		_, err := os.Stat(filepath.Join(dir, project.LocalFolder))
		if wrote := err == nil; wrote != want {
			t.Errorf("mode %d: wrote is %v", mode, wrote)
		}
	}
}

func projectWithConfig(t *testing.T, config string) string {
	dir := t.TempDir()
	if err := textfile.Replace(filepath.Join(dir, project.ConfigFile), []byte(config)); err != nil {
		t.Fatal(err)
	}
	return dir
}
