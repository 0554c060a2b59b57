package isdlc

import (
	"cmp"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/scratch"
	"github.com/gatehouse/gatehouse/checks/internal/workflow/phase"
	"github.com/gatehouse/gatehouse/checks/report"
)

const (
	needsTests        = `"test_iteration": {"enabled": true}`
	needsConstitution = `"constitutional_validation": {"enabled": true}`
	switchedOff       = `"iteration_enforcement": {"enabled": false}`
)

// workflow has the members of a phase's requirements, and those of the state: of the phase's record,
// of the active workflow and of the top level.
type workflow struct{ phase, required, record, active, top string }

func tests(members string) string {
	return `"iteration_requirements": {"test_iteration": {` + members + "}}"
}

func (w workflow) write(s scratch.Project) {
	key := cmp.Or(w.phase, "06-implementation")
	s.Write(projectConfig+"/skills-manifest.json", `{"ownership": {"sdlc-orchestrator": {"phase": "all"},
		"software-developer": {"phase": "06-implementation"}, "qa-engineer": {"phase": "08-review"}, "upgrade-engineer": {"phase": "15-upgrade"}}}`)
	s.Write(projectConfig+"/iteration-requirements.json", `{"phase_requirements": {"`+key+`": {`+w.required+"}}}")
	s.Write(".isdlc/state.json", `{"active_workflow": {`+cmp.Or(w.active, `"type": "feature"`)+`, "current_phase": "`+key+`"},
		"phases": {"`+key+`": {`+w.record+"}}, "+cmp.Or(w.top, `"state_version": 1`)+"}")
}

func TestWhatKeepsAPhaseFromEnding(t *testing.T) {
	const elicitation = `"interactive_elicitation": {"enabled": true, "required_final_selection": ["save"]}`
	const delegation = `"agent_delegation_validation": {"enabled": true}`
	const artifacts = `"artifact_validation": {"enabled": true, "paths": ["{artifact_folder}/a.md", "{artifact_folder}/b.md"]}`
	const phases = `"phases": ["05-design", "06-implementation", "08-review", "09-end"], "current_phase_index": `
	validation := func(members string) string { return `"constitutional_validation": {` + members + "}" }
	menus := func(members string) string {
		return `"iteration_requirements": {"interactive_elicitation": {` + members + "}}"
	}
	s := scratch.New(t)
	s.Do("edit written/b.md")
	for want, workflows := range map[string][]workflow{
		"": {
			{},
			{required: needsTests, top: switchedOff},
			{required: needsTests, active: `"status": "cancelled"`},
			{required: needsTests, record: tests(`"completed": true`)},
			{required: needsTests, record: tests(`"completed": true, "status": "escalated", "escalation_approved": true`)},
			{required: needsConstitution, record: validation(`"completed": true, "status": "compliant"`)},
			{required: needsConstitution, record: validation(`"status": "escalated", "escalation_approved": true`)},
			{required: elicitation, record: menus(`"completed": true, "final_selection": "Save"`)},
			{required: delegation, top: `"skill_usage_log": [{"agent": "05_developer", "agent_phase": "06-implementation"}]`},
			{required: delegation, phase: "07-no-agent"},
			{required: artifacts, active: `"artifact_folder": "written"`},
			{required: artifacts},
			{active: phases + "1"},
			{active: phases + "2"},
		},
		"test_iteration": {
			{required: needsTests},
			{required: needsTests, record: tests(`"last_test_result": "passed"`)},
			{required: needsTests, record: tests(`"completed": true, "last_test_result": "failed"`)},
			{required: needsTests, record: tests(`"completed": true, "status": "escalated"`)},
			{required: needsTests, record: tests(`"status": "escalated", "escalation_approved": true`)},
		},
		"constitutional_validation": {
			{required: needsConstitution, record: validation(`"status": "compliant"`)},
			{required: needsConstitution, record: validation(`"completed": true, "escalation_approved": true`)},
			{required: needsConstitution, record: validation(`"completed": true, "status": "escalated"`)},
		},
		"interactive_elicitation": {
			{required: elicitation, record: menus(`"final_selection": "save"`)},
			{required: elicitation, record: menus(`"completed": true, "final_selection": "exit"`)},
		},
		"agent_delegation":  {{required: delegation, top: `"skill_usage_log": [{"agent": "software-developer", "agent_phase": "05-design"}]`}},
		"artifact_presence": {{required: artifacts, active: `"artifact_folder": "empty"`}},
		"phase_sequence":    {{active: phases + "0"}, {active: phases + "3"}},
		"supervised_review": {
			{required: needsTests, active: `"supervised_review": {"status": "reviewing"}`},
			{active: `"supervised_review": {"status": "rejected"}`},
		},
	} {
		for _, w := range workflows {
			w.write(s)
			s.Event(event.Inspect, gate.Action{}, func(e *event.Event) {
				findings, err := Check(phase.LoadView(e), func(*event.Event) (report.Coverage, error) { return report.Coverage{}, nil })
				got := ""
				for _, unmet := range findings.Unmet {
					got += unmet.Name
				}
				if got != want || err != nil {
					t.Errorf("%v: got %q, %v; want %q", w, got, err, want)
				}
			})
		}
	}
}

