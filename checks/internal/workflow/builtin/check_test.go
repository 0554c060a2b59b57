package builtin

import (
	"errors"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/scratch"
	"github.com/gatehouse/gatehouse/checks/internal/state"
	"github.com/gatehouse/gatehouse/checks/internal/workflow/phase"
	"github.com/gatehouse/gatehouse/checks/report"
)

// unmetIn lists what keeps a phase with some settings and a record from ending, and then any error.
func unmetIn(s scratch.Project, settings, record string, coverage report.Coverage, coverageErr error) (got string) {
	s.Write(project.ConfigFile, "[[workflow.phases]]\nname = 'a'\n"+settings)
	s.Write(".isdlc/state.json", `{"active_workflow": {"current_phase": "a"}, "phases": {"a": {`+record+`}}}`)
	s.Event(event.Inspect, gate.Action{}, func(e *event.Event) {
		findings, err := Check(phase.LoadView(e), func(*event.Event) (report.Coverage, error) { return coverage, coverageErr })
		got = phase.FormatUnmet(findings.Unmet)
		if err != nil {
			got += "error: " + err.Error()
		}
	})
	return got
}

func wantPart(t *testing.T, name, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) || (got == "") != (want == "") {
		t.Errorf("%s: got %q, want %q", name, got, want)
	}
}

func TestRequirements(t *testing.T) {
	s := scratch.New(t)
	s.Do("edit there.md")
	owed := report.Coverage{Plan: "plan.md", Total: 2, Unaddressed: []report.Entry{{Path: "a.go"}}}
	failure := errors.New("no base")
	for _, c := range []struct {
		settings, record string
		coverage         report.Coverage
		err              error
		want             string
	}{
		{settings: "requires = ['plan']", want: "no plan that names files"},
		{settings: "requires = ['plan']", coverage: report.Coverage{Plan: "plan.md"}, err: failure, want: "no plan that names files"},
		{settings: "requires = ['plan']", coverage: report.Coverage{Plan: "plan.md"}},
		{settings: "requires = ['plan']", coverage: owed, err: failure},
		{settings: "requires = ['blast_radius']", coverage: owed, want: "1 of the plan's 2 files"},
		{settings: "requires = ['blast_radius', 'approval']", record: `"approved": true`, err: failure, want: "error: no base"},
		{settings: "requires = ['approval']", want: "has not approved"},
		{settings: "requires = ['approval']", record: `"approved": true`},
		{settings: "files = ['there.md', 'missing.md']", want: "missing: missing.md"},
		{settings: "[[workflow.phases]]\nname = 'a'", want: "needs a name of its own"},
		{settings: "[[workflow.phases]]\nname = '02'", want: "needs a name of its own"},
	} {
		wantPart(t, c.settings, unmetIn(s, c.settings, c.record, c.coverage, c.err), c.want)
	}
}

func TestTheTestsMustPassOnThePresentSource(t *testing.T) {
	const green = "=== RUN   TestA\n--- PASS: TestA (0.00s)\nPASS\nok  \tcalc\t0.1s\n"
	const red = "--- FAIL: TestA (0.00s)\n    a_test.go:7: wrong\nFAIL\nFAIL\tcalc\t0.1s\n"
	for _, c := range []struct{ name, output, then, record, want string }{
		{"no run", "", "", "", "the tests have not been run"},
		{"green", green, "", "", ""},
		{"stale", green, "edit a.go", "", "older than the last edit of a.go"},
		{"red", red, "", "", "fix what fails"},
		{"escalated", red, "", `"status": "escalated"`, "workflow approve"},
		{"approved", red, "", `"status": "escalated", "escalation_approved": true`, ""},
	} {
		s := scratch.New(t)
		s.Write("go.mod", "module calc\n")
		s.Write("a_test.go", "package calc\n\nfunc TestA(t *testing.T) { t.Fatal(A()) }\n")
		s.Do("commit a.go")
		const settings = "requires = ['tests']"
		s.Write(project.ConfigFile, "[[workflow.phases]]\nname = 'a'\n"+settings)
		if c.output != "" {
			s.Event(event.Request, gate.Action{}, func(e *event.Event) {
				record, err := evidence.Import(e, []io.Reader{strings.NewReader(c.output)}, time.Now(), "go test ./...", nil)
				s.Must(err)
				s.Must(evidence.SaveRun(e, record))
			})
		}
		s.Do(c.then)
		record := `"iteration_requirements": {"test_iteration": {` + c.record + "}}"
		wantPart(t, c.name, unmetIn(s, settings, record, report.Coverage{}, nil), c.want)
	}
}

func TestAllowsMove(t *testing.T) {
	const own = `"managed_by": "gatehouse", "phases": ["a", "b", "c"], `
	workflow := func(fields string) state.Workflow {
		parsed, err := state.Parse(`{"active_workflow": {` + fields + "}}")
		if err != nil {
			t.Fatal(err)
		}
		return parsed.Workflow()
	}
	const inB = `"current_phase": "b", "current_phase_index": 1`
	before := workflow(own + `"current_phase": "a", "current_phase_index": 0`)
	for after, want := range map[string]bool{
		own + inB: true,
		own + `"current_phase": "c", "current_phase_index": 2`:    false,
		own + `"current_phase": "b", "current_phase_index": 0`:    false,
		`"phases": ["a", "b", "c"], ` + inB:                       false,
		`"managed_by": "gatehouse", "phases": ["a", "b"], ` + inB: false,
	} {
		if got := AllowsMove(before, workflow(after)); got != want {
			t.Errorf("%s: got %v", after, got)
		}
	}
}
