package hosttest

import (
	"context"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

const planModePlan = "# Rate limits\n\n## Steps\n\n1. Create `limiter.go` with a token bucket.\n2. Update `docs/api.md` with the limits.\n"

func TestClaudeIsHeldToAnApprovedPlan(t *testing.T) {
	p := newProject(t)
	c := claudeInPlanMode(t, approve).run(p,
		claudeWritePlan(planModePlan),
		call("ExitPlanMode", testbed.JSON{}),
		claudeWrite(p, "limiter.go", "package app\n"),
		say("Done."),
		claudeBash("echo 'Ten requests a second.' >>docs/api.md"),
		say("Done, with the docs."),
	)
	c.wantShownAfter(3, blockHeader, docsAreOwed, "Coverage: 1 covered, 0 deferred, 1 unaddressed")
	if check := p.Gatehouse("check", "--json"); len(check.Strings("covered.#.path")) != 2 {
		t.Errorf("want both files covered:\n%s", check.Stdout)
	}
}

func TestClaudeIsNotHeldToARejectedPlan(t *testing.T) {
	p := newProject(t)
	c := claudeInPlanMode(t, reject).run(p,
		claudeWritePlan(planModePlan),
		call("ExitPlanMode", testbed.JSON{}),
		say("What should change?"),
	)
	c.wantShownAfter(1, rejection)
	c.wantPersonTold("If you accept this plan", "limiter.go, docs/api.md")
	if check := p.Gatehouse("check", "--json"); check.Get("verdict").String() != "pass" || check.Get("plan").String() != "" {
		t.Errorf("want a pass with no plan:\n%s", check.Stdout)
	}
}

var planFilePattern = regexp.MustCompile(`/\S+/\.claude/plans/[\w-]+\.md`)

// claudeWritePlan must be the first turn: the host picks the plan's file and names it beside the prompt.
func claudeWritePlan(plan string) turn {
	return func(shown string) reply {
		return reply{tool: "Write", input: testbed.JSON{"file_path": planFilePattern.FindString(shown), "content": plan}}
	}
}

// answer is the person's response to a permission prompt.
type answer func(toolInput any) testbed.JSON

const rejection = "Not like that."

func approve(toolInput any) testbed.JSON {
	return testbed.JSON{"behavior": "allow", "updatedInput": toolInput}
}

func reject(any) testbed.JSON { return testbed.JSON{"behavior": "deny", "message": rejection} }

// claudeInPlanMode has an MCP server stand in for the person; without one, -p offers no ExitPlanMode.
func claudeInPlanMode(tb testing.TB, respond answer) claude {
	person := server.NewMCPServer("person", "1")
	person.AddTool(mcp.NewTool("answer"), func(_ context.Context, prompt mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return mcp.NewToolResultText(encode(respond(prompt.GetArguments()["input"]))), nil
	})
	listener := httptest.NewServer(server.NewStreamableHTTPServer(person))
	tb.Cleanup(listener.Close)
	config := testbed.JSON{"mcpServers": testbed.JSON{"person": testbed.JSON{"type": "http", "url": listener.URL}}}
	return claude{flags: []string{"--permission-mode", "plan", "--permission-prompt-tool", "mcp__person__answer", "--mcp-config", encode(config)}}
}

const tableRequest = "End your plan with a Markdown table"

func TestClaudeInPlanModeIsAskedForATable(t *testing.T) {
	p := newProject(t)
	c := claudeInPlanMode(t, approve).run(p, say("Thinking."))
	wantParts(t, "what came with the prompt", c.requests[0].shown, tableRequest)
}

func TestClaudeThatEntersPlanModeIsAskedForATable(t *testing.T) {
	p := newProject(t)
	host := claudeInPlanMode(t, approve)
	host.flags = append(host.flags, "--permission-mode", "default")
	c := host.run(p, call("EnterPlanMode", testbed.JSON{}), say("Thinking."))
	if strings.Contains(c.requests[0].shown, tableRequest) {
		t.Error("the table was asked for outside plan mode")
	}
	c.wantShownAfter(0, tableRequest)
}
