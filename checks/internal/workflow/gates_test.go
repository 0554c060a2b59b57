package workflow

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/handover"
	"github.com/gatehouse/gatehouse/checks/internal/problem"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/scratch"
	"github.com/gatehouse/gatehouse/checks/internal/state"
	"github.com/gatehouse/gatehouse/checks/report"
)

const (
	stateFile = ".isdlc/state.json"
	twoPhases = "[[workflow.phases]]\nname = 'a'\nrequires = ['approval']\n[[workflow.phases]]\nname = 'b'\nrequires = ['approval']\n"
)

func noPlan(*event.Event) (report.Coverage, error) { return report.Coverage{}, nil }

func put(s scratch.Project, g event.Gate, action gate.Action) (verdict gate.Verdict) {
	s.Event(event.Explain, action, func(e *event.Event) {
		if g.Concerns(e) {
			var err error
			verdict, err = g.Check(e)
			s.Must(err)
		}
	})
	return verdict
}

func TestCommandsMayNotChangeTheState(t *testing.T) {
	s := scratch.New(t)
	s.Do("edit " + stateFile + " .isdlc/notes.md saved/state.json docs/a.md")
	for command, blocks := range map[string]bool{
		"rm .isdlc/state.json": true, "rm -r .isdlc": true, "rm -r $ROOT/.isdlc": true, "mv .isdlc old": true,
		"cd .isdlc && echo {} > state.json": true, "echo {} > $ROOT/.isdlc/state.json": true, "cp -r saved/. .isdlc": true,
		"cp -rT saved .isdlc": true, "rsync -a saved/ .isdlc/": true, "echo {} > .isdlc/projects/new/state.json": true,

		"cat .isdlc/state.json > copy.json": false, "rm .isdlc/notes.md": false, "rm -f web/.isdlc/state.json": false,
		"cp -r docs/. .isdlc": false, "cp -r saved .isdlc": false, "echo {} > ../fixture/.isdlc/state.json": false,
	} {
		if got := put(s, StateGuard, gate.Action{Kind: gate.Run, Command: command}); (got.Outcome == gate.Block) != blocks {
			t.Errorf("%s: got %q", command, got.Message)
		}
	}
}

func TestWritesOfTheState(t *testing.T) {
	const disk = `{"state_version": 2, "phases": {}, "active_workflow":
		{"managed_by": "gatehouse", "phases": ["a", "b"], "current_phase": "a", "current_phase_index": 0}}`
	const inA, inB = `"a", "current_phase_index": 0`, `"b", "current_phase_index": 1`
	approved := strings.Replace(disk, "{}", `{"a": {"approved": true}}`, 1)
	for _, c := range []struct {
		name, config, disk, old, new string
		isPartial, blocks            bool
		told                         string
	}{
		{"harmless", "", disk, "{}", `{"x": {}}`, false, false, "may be written"},
		{"out of date", "", disk, "2", "1", false, true, "Version mismatch"},
		{"an edit is only warned of", "", disk, "2", "1", true, false, "Version mismatch"},
		{"unless configured", "[state]\nedits = 'block'\n", disk, "2", "1", true, true, "Version mismatch"},
		{"corrupt", "", disk, "{}", "{", true, true, "not valid JSON"},
		{"corrupt already", "", "{,", ",", ",,", false, false, "no workflow gate will work"},
		{"past an unmet gate", "", disk, inA, inB, false, true, "until the gate of phase a is met"},
		{"past a met gate", "", approved, inA, inB, false, false, ""},
		{"approving and moving on at once", "", disk, disk, strings.Replace(approved, inA, inB, 1), false, true, "until the gate"},
		{"ending it", "", disk, "active_workflow", "old_workflow", false, true, "one phase at a time"},
		{"approving", "", disk, disk, approved, false, false, "recording your approval"},
		{"switching off", "", disk, "{}", `{}, "iteration_enforcement": {"enabled": false}`, false, false, "switching off"},
		{"records that disagree", "", disk, "{}", `{}, "current_phase": "b"`, false, false, "V9"},
	} {
		s := scratch.New(t)
		s.Write(project.ConfigFile, c.config+twoPhases)
		s.Write(stateFile, c.disk)
		file := gate.File{Path: s.Path(stateFile), Replacements: []gate.Replacement{{Old: c.old, New: c.new}}}
		if !c.isPartial {
			file = gate.File{Path: file.Path, Content: new(strings.Replace(c.disk, c.old, c.new, 1))}
		}
		got := put(s, StateWrite(noPlan), gate.Action{Kind: gate.Edit, Files: []gate.File{file}})
		if (got.Outcome == gate.Block) != c.blocks || !strings.Contains(fmt.Sprint(got), c.told) {
			t.Errorf("%s: got %+v", c.name, got)
		}
	}
}

