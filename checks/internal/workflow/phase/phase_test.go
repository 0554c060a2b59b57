package phase

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/scratch"
	"github.com/gatehouse/gatehouse/checks/internal/state"
	"github.com/gatehouse/gatehouse/checks/report"
)

func TestContainsPhrase(t *testing.T) {
	for text, want := range map[string]bool{
		"gate": true, "the gate.": true, "investigate the gate": true,
		"investigate": false, "gates": false, "gate_2": false, "gate2": false, "égate": false, "": false,
	} {
		if got := ContainsPhrase(text, "", "gate"); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}

func TestSafeSprintfKeepsOthersTextShortAndOnOneLine(t *testing.T) {
	got := SafeSprintf("%s\n%d %s", "a\nb", 1, strings.Repeat("x", 401))
	if want := "a b\n1 " + strings.Repeat("x", 400); got != want {
		t.Errorf("got %q", got)
	}
}

func TestALongListOfPlannedFilesIsCountedAndNotCut(t *testing.T) {
	coverage := report.Coverage{Total: 60}
	for i := range 50 {
		coverage.Unaddressed = append(coverage.Unaddressed, report.Entry{Path: fmt.Sprintf("src/file%d.go", i)})
	}
	if got := CheckPlannedFiles(coverage)[0].Problem; !strings.HasSuffix(got, "src/file7.go and 42 more") {
		t.Errorf("got %s", got)
	}
}

func TestAChangeIsNotMadeToAPhaseThatHasEnded(t *testing.T) {
	s := scratch.New(t)
	s.Write(".isdlc/state.json", `{"active_workflow": {"current_phase": "a"}}`)
	s.Event(event.Request, gate.Action{}, func(e *event.Event) {
		v := LoadView(e)
		s.Must(v.ChangeOrFail(func(d *state.Draft) { d.EnterPhase("b") }))
		approve := func(d *state.Draft) { d.ApprovePhase("a") }
		s.Must(v.ChangeIfCurrent(approve))
		if v.ChangeOrFail(approve) == nil || v.File.Phase("a").Approved() {
			t.Error("the change was made")
		}
	})
}
