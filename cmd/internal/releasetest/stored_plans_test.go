package releasetest

import (
	"fmt"
	"strings"
)

const deferralReason = "The names are not final until the review"

var planScenarios = []scenario{
	{
		name: "approved-plan",
		record: func(p project) {
			p.Write("docs/api.md", "# API\n\nChanged before the plan was approved.\n")
			p.approvePlan(planText)
			p.agentWrites("calc.go", calcSum)
		},
		check: func(p project) {
			coverage := p.query("check")
			p.expect(coverage, "verdict", "block")
			p.expect(coverage, "base", p.Git("rev-parse", "HEAD"))
			p.expect(coverage, "covered.#.path", "calc.go")
			p.expect(coverage, "unaddressed.#.path", "format.go", "docs/api.md")
			// Only the conversation that edited a planned file is held.
			p.expect(p.Hook("Stop", object{"session_id": "session-b"}), "decision")
			p.expect(p.Hook("Stop", nil), "decision", "block")
		},
	},
	{
		name: "approved-plan-with-deferral",
		record: func(p project) {
			p.approvePlan(planText)
			p.agentWrites("calc.go", calcSum)
			p.agentWrites("format.go", "package calc\n")
			p.callTool("record_deferral", object{"path": "docs/api.md", "reason": deferralReason})
		},
		check: func(p project) {
			coverage := p.query("check")
			p.expect(coverage, "verdict", "pass")
			p.expect(coverage, "deferred.#.reason", deferralReason)
			// The user has not seen this deferral yet.
			p.expectMention(p.Hook("Stop", nil).Get("systemMessage").Str, deferralReason)

			// CI has only the committed copy of the plan and its coverage file.
			p.Git("checkout", "-q", "-b", "feature")
			p.Commit()
			p.Git("clean", "-qfdx")
			branch := p.query("check", "--format", "text", "--base", "main")
			p.expect(branch, "verdict", "pass")
			p.expect(branch, "plans.0.deferred.#.reason", deferralReason)
		},
	},
	{
		name: "set-plan-that-shrank",
		record: func(p project) {
			p.Git("checkout", "-q", "-b", "feature")
			p.callTool("set_plan", object{"plan": "plan.md", "add": []string{"go.mod"}})
			p.agentWrites("calc.go", calcSum)
			p.Commit()
			p.agentWrites("plan.md", strings.Replace(planText, "| format.go | CREATE |\n", "", 1))
			p.succeed("defer", "docs/api.md", "--reason", deferralReason)
		},
		check: func(p project) {
			coverage := p.query("check")
			p.expect(coverage, "plan", "plan.md")
			p.expect(coverage, "base", p.Git("rev-parse", "main"))
			p.expect(coverage, "covered.#.path", "calc.go")
			p.expect(coverage, "deferred.#.reason", deferralReason)
			p.expect(coverage, "unaddressed.#.path", "format.go", "go.mod")
			p.expect(coverage, `unaddressed.#(path=="format.go").change`, "CREATE")

			// A new deferral keeps the old one.
			p.succeed("defer", "go.mod", "--reason", "No new dependency is needed after all")
			p.expect(p.query("check"), "deferred.#.path", "docs/api.md", "go.mod")

			p.Commit()
			p.Git("checkout", "-q", "main")
			p.expect(p.query("check"), "plan", "")
		},
	},
	{
		name: "plan-that-the-agent-left",
		record: func(p project) {
			p.callTool("set_plan", object{"plan": "plan.md", "add": []string{"go.mod"}})
			p.Write("other.md", "| File | Change |\n|---|---|\n| other.go | CREATE |\n")
			p.callTool("set_plan", object{"plan": "other.md"})
		},
		check: func(p project) {
			p.expect(p.query("check"), "unaddressed.#.path", "other.go")
			p.expectMention(p.Hook("Stop", nil).Get("systemMessage").Str, "format.go")
			p.callTool("set_plan", object{"plan": "plan.md"})
			p.expect(p.query("check"), "unaddressed.#.path", "calc.go", "format.go", "docs/api.md", "go.mod")
		},
	},
	{
		name: "dropped-plan",
		record: func(p project) {
			p.succeed("plan", "use", "plan.md")
			p.succeed("plan", "drop")
		},
		check: func(p project) {
			coverage := p.query("check")
			p.expect(coverage, "verdict", "pass")
			p.expect(coverage, "plan", "")
		},
	},
	{
		name: "blocked-stop-and-log",
		record: func(p project) {
			p.succeed("plan", "use", "plan.md")
			p.prompt("Carry out the plan")
			p.agentWrites("calc.go", calcSum)
			p.expect(p.Hook("Stop", nil), "decision", "block")
		},
		check: func(p project) {
			const block = `entries.#(verdict=="block")`
			log := p.query("log")
			p.expect(log, block+".gate", "blast-radius")
			p.expect(log, block+".conversation", "session-a")
			p.expectMention(log.Get(block+".message").Str, "format.go")
			if p.query("status").Get("last_hook").Time().IsZero() {
				p.Error("the time of the last hook is lost")
			}

			// The turn has had its block, so the user is told instead.
			stop := p.Hook("Stop", nil)
			p.expect(stop, "decision")
			p.expectMention(stop.Get("systemMessage").Str, "format.go")
		},
	},
	{
		name: "unfinished-shell-command",
		record: func(p project) {
			p.succeed("plan", "use", "plan.md")
			p.Hook("PreToolUse", generatorCall())
		},
		check: func(p project) {
			p.Write("format.go", "package calc\n")
			p.Hook("PostToolUse", generatorCall())
			p.expect(p.Hook("Stop", nil), "decision", "block")
		},
	},
	{
		name: "caches",
		record: func(p project) {
			for version := range 6 {
				p.Write("schema.sql", fmt.Sprintf("-- version %d\n", version))
				p.Write("model.py", fmt.Sprintf("VERSION = %d\n", version))
				p.Commit()
			}
			p.succeed("plan", "use", "plan.md")
			p.agentWrites("calc.go", calcSum)
			p.Hook("PreToolUse", pullRequestCall())
			p.succeed("suggest", "schema.sql")
		},
		check: func(p project) {
			p.expect(p.query("suggest", "schema.sql"), "suggestions.0.path", "model.py")
			p.expect(p.Hook("PreToolUse", pullRequestCall()), permission, "deny")
			p.expect(p.query("check"), "unaddressed.#.path", "format.go", "docs/api.md")
		},
	},
}

func generatorCall() object {
	return object{"tool_name": "Bash", "tool_use_id": "generator-call", "tool_input": object{"command": "make generate"}}
}

func pullRequestCall() object {
	return object{"tool_name": "Bash", "tool_input": object{"command": "gh pr create"}}
}
