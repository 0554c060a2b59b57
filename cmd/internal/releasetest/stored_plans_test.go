package releasetest

import (
	"fmt"
	"strings"
)

const (
	deferralReason = "The names are not final until the review"
	linkedWorktree = "../linked"
)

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
			p.prompt("Go on")
			p.agentWrites("calc.go", calcBranches)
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
		name: "unfinished-shell-command",
		record: func(p project) {
			p.succeed("plan", "use", "plan.md")
			p.Hook("PreToolUse", generatorCall())
		},
		check: func(p project) {
			p.Write("format.go", "package calc\n")
			p.Hook("PostToolUse", generatorCall())
			p.expect(p.query("check"), "unaddressed.#.path", "calc.go", "docs/api.md")
		},
	},
	{
		name: "linked-worktree",
		record: func(p project) {
			p.Git("worktree", "add", "-q", "-b", "feature", linkedWorktree)
			linked := p.in(linkedWorktree)
			linked.succeed("plan", "use", "plan.md")
			linked.agentWrites("calc.go", calcSum)
			linked.succeed("defer", "docs/api.md", "--reason", deferralReason)
			linked.agentRunsTests(greenOutput)
			linked.succeed("tdd", "on")
		},
		check: func(p project) {
			linked := p.in(linkedWorktree)
			status := linked.query("status")
			p.expect(status, "blast_radius.unaddressed.#.path", "format.go")
			p.expect(status, "blast_radius.deferred.#.reason", deferralReason)
			p.expect(status, "tests.status", "green")
			p.expect(status, "tdd.enabled", "true")
			p.expect(linked.Hook("PreToolUse", pullRequestCall()), permission, "deny")

			// The main checkout has none of that.
			status = p.query("status")
			p.expect(status, "blast_radius.plan", "")
			p.expect(status, "tests.status", "no_run")
			p.expect(status, "tdd.enabled", "false")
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
