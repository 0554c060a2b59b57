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
			statusFor := func(meta object) mcp.CallToolParams {
				return mcp.CallToolParams{Name: "tdd_status", Arguments: object{}, Meta: &mcp.Meta{AdditionalFields: meta}}
			}
			own := p.callToolWith(statusFor(object{"claudecode/toolUseId": "call-a"}))
			p.expect(own, "enabled", "true")
			p.expect(own, "status", "red")
			p.expect(own, "failed", "1")
			p.expect(own, "command", "go test -v ./...")
			p.expect(own, "failures.#.name", "TestAdd")
			p.expectMention(own.Get("failures.0.message").Str, "got 0, want 5")
			p.expect(p.explain(p.writeCall("calc.go", calcSum)), "verdict", "pass")

			// This conversation began after the worktree's run, and has made none.
			p.expect(p.callToolWith(statusFor(object{"claudecode/toolUseId": "call-b"})), "status", "no_run")

			// One whose start was not seen gets the worktree's run.
			other := p.callToolWith(statusFor(object{"sessionId": "session-c"}))
			p.expect(other, "status", "green")
			p.expect(other, "passed", "1")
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
		check: func(p project) {
			p.prompt("gatehouse allow")
			p.expect(p.tryWrite("calc.go", calcBranches), permission)
		},
	},
	{
		name: "tdd-allowed-edit",
		record: func(p project) {
			p.succeed("tdd", "on")
			p.tryWrite("calc.go", calcBranches)
			p.prompt("gatehouse allow")
		},
		check: func(p project) {
			p.expect(p.tryWrite("calc.go", calcBranches), permission)
			p.expect(p.tryWrite("calc.go", calcBranches), permission, "deny")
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
			// With no run, only code that is put back may have logic.
			p.expect(p.explain(p.writeCall("calc.go", calcBranches)), "verdict", "pass")
			p.expect(p.explain(p.writeCall("calc.go", calcSum)), "verdict", "block")
		},
	},
	{
		name: "tdd-judge-opinion",
		record: func(p project) {
			p.Write(".gatehouse/config.toml", "[tdd]\nenabled = true\njudge = \"cli\"\n")
			p.Write("Calc.java", "class Calc {}\n")
			p.mockJudge("the first opinion")
			p.expect(p.tryWrite("Calc.java", "class Calc { int one() { return 1; } }\n"), permission, "deny")
		},
		check: func(p project) {
			// An opinion is filed under the question's wording, so this checks only that a new one does not erase it.
			p.mockJudge("the second opinion")
			p.expect(p.tryWrite("Calc.java", "class Calc { int two() { return 2; } }\n"), permission, "deny")
			opinions := p.Read(".gatehouse/local/tdd-opinions.json")
			p.expectMention(opinions, "the first opinion")
			p.expectMention(opinions, "the second opinion")
		},
	},
	{
		name: "tdd-lint-issues",
		record: func(p project) {
			p.Write(".gatehouse/config.toml", "[tdd]\nenabled = true\nlinter = \"eslint\"\n")
			issues := `[{"messages":[{"line":1,"column":1,"severity":2,"message":"Unused","ruleId":"no-unused-vars"}]}]`
			p.mockProgram("node_modules/.bin/eslint", issues)
			p.agentWrites("page.js", "// A page.\n")
			p.agentRunsTests(greenOutput)
		},
		check: func(p project) {
			reply := p.tryWrite("page.js", "// The page.\n")
			p.expect(reply, permission, "deny")
			p.expectMention(reply.Stdout, "no-unused-vars")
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
			p.Hook("PreToolUse", object{"tool_name": "TaskCreate", "tool_input": object{"subject": "Format the sum"}})
			p.expectMention(p.Read(".claude/tdd-guard/data/todos.json"), "Add two numbers")
			// The user has already been told what differs from tdd-guard.
			p.expect(p.Hook("SessionStart", object{"source": "startup"}), "systemMessage")
		},
	},
}
