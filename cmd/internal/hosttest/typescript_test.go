package hosttest

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

type toolCall struct {
	Name      string       `json:"name"`
	Arguments testbed.JSON `json:"arguments"`
	verdict   string
}

// toolCalls are made in order, in one project. Every tool needs at least one.
var toolCalls = []toolCall{
	// Results with no plan have empty lists, which must not be sent as null.
	{"check_blast_radius", testbed.JSON{}, "pass"},
	{"list_unaddressed_files", testbed.JSON{}, "pass"},
	{"set_plan", testbed.JSON{"plan": "plan.md", "add": []string{"app.go"}}, "pass"},
	{"list_unaddressed_files", testbed.JSON{}, "block"},
	{"record_deferral", testbed.JSON{"path": "docs/api.md", "reason": docsCanWait}, "pass"},
	{"check_blast_radius", testbed.JSON{"committed": true}, "block"},
	{"check_blast_radius", testbed.JSON{"base": "no-such-branch"}, "unknown"},
	{"suggest_files", testbed.JSON{"limit": 1}, ""},
	{"tdd_status", testbed.JSON{}, "no_run"},
	{"check_edit", testbed.JSON{"path": "app.go", "content": "package app\n"}, "pass"},
	{"run_tests", testbed.JSON{}, "green"},
	{"prove_change", testbed.JSON{}, "pass"},
	{"check_done", testbed.JSON{}, "block"},
	{"run_checks", testbed.JSON{}, "block"},
	{"validate_state_write", testbed.JSON{"content": "{}"}, "block"},
	{"check_phase_gate", testbed.JSON{}, "pass"},
	{"advance_phase", testbed.JSON{}, "pass"},
	{"advance_phase", testbed.JSON{}, "block"},
}

func TestTypeScriptClientCallsEveryTool(t *testing.T) {
	p := newProject(t)
	p.Write("plan.md", twoFilePlan)
	p.Write("Makefile", "test:\n\t@printf 'ok  \\tapp\\t0.01s\\n'\n")
	mustSucceed(p, p.Gatehouse("workflow", "start"))
	served := runTypeScriptClient(p, toolCalls)

	for _, tool := range served.Get("tools").Array() {
		name := tool.Get("name").String()
		if !slices.ContainsFunc(toolCalls, func(c toolCall) bool { return c.Name == name }) {
			t.Errorf("%s is never called; add it to toolCalls", name)
		}
		if !tool.Get("outputSchema").IsObject() {
			t.Errorf("%s has no output schema for the client to hold it to", name)
		}
	}
	results := served.Get("results").Array()
	if len(results) != len(toolCalls) {
		t.Fatalf("got %d results for %d calls", len(results), len(toolCalls))
	}
	for i, c := range toolCalls {
		if result := results[i]; result.Get("isError").Bool() || result.Get("structuredContent.[verdict,status].0").String() != c.verdict {
			t.Errorf("%s %s: want the verdict %q, got %s", c.Name, encode(c.Arguments), c.verdict, result.Raw)
		}
	}
}

// runTypeScriptClient returns the server's "instructions" and "tools", and the calls' "results".
func runTypeScriptClient(p *testbed.Project, calls []toolCall) testbed.Result {
	p.Helper()
	client := filepath.Join(testbed.Source, "cmd", "internal", "hosttest", "testdata", "client.cjs")
	return mustSucceed(p, p.Run(encode(calls), "node", client, toolsFolder(p)))
}
