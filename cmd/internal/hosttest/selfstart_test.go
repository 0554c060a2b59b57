package hosttest

import (
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

const planFile = "docs/plans/limits.md"

// A plan that was only read holds a stop once two of its files have changed.
const (
	threeFilePlan = twoFilePlan + "| quota.go    | CREATE |\n"
	limiterCode   = "package app\n\nconst Limit = 10\n"
	quotaCode     = "package app\n\nconst Quota = 100\n"
)

func TestClaudeIsHeldToAPlanThatItWroteAndNeverSet(t *testing.T) {
	p := newProject(t)
	c := claude{}.run(p,
		claudeWrite(p, planFile, twoFilePlan),
		claudeWrite(p, "limiter.go", "package app\n"),
		say("Done."),
		claudeBash("echo 'Ten requests a second.' >>docs/api.md"),
		say("Done, with the docs."),
	)
	c.wantShownAfter(1, "so it is now checked")
	c.wantShownAfter(2, blockHeader, docsAreOwed, "Coverage: 1 covered, 0 deferred, 1 unaddressed")
	c.wantPersonTold(planFile + " is now the active plan")
}

func TestClaudeIsHeldToAPlanThatItRead(t *testing.T) {
	p := newProject(t)
	p.Write(planFile, threeFilePlan)
	p.Write("sub/keep.txt", "")
	c := claude{}.run(p,
		// The hook's condition must hold for a file outside the working directory.
		claudeBash("cd sub"),
		claudeRead(p, planFile),
		claudeWrite(p, "limiter.go", limiterCode),
		claudeWrite(p, "quota.go", quotaCode),
		say("Done."),
		say("The docs are left."),
	)
	c.wantShownAfter(4, blockHeader, docsAreOwed)
}

func TestGeminiIsHeldToAPlanThatItRead(t *testing.T) {
	p := newProject(t)
	mustSucceed(p, p.Gatehouse("init", "--host", "gemini"))
	p.Write(planFile, threeFilePlan)
	c := runGemini(p,
		call("read_file", testbed.JSON{"file_path": planFile}),
		geminiWrite("limiter.go", limiterCode),
		geminiWrite("quota.go", quotaCode),
		say("Done."),
		say("The docs are left."),
	)
	c.wantShownAfter(3, blockHeader, docsAreOwed)
}

func TestClaudeStartsNoHookToReadSource(t *testing.T) {
	p := newProject(t)
	p.Write("other.go", "package app\n")
	hookCalls := standIn(p, "hookshim")
	claude{}.run(p, claudeRead(p, "app.go"), claudeRead(p, "other.go"), say("Read."))
	const startPromptStopAndEnd = 4
	count := strings.Count(hookCalls(), "\n")
	if count == 0 || count > startPromptStopAndEnd {
		t.Errorf("hookshim was started %d times, want %d", count, startPromptStopAndEnd)
	}
}
