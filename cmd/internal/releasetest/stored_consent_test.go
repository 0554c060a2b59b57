package releasetest

import (
	"os"
	"strings"
	"testing"
	"time"
)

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

func TestReleasedConsentIsNotInheritedAfterItsFirstUse(t *testing.T) {
	t.Parallel()
	p := emptyProject(t)
	unpack(p, readFixture(t, "stored/dd7be95/consent.txtar"))
	p.expectLinting(true)
	must(t, os.RemoveAll(p.Path(".git")))
	p.Git("init", "-q")
	p.expectConsent()
}

func TestReleasedConsentIsNotInheritedByALaterClone(t *testing.T) {
	t.Parallel()
	for age, consent := range map[time.Duration][]string{0: nil, time.Hour: {"linter", "judge"}} {
		p := emptyProject(t)
		unpack(p, readFixture(t, "stored/dd7be95/consent.txtar"))
		p.Commit()
		must(t, os.Rename(p.Dir, p.Path("../origin")))
		// Git dates the clone by this variable, and the consent is a minute old.
		p.Env = append(p.Env, "GIT_COMMITTER_DATE="+time.Now().Add(-age).Format(time.RFC3339))
		p.In("..").Git("clone", "-q", "origin", p.Dir)
		p.expectConsent(consent...)
	}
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
