package racetest

import (
	"sync"
	"testing"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/mcp"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
	"github.com/gatehouse/gatehouse/mcpserver"
)

func TestEveryToolAnswersWhileAllAreCalledAtOnce(t *testing.T) {
	p := testbed.NewRepository(t, map[string]string{
		"plan.md": "- Change `a.py`\n- Change `b.py`\n", "a.py": "a = 1\n", "b.py": "b = 1\n",
		".gatehouse/config.toml":                    "[tdd]\nenabled = true\n[test]\ncommand = \"true\"\n",
		".isdlc/state.json":                         `{"state_version": 1, "active_workflow": {"type": "feature", "current_phase": "06-implementation", "phases": ["06-implementation", "08-code-review"]}}`,
		".isdlc/config/iteration-requirements.json": `{"phase_requirements": {"06-implementation": {"test_iteration": {"enabled": true}}}}`,
	})
	p.Git("checkout", "-q", "-b", "work")
	t.Setenv("HOME", p.Home)
	t.Setenv("CLAUDE_PROJECT_DIR", "")
	t.Setenv("VALIDATION_CLIENT", "")
	t.Setenv("MODEL_TYPE", "")
	server := mcpserver.New(p.Dir, "test")
	session, err := client.NewInProcessClient(server)
	if err == nil {
		_, err = session.Initialize(t.Context(), mcp.InitializeRequest{})
	}
	if err != nil {
		t.Fatal(err)
	}
	arguments := map[string]testbed.JSON{
		"set_plan": {"plan": "plan.md"}, "record_deferral": {"path": "b.py", "reason": "It waits for the next release"},
		"check_edit": {"path": "a.py", "content": "def f(n):\n    return n + 1\n"}, "validate_state_write": {"content": `{"state_version": 0}`},
		"suggest_files": {"files": []string{"a.py"}},
	}
	call := func(tool string) {
		result, err := session.CallTool(t.Context(), mcp.CallToolRequest{Params: mcp.CallToolParams{Name: tool, Arguments: arguments[tool]}})
		if err != nil || result.IsError {
			t.Errorf("%s: %v %+v", tool, err, result)
		}
	}
	call("set_plan")
	var callers sync.WaitGroup
	for range 8 {
		for tool := range server.ListTools() {
			callers.Go(func() { call(tool) })
		}
	}
	callers.Wait()
}
