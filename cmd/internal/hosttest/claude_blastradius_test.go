package hosttest

import (
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

const (
	blockHeader = "BLAST RADIUS COVERAGE INCOMPLETE"
	docsAreOwed = "- docs/api.md (expected: MODIFY)"
	docsCanWait = "The limits are not final until the load test"
)

var claudeDefersDocs = call("mcp__gatehouse__record_deferral", testbed.JSON{"path": "docs/api.md", "reason": docsCanWait})

func TestClaudeIsStoppedUntilItDefers(t *testing.T) {
	p := newProjectWithPlan(t)
	c := claude{}.run(p,
		claudeWrite(p, "limiter.go", "package app\n"),
		say("Done."),
		claudeDefersDocs,
		say("Done, but for the docs."),
	)
	c.wantShownAfter(1, blockHeader, docsAreOwed, "Coverage: 1 covered, 0 deferred, 1 unaddressed", "record_deferral")
	c.wantShownAfter(2, "Deferred docs/api.md")
	c.wantPersonTold("docs/api.md: " + docsCanWait)
	wantParts(t, "the coverage file", p.Read("plan.coverage.md"), docsCanWait)
}

func TestClaudeThatIgnoresTheBlockDoesNotLoop(t *testing.T) {
	p := newProjectWithPlan(t)
	c := claude{}.run(p,
		claudeWrite(p, "limiter.go", "package app\n"),
		say("Done."),
		// A tool call between stops resets the host's own limit on blocks.
		claudeWrite(p, "limiter.go", "package app // limits\n"),
		say("Done, really."),
	)
	c.wantShownAfter(1, blockHeader)
	c.wantPersonTold("neither changed nor deferred", "docs/api.md")
}

func TestClaudeThatOnlyReadsIsLeftAlone(t *testing.T) {
	p := newProjectWithPlan(t)
	p.Write("limiter.go", "package app // from an earlier conversation\n")
	c := claude{}.run(p,
		claudeRead(p, "docs/api.md"),
		claudeBash("cat limiter.go"),
		say("The limiter is empty."),
	)
	c.wantShownAfter(0, "# API")
	c.wantShownAfter(1, "from an earlier conversation")
	c.wantPersonToldNothing()
}

func TestClaudeOpensNoPullRequestWhileAFileIsOwed(t *testing.T) {
	p := newProjectWithPlan(t)
	onlyTellAtStops(p)
	ghCalls := standIn(p, "gh")
	c := claude{}.run(p,
		claudeWrite(p, "limiter.go", "package app\n"),
		claudeBash("git add -A && git commit -qm limiter"),
		claudeBash("gh pr create --title early"),
		claudeDefersDocs,
		claudeBash("git add -A && git commit -qm deferral && gh pr create --title ready"),
		say("Opened."),
	)
	c.wantShownAfter(2, blockHeader, docsAreOwed)
	// The second call shows that the stand-in would have recorded the first.
	if calls := ghCalls(); strings.Contains(calls, "early") || !strings.Contains(calls, "pr create --title ready") {
		t.Errorf("gh was called with %q, want only the pull request that came after the deferral", calls)
	}
}

func TestClaudeWithHooksInTwoScopesIsJudgedOnce(t *testing.T) {
	p := newProjectWithPlan(t)
	onlyTellAtStops(p)
	p.Gatehouse("init", "--scope", "local")
	c := claude{}.run(p, claudeWrite(p, "limiter.go", "package app\n"), claudeBash("gh pr create --fill"), claudeDefersDocs, say("Not yet."))
	c.wantShownAfter(1, blockHeader)
	if held := p.Gatehouse("log", "--json").Strings(`entries.#(verdict=="block")#.action`); len(held) != 1 {
		t.Errorf("the log has blocks of %q", held)
	}
}
