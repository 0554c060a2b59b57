package state_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/scratch"
	"github.com/gatehouse/gatehouse/checks/internal/state"
)

const stateFile = ".isdlc/state.json"

func open(s scratch.Project, file string) *state.File {
	return state.Open(project.Open(s.Context(), s.Dir, "", project.ReadWrite), s.Path(file))
}

// stored returns what a gjson path finds in a file.
func stored(s scratch.Project, file, path string) string {
	return gjson.Get(open(s, file).Text(), path+"|@ugly").Raw
}

func runs(all ...state.TestRun) func(*state.Draft) {
	return func(d *state.Draft) {
		for _, run := range all {
			d.AddTestRun("a", run)
		}
	}
}

func TestChanges(t *testing.T) {
	failed := state.TestRun{Result: state.Failed}
	escalated := state.TestRun{Result: state.Failed, EscalationReason: "why"}
	passed := state.TestRun{Result: state.Passed, MeetsRequirement: true}
	inconclusive := state.TestRun{Result: state.Inconclusive}
	const tests = "phases.a." + state.TestsPath + ".[status,completed,current_iteration,failures_count,escalation_approved]"
	const approved = `{"phases": {"a": {"iteration_requirements": {"test_iteration":
		{"status": "escalated", "completed": true, "escalation_approved": true}}}}}`
	escalate := func(d *state.Draft) {
		for _, key := range []string{"a", "b", "a"} {
			d.AddEscalation(state.Escalation{Phase: key})
		}
	}
	ended := func(ago time.Duration, more string) string {
		return fmt.Sprintf(`{%s "phases": {"a": {"status": "completed", "gate_passed": true}, "b": {}}, "workflow_history": [{"completed_at": %q}]}`,
			more, time.Now().Add(-ago).Format(time.RFC3339))
	}
	const totals = "[phases.@keys,workflow_history.0.metrics.[total_phases,phases_completed,gates_passed_first_try]]"
	archive := (*state.Draft).ArchiveEndedWorkflow

	s := scratch.New(t)
	for _, c := range []struct {
		name, before string
		change       func(*state.Draft)
		path, want   string
	}{
		{"the version rises once, and others' values stay", `{"state_version": 4, "id": 12345678901234567890}`, runs(failed, failed),
			"[state_version,id]", "[5,12345678901234567890]"},
		{"no change, no write", `{"state_version": 4}`, runs(), "state_version", "4"},
		{"failing", "{}", runs(passed, failed), tests, `["in_progress",false,2,1]`},
		{"escalated", "{}", runs(failed, escalated), tests, `["escalated",true,2,2]`},
		{"a run that says nothing", "{}", runs(passed, inconclusive), tests, `["success",true,2]`},
		{"an approval outlasts a failure", approved, runs(failed), tests, `["escalated",true,1,1,true]`},
		{"a pass ends an approval", approved, runs(passed, failed), tests, `["in_progress",false,2,1]`},
		{"an escalation is not repeated at once", "{}", escalate, "pending_escalations.#.phase", `["a","b"]`},
		{"but later it is", `{"pending_escalations": [{"phase": "a", "timestamp": "2020-01-01T00:00:00Z"}]}`, escalate,
			"pending_escalations.#.phase", `["a","a","b"]`},
		{"one phase's escalations go", `{"pending_escalations": [{"phase": "a"}, {"phase": "a"}, {"phase": "b"}]}`,
			func(d *state.Draft) { d.RemoveEscalations("a") }, "pending_escalations.#.phase", `["b"]`},
		{"a phase under its older key", `{"phases": {"14-production": {}}}`,
			func(d *state.Draft) { d.ApprovePhase("13-production") }, "phases", `{"14-production":{"approved":true}}`},
		{"a validation under way", `{"phases": {"a": {"constitutional_validation": {"iterations_used": 2}}}}`,
			func(d *state.Draft) { d.StartConstitution("a", nil, 5) }, "phases.a.constitutional_validation.iterations_used", "2"},
		{"a new workflow forgets old records", `{"phases": {"b": {"approved": true}}}`,
			func(d *state.Draft) { d.StartWorkflow("", []string{"a", "b"}) }, "[phases.@keys,created_by]", `[["a"]]`},
		{"just ended", ended(0, ""), archive, totals, `[[],[2,1,1]]`},
		{"ended long ago", ended(time.Hour, ""), archive, totals, `[["a","b"],[]]`},
		{"another has begun", ended(0, `"active_workflow": {},`), archive, totals, `[["a","b"],[]]`},
	} {
		s.Write(stateFile, c.before)
		file := open(s, stateFile)
		s.Must(file.Change(c.change))
		s.Must(file.Save())
		if got := stored(s, stateFile, c.path); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestAChangeGoesOnTopOfAnotherProcesssWrite(t *testing.T) {
	s := scratch.New(t)
	s.Write(stateFile, `{"state_version": 1}`)
	file := open(s, stateFile)
	s.Must(file.Change(func(d *state.Draft) { d.ApprovePhase("a") }))
	s.Write(stateFile, `{"state_version": 7, "theirs": 1}`)
	s.Must(file.Save())
	if got := stored(s, stateFile, "[state_version,theirs,phases.a.approved]"); got != "[8,1,true]" {
		t.Errorf("got %s", got)
	}
}

func TestAChangeThatFailsLosesNothing(t *testing.T) {
	s := scratch.New(t)
	s.Write(".isdlc/state-archive.json", "broken")
	for _, before := range []string{`{"broken`, `{"active_workflow": {}, "workflow_history": "no list"}`, `{"active_workflow": {}}`} {
		s.Write(stateFile, before)
		file := open(s, stateFile)
		err := file.Change((*state.Draft).CompleteWorkflow)
		s.Must(file.Save())
		if after := open(s, stateFile).Text(); err == nil || after != before {
			t.Errorf("%s: got %s, %v", before, after, err)
		}
	}
}

func TestWhatIsCorrupt(t *testing.T) {
	deep := strings.Repeat("[", 100) + strings.Repeat("]", 100)
	for text, want := range map[string]string{
		"[]":                      "corrupt",
		"{\n\n,}":                 "corrupt",
		`{"a": ` + deep + "}":     "past a limit",
		`{"a": "\"` + deep + `"}`: "sound",
	} {
		got := "sound"
		if _, err := state.Parse(text); errors.Is(err, state.ErrCorrupt) {
			got = "corrupt"
		} else if err != nil {
			got = "past a limit"
		}
		if got != want {
			t.Errorf("%.20q: got %s", text, got)
		}
	}
}

func TestLocate(t *testing.T) {
	s := scratch.New(t)
	const members = `"projects": {"inner": {"path": "apps/web"}, "outer": {"path": "apps"}, "none": {}}`
	for _, c := range []struct{ monorepo, variable, folder, want string }{
		{members, "", "apps/web/src", ".isdlc/projects/inner/state.json"},
		{members, "", "apps/website", ".isdlc/projects/outer/state.json"},
		{members, "chosen", "apps", ".isdlc/projects/chosen/state.json"},
		{members, "", "docs", stateFile},
		{members + `, "default_project": "outer"`, "", "docs", ".isdlc/projects/outer/state.json"},
		{`"default_project": "../.."`, "", "", ""},
	} {
		s.Write(".isdlc/monorepo.json", "{"+c.monorepo+"}")
		t.Setenv("ISDLC_PROJECT", c.variable)
		got, err := state.Locate(project.Open(s.Context(), s.Dir, "", project.ReadOnly), s.Path(c.folder))
		if (err != nil) != (c.want == "") || (err == nil && got != s.Path(c.want)) {
			t.Errorf("%v: got %s, %v", c, got, err)
		}
	}
}

func TestIsFile(t *testing.T) {
	for file, want := range map[string]bool{
		`C:\a\.ISDLC\State.json`: true, "/a/.isdlc/projects/web/state.json": true,
		"/a/state.json": false, "/a/.isdlc/config/state.json": false, "/a/.isdlc/state.json.bak": false,
		"/a/my.isdlc/state.json": false, "/a/my.isdlc/projects/web/state.json": false,
	} {
		if got := state.IsFile(file); got != want {
			t.Errorf("%s: got %v", file, got)
		}
	}
}