func TestAWorkflowHoldsAHandOverUntilItsLastGateIsMet(t *testing.T) {
	s := scratch.New(t)
	s.Write(project.ConfigFile, twoPhases)
	start := func(e *event.Event) (string, error) { return Start(e, "") }
	cancel := func(e *event.Event) (string, error) { return Cancel(e, "") }
	for i, step := range []struct {
		do    func(*event.Event) (string, error)
		says  string
		holds bool
	}{
		{Advance, "no workflow is active", false},
		{start, "The current phase is a", true},
		{start, "already active", true},
		{Approve, "Approved the work of phase a", true},
		{Advance, "The current phase is b", true},
		{Approve, "Approved the work of phase b", false},
		{Advance, "and the workflow with it", false},
		{start, "The current phase is a", true},
		{cancel, "Cancelled", false},
	} {
		s.Event(event.Request, gate.Action{}, func(e *event.Event) {
			if said := fmt.Sprint(step.do(e)); !strings.Contains(said, step.says) {
				t.Errorf("step %d: %s", i, said)
			}
		})
		for _, isDraft := range []bool{false, true} {
			s.Event(event.Explain, gate.Action{}, func(e *event.Event) {
				found, err := checkHandOver(e, handover.HandOver{IsDraft: isDraft}, noPlan)
				holds := len(found.Problems) > 0 && found.Problems[0].Hold == problem.Always
				if holds != (step.holds && !isDraft) || err != nil {
					t.Errorf("step %d, draft %v: got %v, %v", i, isDraft, found, err)
				}
			})
		}
	}
}

func TestWhenRunsAreEscalated(t *testing.T) {
	// A run is the error of one that fails, "ok", "thin" for a pass with too little coverage, or "?" for one that says nothing.
	for runs, want := range map[string]string{
		"a a":          "",
		"a a a":        "circuit_breaker",
		"a a ? a":      "circuit_breaker",
		"a a ok a":     "",
		"a b a b":      "",
		"a b a b a":    "max_iterations",
		"a b a b ok":   "",
		"a b a b thin": "coverage_below_threshold",
		"a a a ok":     "",
	} {
		s := scratch.New(t)
		s.Write(stateFile, `{"active_workflow": {"current_phase": "a"}}`)
		s.Write(".isdlc/config/iteration-requirements.json", `{"phase_requirements": {"a":
			{"test_iteration": {"enabled": true, "max_iterations": 5, "success_criteria": {"min_coverage_percent": 80}}}}}`)
		got := ""
		for run := range strings.FieldsSeq(runs) {
			var record evidence.Record
			switch run {
			case "ok", "thin":
				record.Status = report.Green
				record.Coverage = new(map[string]float64{"ok": 80, "thin": 79}[run])
			case "?":
			default:
				record.ExitCode = new(1)
			}
			s.Event(event.Hook, gate.Action{Result: gate.Result{Output: "error " + run}}, func(e *event.Event) {
				note, err := RecordTestRun(e, record)
				got = e.State().Phase("a").Tests().EscalationReason()
				if err != nil || (note.Notice == "") != (got == "") {
					t.Errorf("%s: escalated as %q, with the notice %q, %v", runs, got, note.Notice, err)
				}
			})
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", runs, got, want)
		}
	}
}

func TestWhichCommandsAPhaseCounts(t *testing.T) {
	for command, want := range map[string]state.TestResult{
		"npm run build":         state.Passed,
		"npm run build || true": "",
		"npm run lint":          "",
		"echo npm run build":    "",
		"cd . && npm run build": state.Passed,
	} {
		s := scratch.New(t)
		s.Write(stateFile, `{"active_workflow": {"current_phase": "a"}}`)
		s.Write(".isdlc/config/iteration-requirements.json",
			`{"phase_requirements": {"a": {"test_iteration": {"enabled": true, "test_commands": ["npm run build"]}}}}`)
		s.Event(event.Hook, gate.Action{Kind: gate.Ran, Command: command, Result: gate.Result{ExitCode: new(0)}}, func(e *event.Event) {
			_, err := Watcher.Record(e)
			if got := e.State().Phase("a").Tests().LastResult(); got != want || err != nil {
				t.Errorf("%s: got %q, %v", command, got, err)
			}
		})
	}
}
