package releasetest

import "strings"

const (
	linterConfig = "[tdd]\nenabled = true\nlinter = \"eslint\"\n"
	lintRule     = "no-unused-vars"
)

var consentScenarios = []scenario{
	{
		name: "consent",
		record: func(p project) {
			p.Write(".gatehouse/config.toml", linterConfig+"judge = \"cli\"\n")
			p.succeed("trust")
		},
		check: func(p project) {
			p.expectConsent("linter", "judge")
			p.expectLinting(true)
			p.expectConsent("linter", "judge")

			// It was given to those settings, and to no others.
			p.Write(".gatehouse/config.toml", linterConfig+"judge = \"api\"\n")
			p.expectConsent("linter")
		},
	},
	{
		name: "consent-withdrawn",
		record: func(p project) {
			p.Write(".gatehouse/config.toml", linterConfig)
			p.succeed("trust")
			p.succeed("trust", "--withdraw")
		},
		check: func(p project) {
			p.expectConsent()
			p.expectLinting(false)
		},
	},
	{
		name: "consent-with-worktree",
		record: func(p project) {
			p.Write(".gatehouse/config.toml", linterConfig)
			p.Commit()
			p.Git("worktree", "add", "-q", "-b", "feature", linkedWorktree)
			p.succeed("trust")
		},
		check: func(p project) {
			p.in(linkedWorktree).expectLinting(true)
			p.in(linkedWorktree).expectConsent("linter")
			p.expectConsent("linter")
		},
	},
}

// expectConsent checks which features have consent.
func (p project) expectConsent(features ...string) {
	p.Helper()
	p.expect(p.query("trust", "--dry-run"), "consents.#(granted==true)#.feature", features...)
}

// mockLinter gives the project a linter that finds an issue in every file.
func (p project) mockLinter() {
	issues := `[{"messages":[{"line":1,"column":1,"severity":2,"message":"Unused","ruleId":"` + lintRule + `"}]}]`
	p.mockProgram("node_modules/.bin/eslint", issues)
}

// expectLinting checks whether edits bring the linter's issue to the agent.
func (p project) expectLinting(want bool) {
	p.Helper()
	p.mockLinter()
	var replies string
	for _, text := range []string{"// One.\n", "// Two.\n"} {
		p.agentRunsTests(greenOutput)
		replies += p.tryWrite("page.js", text).Stdout
		p.Write("page.js", text)
		replies += p.Hook("PostToolUse", p.writeCall("page.js", text)).Stdout
	}
	if got := strings.Contains(replies, lintRule); got != want {
		p.Errorf("the linter's issue is told: %v, want %v, in:\n%s", got, want, replies)
	}
}
