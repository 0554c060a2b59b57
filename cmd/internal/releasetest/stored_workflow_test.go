package releasetest

import (
	"encoding/json"
	"strings"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

const ownPhases = `[[workflow.phases]]
name = "design"
requires = ["approval"]

[[workflow.phases]]
name = "build"
requires = ["tests"]
`

const (
	isdlcRequirements = `{"phase_requirements": {"06-implementation": {
  "test_iteration": {"enabled": true}, "agent_delegation_validation": {"enabled": true}
}}}
`
	isdlcManifest = `{"ownership": {"software-developer": {"phase": "06-implementation"}}}
`
	isdlcState = `{
  "state_version": 7,
  "project": {"name": "calc"},
  "active_workflow": {
    "type": "fix", "phases": ["06-implementation", "08-code-review"],
    "current_phase": "06-implementation", "current_phase_index": 0
  }
}
`
)

var workflowScenarios = []scenario{
	{
		name: "workflow-mid-phase",
		record: func(p project) {
			p.succeed("workflow", "start", "An abandoned idea")
			p.succeed("workflow", "cancel", "Not needed")
			p.succeed("workflow", "start", "Add numbers")
			p.succeed("plan", "use", "plan.md")
			p.succeed("workflow", "advance")
			p.agentWrites("calc.go", calcSum)
			p.agentWrites("format.go", "package calc\n")
			p.agentRunsTests(greenOutput)
		},
		check: func(p project) {
			status := p.query("workflow", "status")
			p.expect(status, "phase", "implement")
			p.expect(status, "phases", "plan", "implement", "review")
			p.expect(status, "unmet.#.requirement", "blast_radius")

			p.succeed("defer", "docs/api.md", "--reason", deferralReason)
			p.expect(p.query("workflow", "advance"), "phase", "review")
			p.succeed("workflow", "advance")
			finished := p.Read(".isdlc/state.json")
			p.expectMention(finished, "An abandoned idea")
			p.expectMention(finished, "Add numbers")
			p.expectMention(p.Read(".isdlc/state-archive.json"), "Not needed")
		},
	},
	{
		name: "workflow-approved-phase",
		record: func(p project) {
			p.Write(".gatehouse/config.toml", ownPhases)
			p.succeed("workflow", "start")
			p.succeed("workflow", "approve")
		},
		check: func(p project) {
			p.expect(p.query("workflow", "advance"), "phase", "build")
			p.expect(p.query("workflow", "status"), "unmet.#.requirement", "tests")
		},
	},
	{
		name: "workflow-repeated-failure",
		record: func(p project) {
			p.succeed("workflow", "start")
			p.succeed("plan", "use", "plan.md")
			p.succeed("workflow", "advance")
			p.agentRunsTests(redOutput)
			p.agentRunsTests(redOutput)
		},
		check: func(p project) {
			// The third identical failure escalates the phase.
			p.agentRunsTests(redOutput)
			p.expectMention(p.Read(".isdlc/state.json"), `"escalated"`)
		},
	},
	{
		name: "warning-held-for-gemini",
		record: func(p project) {
			p.succeed("workflow", "start")
			p.geminiEditsState("BeforeTool")
		},
		check: func(p project) {
			p.geminiEditsState("AfterTool")
			p.expect(p.query("workflow", "status"), "phase", "plan")
		},
	},
	{
		name: "isdlc-state",
		record: func(p project) {
			p.Write(".isdlc/config/iteration-requirements.json", isdlcRequirements)
			p.Write(".isdlc/config/skills-manifest.json", isdlcManifest)
			p.Write(".isdlc/state.json", isdlcState)
			delegation := object{"subagent_type": "software-developer", "prompt": "Implement the sum"}
			p.Hook("PostToolUse", object{"tool_name": "Task", "tool_input": delegation})
			p.agentRunsTests(redOutput)
			p.agentRunsTests(redOutput)
		},
		check: func(p project) {
			// The delegation is on record, so only the tests are missing.
			status := p.query("workflow", "status")
			p.expect(status, "phase", "06-implementation")
			p.expect(status, "unmet.#.requirement", "test_iteration")

			// iSDLC reads these files too, so their layout is part of the promise.
			p.agentRunsTests(redOutput)
			state := testbed.Result{Stdout: p.Read(".isdlc/state.json")}
			const tests = "phases.06-implementation.iteration_requirements.test_iteration"
			p.expect(state, tests+".current_iteration", "3")
			p.expect(state, tests+".status", "escalated")
			p.expect(state, "skill_usage_log.#.agent", "software-developer")
			p.expect(state, "project.name", "calc")

			p.expect(p.tryWrite(".isdlc/state.json", strings.Replace(isdlcState, "7", "6", 1)), permission, "deny")
		},
	},
}

// geminiEditsState sends one event of an edit that earns a warning.
func (p project) geminiEditsState(event string) {
	edit := object{"file_path": ".isdlc/state.json", "old_string": `"state_version"`, "new_string": `"old_version"`}
	payload, err := json.Marshal(object{
		"hook_event_name": event, "session_id": "session-a", "cwd": p.Dir, "tool_name": "replace", "tool_input": edit,
	})
	must(p, err)
	if reply := p.Run(string(payload), "hookshim", "--host", "gemini"); reply.Status != 0 {
		p.Errorf("hookshim ended with status %d: %s", reply.Status, reply.Stderr)
	}
}