func TestGates(t *testing.T) {
	leaving := LeavingImplementation("plan", func(*event.Event) (report.Coverage, error) {
		return report.Coverage{Verdict: gate.Verdict{Outcome: gate.Block}}, nil
	})
	failing := workflow{required: needsTests, record: tests(`"last_test_result": "failed"`)}
	escalated := workflow{required: needsTests, record: tests(`"last_test_result": "failed", "status": "escalated"`)}
	both := needsTests + ", " + needsConstitution
	upgrade := func(summary string) workflow {
		return workflow{phase: "15-upgrade-plan", top: `"discovery_context": {"coverage_summary": ` + summary + "}"}
	}
	s := scratch.New(t)
	for _, c := range []struct {
		gate     event.Gate
		workflow workflow
		// task is an agent and its prompt.
		task   string
		blocks bool
	}{
		{Sequence, workflow{}, "plugin:qa Review it", true},
		{Sequence, workflow{}, "developer Prepare for 08-review", false},
		{Sequence, workflow{}, "orchestrator Plan 08-review", false},
		{Sequence, workflow{}, "general Act as qa-engineer", true},
		{Sequence, workflow{}, "general Do 08-review", true},
		{Sequence, workflow{}, "general Before 08-review, finish 06-implementation", false},
		{Sequence, workflow{}, "general Give the status of 08-review", false},
		{Sequence, workflow{}, "general Port it to 32-bit", false},
		{Sequence, workflow{phase: "15-upgrade-plan"}, "upgrade-engineer Plan it", false},
		{Sequence, workflow{active: `"managed_by": "gatehouse"`}, "qa Review it", false},

		{Corridor, failing, "general Hand off the work", true},
		{Corridor, failing, "developer Fix it, then proceed", false},
		{Corridor, failing, "general Find the cause", false},
		{Corridor, escalated, "general Proceed", false},
		{Corridor, workflow{record: failing.record}, "general Proceed", false},
		{Corridor, workflow{required: needsTests, record: failing.record, top: switchedOff}, "general Proceed", false},
		{Corridor, workflow{required: both, record: tests(`"completed": true`)}, "general Proceed", true},
		{Corridor, workflow{required: both, record: `"constitutional_validation": {}`}, "general Proceed", false},
		{Corridor, workflow{required: needsConstitution}, "general Proceed", false},

		{GateBlocker, escalated, "orchestrator Advance", true},
		{GateBlocker, escalated, "general Advance", false},
		{GateBlocker, workflow{}, "orchestrator Advance", false},

		{Constitution, workflow{required: needsConstitution}, "general Phase 06 complete", true},
		{Constitution, workflow{required: needsConstitution, top: switchedOff}, "general Phase 06 complete", false},

		{Adequacy, upgrade(`{"total_tests": 9, "unit_test_pct": 49}`), "upgrade-engineer Go", true},
		{Adequacy, upgrade(`{"total_tests": 9, "unit_test_pct": 50}`), "upgrade-engineer Go", false},
		{Adequacy, upgrade(`{"total_tests": 0, "unit_test_pct": 90}`), "general Be an upgrade engineer", true},
		{Adequacy, upgrade(`{"total_tests": 0}`), "general Add tests", false},
		{Adequacy, upgrade("null"), "upgrade-engineer Go", false},

		{leaving, workflow{}, "orchestrator Advance", true},
		{leaving, workflow{active: `"type": "build"`}, "orchestrator Advance", true},
		{leaving, workflow{active: `"type": "fix"`}, "orchestrator Advance", false},
		{leaving, workflow{phase: "08-review"}, "orchestrator Advance", false},
	} {
		c.workflow.write(s)
		name, prompt, _ := strings.Cut(c.task, " ")
		s.Event(event.Explain, gate.Action{Kind: gate.Delegate, Name: name, Text: prompt}, func(e *event.Event) {
			var verdict gate.Verdict
			var err error
			if c.gate.Concerns(e) {
				verdict, err = c.gate.Check(e)
			}
			if (verdict.Outcome == gate.Block) != c.blocks || err != nil {
				t.Errorf("%s, %s, %v: got %q, %v", c.gate.Name, c.task, c.workflow, verdict.Message, err)
			}
		})
	}
}

