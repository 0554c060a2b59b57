package e2e

import (
	"os"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

const stateFile = ".isdlc/state.json"

// withISDLC returns a repository that has iSDLC's configuration and, unless it is empty, this state.
func withISDLC(t *testing.T, configFolder, state string) *testbed.Project {
	t.Helper()
	p := testbed.NewRepository(t, nil)
	if err := os.CopyFS(p.Path(".isdlc/config"), os.DirFS(configFolder)); err != nil {
		t.Fatal(err)
	}
	if state != "" {
		p.Write(stateFile, state)
	}
	return p
}

func inWorkflow(t *testing.T, state string) *testbed.Project {
	t.Helper()
	return withISDLC(t, testbed.Testdata("workflow/config"), state)
}

func denial(reply testbed.Result) string {
	return reply.Get("hookSpecificOutput.permissionDecisionReason").String()
}

func TestWorkflowCases(t *testing.T) {
	t.Parallel()
	runWorkflowCases(t, testbed.Testdata("workflow/config"))
}

func TestWorkflowCasesWithISDLCsOwnConfiguration(t *testing.T) {
	t.Parallel()
	runWorkflowCases(t, testbed.Corpus(t, "workflow/config"))
}

func runWorkflowCases(t *testing.T, configFolder string) {
	cases := gjson.Parse(testbed.NewFolder(t).Read(testbed.Testdata("workflow/cases.json"))).Array()
	if len(cases) == 0 {
		t.Fatal("no cases")
	}
	for _, c := range cases {
		t.Run(c.Get("id").Str, func(t *testing.T) {
			p := withISDLC(t, configFolder, c.Get("state").String())
			for name, text := range c.Get("files").ForEach {
				p.Write(name.Str, text.Str)
			}
			p.Git("switch", "-q", "-c", "work")
			for _, file := range c.Get("git_changed").Array() {
				p.Write(file.Str, "changed\n")
				p.Git("add", file.Str)
				p.Git("commit", "-q", "-m", "work")
			}
			reply := p.Run(strings.ReplaceAll(c.Get("event").Raw, "/project", p.Dir), "hookshim")
			reason := strings.ToLower(denial(reply))
			if (reason != "") != (c.Get("expect").Str == "block") || !strings.Contains(reason, c.Get("reason_has").Str) || strings.Contains(reply.Stdout, "Could not check") {
				t.Errorf("want %s %s, got %+v", c.Get("expect"), c.Get("reason_has"), reply)
			}
			// A block denies the one call; it does not halt the agent.
			if reply.Get("continue").Exists() || reply.Status != 0 {
				t.Errorf("%+v", reply)
			}
		})
	}
}
