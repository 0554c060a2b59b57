package releasetest

import "encoding/json"

const ownPhases = `[[workflow.phases]]
name = "design"
requires = ["approval"]

[[workflow.phases]]
name = "build"
requires = ["tests"]
`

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
			p.expectMention(p.geminiEditsState("AfterTool"), "state_version")
		},
	},
}

// geminiEditsState sends one event of an edit that earns a warning, and returns the hook's reply.
func (p project) geminiEditsState(event string) string {
	edit := object{"file_path": ".isdlc/state.json", "old_string": `"state_version"`, "new_string": `"old_version"`}
	payload, err := json.Marshal(object{
		"hook_event_name": event, "session_id": "session-a", "cwd": p.Dir, "tool_name": "replace", "tool_input": edit,
	})
	must(p, err)
	return p.Run(string(payload), "hookshim", "--host", "gemini").Stdout
}
