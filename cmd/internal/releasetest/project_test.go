package releasetest

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mark3labs/mcp-go/mcp"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

const (
	planText = `# Plan

| File | Change |
|---|---|
| calc.go | MODIFY |
| format.go | CREATE |
| docs/api.md | MODIFY |
`
	calcStub     = "package calc\n\nfunc Add(a, b int) int { return 0 }\n"
	calcSum      = "package calc\n\nfunc Add(a, b int) int { return a + b }\n"
	calcBranches = "package calc\n\nfunc Add(a, b int) int {\n\tif a == 0 {\n\t\treturn b\n\t}\n\treturn a + b\n}\n"
	calcTest     = `package calc

import "testing"

func TestAdd(t *testing.T) {
	if got := Add(2, 3); got != 5 {
		t.Errorf("got %d, want 5", got)
	}
}
`
	redOutput   = "--- FAIL: TestAdd (0.00s)\n    calc_test.go:7: got 0, want 5\nFAIL\nFAIL\tcalc\t0.007s\nFAIL\n"
	greenOutput = "=== RUN   TestAdd\n--- PASS: TestAdd (0.00s)\nPASS\nok  \tcalc\t0.013s\n"

	// mockJudgeFile is the first place in which the judge looks for Claude Code.
	mockJudgeFile = "home/.claude/local/claude"
)

type object = testbed.JSON

// project adds to a testbed project the steps that an agent and its user take.
type project struct{ *testbed.Project }

func emptyProject(t *testing.T) project {
	p := project{testbed.NewFolder(t)}
	p.Env = append(p.Env, "TZ=UTC", "GIT_AUTHOR_DATE=2025-01-01T12:00:00Z", "GIT_COMMITTER_DATE=2025-01-01T12:00:00Z")
	return p
}

// newProject returns a small Go module with a plan, committed on main.
func newProject(t *testing.T) project {
	p := emptyProject(t)
	p.Git("init", "-q", "-b", "main")
	p.Write("go.mod", "module calc\n")
	p.Write("calc.go", calcStub)
	p.Write("calc_test.go", calcTest)
	p.Write("docs/api.md", "# API\n")
	p.Write("plan.md", planText)
	p.Commit()
	return p
}

// in returns another checkout of the project.
func (p project) in(dir string) project { return project{p.In(dir)} }

// skipped returns a test file in which the test skips itself.
func skipped(test string) string {
	return strings.Replace(test, "(t *testing.T) {\n", "(t *testing.T) {\n\tt.Skip(\"later\")\n", 1)
}

// succeed runs a command that must exit with status 0.
func (p project) succeed(args ...string) {
	p.Helper()
	if result := p.Gatehouse(args...); result.Status != 0 {
		p.Fatalf("gatehouse %v: status %d\n%s%s", args, result.Status, result.Stdout, result.Stderr)
	}
}

// query runs a command for its JSON.
func (p project) query(args ...string) testbed.Result {
	p.Helper()
	return p.Gatehouse(append([]string{"--json"}, args...)...)
}

// expect compares the value at a gjson path with the wanted one. A list is compared in any order.
func (p project) expect(result testbed.Result, path string, want ...string) {
	p.Helper()
	got := result.Strings(path)
	slices.Sort(got)
	slices.Sort(want)
	if !slices.Equal(got, want) {
		p.Errorf("%s is %q, want %q, in:\n%s%s", path, got, want, result.Stdout, result.Stderr)
	}
}

// expectMention checks that a text carries a piece of data, in whatever words.
func (p project) expectMention(text, data string) {
	p.Helper()
	if !strings.Contains(text, data) {
		p.Errorf("%q is missing from:\n%s", data, text)
	}
}

func (p project) prompt(text string) testbed.Result {
	return p.Hook("UserPromptSubmit", object{"prompt": text})
}

func (p project) approvePlan(text string) {
	response := object{"plan": text, "filePath": filepath.Join(p.Home, ".claude", "plans", "calm-otter.md")}
	p.Hook("PostToolUse", object{"tool_name": "ExitPlanMode", "tool_input": object{}, "tool_response": response})
}

func (p project) writeCall(name, content string) object {
	return object{"tool_name": "Write", "tool_input": object{"file_path": p.Path(name), "content": content}}
}

// tryWrite returns the hook's answer to a write that the agent is about to make.
func (p project) tryWrite(name, content string) testbed.Result {
	return p.Hook("PreToolUse", p.writeCall(name, content))
}

// agentWrites changes a file, and tells the hook before and after.
func (p project) agentWrites(name, content string) {
	p.Helper()
	p.expect(p.tryWrite(name, content), permission)
	p.Write(name, content)
	p.Hook("PostToolUse", p.writeCall(name, content))
}

// agentRunsTests tells the hook of a test run with this output.
func (p project) agentRunsTests(output string) {
	call := object{"tool_name": "Bash", "tool_use_id": "test-call", "tool_input": object{"command": "go test -v ./..."}}
	p.Hook("PreToolUse", call)
	if strings.Contains(output, "FAIL") {
		call["error"] = "Exit code 1\n" + output
		p.Hook("PostToolUseFailure", call)
		return
	}
	call["tool_response"] = object{"stdout": output}
	p.Hook("PostToolUse", call)
}

// pullRequestPayload is what a host sends before it opens a pull request.
func (p project) pullRequestPayload(host string) string {
	call := pullRequestCall()
	call["hook_event_name"] = "PreToolUse"
	call["session_id"] = "session-a"
	call["cwd"] = p.Dir
	if host == "gemini" {
		call["hook_event_name"] = "BeforeTool"
		call["tool_name"] = "run_shell_command"
	}
	payload, err := json.Marshal(call)
	must(p, err)
	return string(payload)
}

// explain returns the verdict that the hook would give on a tool call.
func (p project) explain(call object) testbed.Result {
	call["hook_event_name"] = "PreToolUse"
	call["session_id"] = "session-a"
	call["cwd"] = p.Dir
	payload, err := json.Marshal(call)
	must(p, err)
	return p.Run(string(payload), "gatehouse", "explain", "--json")
}

// mockProgram writes a script that prints a fixed answer.
func (p project) mockProgram(name, answer string) {
	p.Write(name, "#!/bin/sh\ncat >/dev/null\necho '"+answer+"'\n")
	must(p, os.Chmod(p.Path(name), 0o755))
}

// mockJudge makes the judge block every edit for this reason.
func (p project) mockJudge(reason string) {
	answer := `{"structured_output":{"decision":"block","reason":"` + reason + `","next":"Write a test."}}`
	p.mockProgram(filepath.Join(filepath.Dir(p.Dir), mockJudgeFile), answer)
}

// callTool calls a tool of the MCP server, which must accept the call.
func (p project) callTool(name string, arguments object) testbed.Result {
	p.Helper()
	return p.callToolWith(mcp.CallToolParams{Name: name, Arguments: arguments})
}

func (p project) callToolWith(params mcp.CallToolParams) testbed.Result {
	p.Helper()
	server, _, err := testbed.Connect(p.Command("gatehouse", "serve"), mcp.LATEST_PROTOCOL_VERSION)
	must(p, err)
	defer server.Close()
	result, err := server.CallTool(p.Context(), mcp.CallToolRequest{Params: params})
	must(p, err)
	if result.IsError {
		p.Fatalf("%s: %v", params.Name, result.Content)
	}
	structured, err := json.Marshal(result.StructuredContent)
	must(p, err)
	return testbed.Result{Stdout: string(structured)}
}
