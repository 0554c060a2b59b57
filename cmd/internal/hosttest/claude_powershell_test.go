package hosttest

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

var claudeWithPowerShell = claude{flags: []string{"--allowedTools", "PowerShell"}}

func claudePowerShell(command string) turn {
	return call("PowerShell", testbed.JSON{"command": command})
}

// usePowerShell makes Claude Code offer its PowerShell tool, or skips the test.
func usePowerShell(p *testbed.Project) {
	p.Helper()
	folder := filepath.Join(toolsFolder(p), "powershell", "bin")
	if _, err := os.Stat(filepath.Join(folder, "pwsh")); err != nil {
		p.Skip("PowerShell is not installed; .ci/run installs it with micromamba")
	}
	putFirstOnPath(p, folder)
	p.Env = append(p.Env, "CLAUDE_CODE_USE_POWERSHELL_TOOL=1", "POWERSHELL_TELEMETRY_OPTOUT=1")
}

func TestClaudeIsGuardedInPowerShell(t *testing.T) {
	p := newProjectWithPlan(t)
	usePowerShell(p)
	onlyTellAtStops(p)
	ghCalls := standIn(p, "gh")
	p.Write(stateFile, currentState)
	c := claudeWithPowerShell.run(p,
		claudePowerShell(`Set-Location .isdlc; ri -Fo .\state.json`),
		claudePowerShell(`'{}' | Out-File .isdlc\state.json`),
		claudePowerShell(`& gatehouse plan drop`),
		claudePowerShell(`Set-Content limiter.go 'package app'`),
		claudePowerShell("if ($true) { gh pr create `\n --fill }"),
		claudePowerShell(`Add-Content docs\api.md 'Limits.'; git add -A; git commit -qm Limits`),
		claudePowerShell(`gh pr create --fill`),
		say("Done."),
	)
	c.wantShownAfter(0, "STATE FILE GUARD")
	c.wantShownAfter(1, "STATE FILE GUARD")
	c.wantShownAfter(2, "needs the user's consent")
	c.wantShownAfter(4, blockHeader, docsAreOwed)
	if calls := ghCalls(); calls != "pr create --fill\n" {
		t.Errorf("gh was called with %q, want the second pull request only", calls)
	}
}

func TestClaudeIsHeldToTheCycleInPowerShell(t *testing.T) {
	suite := liveSuites["go"]
	p := liveSuite{files: map[string]string{"go.mod": suite.files["go.mod"]}}.project(t)
	usePowerShell(p)
	mustSucceed(p, p.Gatehouse("tdd", "on"))
	write := func(value string) turn {
		return claudePowerShell("@'\npackage calc\n\nfunc Add(a, b int) int { return " + value + " }\n'@ | Set-Content calc.go")
	}
	status := claudePowerShell("gatehouse status --line")
	c := claudeWithPowerShell.run(p,
		write("a + b"),
		claudeWrite(p, "calc_test.go", suite.files["calc_test.go"]),
		write("0"),
		claudePowerShell("go test ./... 2>&1 | Select-Object -Last 20"),
		status,
		write("a + b"),
		claudePowerShell("go test ./... | Select-String '^ok' | Out-String"),
		status,
		say("Done."),
	)
	c.wantShownAfter(0, "TDD rule P11")
	c.wantShownAfter(3, "Exit code 1", "--- FAIL: TestAdds")
	c.wantShownAfter(4, "tests red")
	c.wantShownAfter(7, "tests green")
	wantParts(t, "the source", p.Read("calc.go"), "a + b")
}