func TestTheUsersTestLimitsWin(t *testing.T) {
	const configured = `"test_iteration": {"max_iterations": 7, "circuit_breaker_threshold": 4,
		"success_criteria": {"min_coverage_percent": {"light": 60, "standard": 80}}}`
	const chosen = `"testing_max": 2, "circuit_breaker_threshold": 5}`
	s := scratch.New(t)
	s.Write(".isdlc/config.json", `{"coverage": {"integration": 30}}`)
	for w, want := range map[workflow]phase.TestLimits{
		{required: needsTests, phase: "07-testing"}:                                      {Required: true, MaxRuns: 10, MaxIdenticalFailures: 3},
		{required: configured, phase: "07-testing"}:                                      {MaxRuns: 7, MaxIdenticalFailures: 4, MinCoverage: 30},
		{required: configured, active: `"sizing": {"effective_intensity": "light"}`}:     {MaxRuns: 7, MaxIdenticalFailures: 4, MinCoverage: 60},
		{required: configured, top: `"iteration_config": {` + chosen}:                    {MaxRuns: 7, MaxIdenticalFailures: 4, MinCoverage: 80},
		{required: configured, top: `"iteration_config": {"configured_at": 1,` + chosen}: {MaxRuns: 2, MaxIdenticalFailures: 5, MinCoverage: 80},
	} {
		w.write(s)
		s.Event(event.Inspect, gate.Action{}, func(e *event.Event) {
			if got, err := TestLimits(phase.LoadView(e)); got != want {
				t.Errorf("%v: got %+v, %v", w, got, err)
			}
		})
	}
}

func TestTheLogOfDelegations(t *testing.T) {
	s := scratch.New(t)
	for _, c := range []struct {
		workflow    workflow
		agent, want string
	}{
		{workflow{}, "developer", `["authorized-phase-match","executed"]`},
		{workflow{}, "orchestrator", `["authorized-orchestrator","executed"]`},
		{workflow{}, "general", `["allowed","executed"]`},
		{workflow{}, "qa", `["cross-phase-usage","observed"]`},
		{workflow{top: `"skill_enforcement": {"mode": "warn"}`}, "qa", `["cross-phase-usage","warned"]`},
		{workflow{top: `"skill_enforcement": {"enabled": false}`}, "qa", ""},
		{workflow{active: `"managed_by": "gatehouse"`}, "qa", ""},
	} {
		c.workflow.write(s)
		s.Event(event.Hook, gate.Action{Kind: gate.Delegated, Name: c.agent}, func(e *event.Event) {
			_, err := DelegationLog.Record(e)
			s.Must(err)
		})
		s.Event(event.Inspect, gate.Action{}, func(e *event.Event) {
			if got := gjson.Get(e.State().Text(), "skill_usage_log.0.[reason,status]").Raw; got != c.want {
				t.Errorf("%v: got %s", c, got)
			}
		})
	}
}
