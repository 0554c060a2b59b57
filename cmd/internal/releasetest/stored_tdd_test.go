package releasetest

import "github.com/mark3labs/mcp-go/mcp"

var tddScenarios = []scenario{
	{
		name: "runs",
		record: func(p project) {
			p.succeed("tdd", "on")
			p.Run(greenOutput, "gatehouse", "record", "--command", "go test -v ./...", "--exit-code", "0")
			p.Hook("SessionStart", object{"source": "startup"})
			p.Hook("SessionStart", object{"source": "startup", "session_id": "session-b"})
			p.agentRunsTests(redOutput)
			p.Hook("PreToolUse", object{"tool_name": "mcp__gatehouse__tdd_status", "tool_use_id": "call-a"})
			p.Hook("PreToolUse", object{
				"tool_name": "mcp__gatehouse__tdd_status", "tool_use_id": "call-b", "session_id": "session-b",
			})
		},
		check: func(p project) {
			// The recorded run is the worktree's, so a third conversation gets it.
			meta := &mcp.Meta{AdditionalFields: object{"sessionId": "session-c"}}
			status := p.callToolWith(mcp.CallToolParams{Name: "tdd_status", Arguments: object{}, Meta: meta})
			p.expect(status, "enabled", "true")
			p.expect(status, "status", "green")
			p.expect(status, "passed", "1")
		},
	},
	{
		name: "tdd-switched-off",
		record: func(p project) {
			p.Write(".gatehouse/config.toml", "[tdd]\nenabled = true\n")
			p.succeed("tdd", "off")
		},
		check: func(p project) {
			p.expect(p.query("tdd", "status"), "enabled", "false")
			p.expect(p.tryWrite("calc.go", calcBranches), permission)
		},
	},
	{
		name: "tdd-blocked-edit",
		record: func(p project) {
			p.succeed("tdd", "on")
			p.expect(p.tryWrite("calc.go", calcBranches), permission, "deny")
		},
		check: checkEditIsBlockedAndAllowed,
	},
	{
		name: "tdd-allowed-edit",
		record: func(p project) {
			p.succeed("tdd", "on")
			p.tryWrite("calc.go", calcBranches)
			p.prompt("gatehouse allow")
		},
		check: func(p project) {
			// This uses up the allowance, if it was kept.
			p.tryWrite("calc.go", calcBranches)
			checkEditIsBlockedAndAllowed(p)
		},
	},
	{
		name: "tdd-removed-code",
		record: func(p project) {
			p.Write("calc.go", calcBranches)
			p.succeed("tdd", "on")
			p.agentWrites("calc.go", "package calc\n")
		},
		check: func(p project) {
			p.expect(p.explain(p.writeCall("calc.go", calcSum)), "verdict", "block")
		},
	},
	{
		name: "tdd-judge-opinion",
		record: func(p project) {
			p.Write(".gatehouse/config.toml", "[tdd]\nenabled = true\njudge = \"cli\"\n")
			p.Write("Calc.java", "class Calc {}\n")
			p.mockJudge("the first opinion")
			p.succeed("trust")
			p.expect(p.tryWrite("Calc.java", "class Calc { int one() { return 1; } }\n"), permission, "deny")
		},
		check: func(p project) {
			// The first release stored no consent.
			p.succeed("trust")
			p.mockJudge("the second opinion")
			reply := p.tryWrite("Calc.java", "class Calc { int two() { return 2; } }\n")
			p.expect(reply, permission, "deny")
		},
	},
	{
		name: "tdd-lint-issues",
		record: func(p project) {
			p.Write(".gatehouse/config.toml", linterConfig)
			p.mockLinter()
			p.succeed("trust")
			p.agentWrites("page.js", "// A page.\n")
			p.agentRunsTests(greenOutput)
		},
		check: func(p project) {
			// The first release stored no consent.
			p.succeed("trust")
			p.expectLinting(true)
		},
	},
	{
		name: "tdd-guard-folder",
		record: func(p project) {
			p.Write(".claude/tdd-guard/data/config.json", `{"ignorePatterns": ["*.gen.go"]}`+"\n")
			p.Hook("SessionStart", object{"source": "startup"})
			p.Hook("PreToolUse", object{"tool_name": "TaskCreate", "tool_input": object{"subject": "Add two numbers"}})
			p.agentRunsTests(redOutput)
			p.agentWrites("calc.go", calcSum)
			p.prompt("tdd-guard off")
		},
		check: func(p project) {
			status := p.query("tdd", "status")
			p.expect(status, "enabled", "false")
			p.expect(status, "failures.#.name", "TestAdd")

			p.succeed("tdd", "on")
			p.expect(p.tryWrite("table.gen.go", calcBranches), permission)
		},
	},
}

func checkEditIsBlockedAndAllowed(p project) {
	p.expect(p.tryWrite("calc.go", calcBranches), permission, "deny")
	p.prompt("gatehouse allow")
	p.expect(p.tryWrite("calc.go", calcBranches), permission)
}
