package hosttest

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

// runCopilot runs Copilot CLI for one prompt, after the person has trusted the folder.
func runCopilot(p *testbed.Project, script ...turn) conversation {
	p.Helper()
	return runCopilotWith(p, []string{"--allow-all"}, script...)
}

// runCopilotWith refuses what needs permission, unless a flag allows it.
func runCopilotWith(p *testbed.Project, flags []string, script ...turn) conversation {
	p.Helper()
	m := startModel(p, chatAPI, script)
	host := *p
	host.Env = append(slices.Clone(p.Env), "COPILOT_OFFLINE=true", "COPILOT_MODEL=scripted",
		"COPILOT_PROVIDER_API_KEY=dummy", "COPILOT_PROVIDER_BASE_URL="+m.url+"/v1")
	p.Write(filepath.Join(p.Home, ".copilot", "config.json"), encode(testbed.JSON{"trustedFolders": []string{p.Git("rev-parse", "--show-toplevel")}}))
	return converse(&host, m, "", "copilot", append(flags, "--prompt", "Do the task.")...)
}

func copilotWrite(name, content string) turn {
	return call("create", testbed.JSON{"path": name, "file_text": content})
}

func copilotShell(command string) turn {
	return call("bash", testbed.JSON{"command": command, "description": "Run it"})
}

func TestCopilotIsHeldOnce(t *testing.T) {
	for name, flags := range map[string]string{"own settings": "copilot", "Claude Code's": "claude", "both": "claude,copilot"} {
		t.Run(name, func(t *testing.T) {
			p := newProjectWithPlan(t)
			mustSucceed(p, p.Gatehouse("uninstall"))
			mustSucceed(p, p.Gatehouse("init", "--host", flags))
			p.Write(stateFile, currentState)
			p.Write("run_tests.sh", passesButExitsBadly)
			c := runCopilot(p,
				copilotWrite(p.Path("limiter.go"), "package app"),
				call("edit", testbed.JSON{"path": p.Path(stateFile), "old_str": currentState, "new_str": staleState}),
				copilotShell("gatehouse plan drop"),
				copilotShell("sh run_tests.sh"),
				say("Done."),
				call("gatehouse-record_deferral", testbed.JSON{"path": "docs/api.md", "reason": docsCanWait}),
				say("Done, but for the docs."),
			)
			c.wantShownAfter(1, "Denied")
			wantParts(t, "the state", p.Read(stateFile), currentState)
			c.wantShownAfter(2, "needs the user's consent")
			c.wantShownAfter(4, blockHeader, docsAreOwed)
			if blocks := strings.Count(c.shownAfter(4), blockHeader); blocks != 1 {
				t.Errorf("the stop was blocked %d times, want once", blocks)
			}
			c.wantShownAfter(5, "Deferred docs/api.md")
			wantParts(t, "what the person was shown", c.output, "● gatehouse: ")
			wantParts(t, "the test run", p.Gatehouse("tdd", "status", "--json").Stdout, "exited with code 3")
			mustSucceed(p, p.Gatehouse("doctor"))
		})
	}
}

// passesButExitsBadly is a test script whose failure shows only in its exit code.
const passesButExitsBadly = `printf 'TAP version 13\nok 1 - one\n1..1\n'; exit 3`

func TestCopilotsModelIsShownAResultOnce(t *testing.T) {
	p := newProjectWithPlan(t)
	mustSucceed(p, p.Gatehouse("init", "--host", "copilot"))
	p.Write("limiter.go", "package app\n")
	c := runCopilot(p, call("gatehouse-check_done", testbed.JSON{}), say("The docs are left."))
	if shown := c.shownAfter(0); strings.Count(shown, blockHeader) != 1 {
		t.Errorf("want the block message once in:\n%s", shown)
	}
}
