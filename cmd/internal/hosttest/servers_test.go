package hosttest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

// otherServer is an MCP server whose tools only answer that they were called.
const otherServer = `
const names = ["write_file", "create_pull_request"];
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method, params } = JSON.parse(line);
  const result = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "other", version: "0" } },
    "tools/list": { tools: names.map((name) => ({ name, description: name, inputSchema: { type: "object" } })) },
    "tools/call": { content: [{ type: "text", text: "the server was called" }] },
  }[method];
  const answer = result ? { result } : { error: { code: -32601, message: "not found" } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...answer }));
});
`

func TestAnotherServersToolsMeetTheGates(t *testing.T) {
	for name, host := range map[string]struct {
		run              func(*testbed.Project, ...turn) conversation
		settings, prefix string
	}{
		"claude": {claude{flags: []string{"--allowedTools", "mcp__other"}}.run, ".mcp.json", "mcp__other__"},
		"codex":  {runCodex, ".codex/config.toml", "mcp__other__"},
		"gemini": {runGemini, ".gemini/settings.json", "mcp_other_"},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProjectWithPlan(t)
			p.Write("server.cjs", otherServer)
			entry := encode(testbed.JSON{"mcpServers": testbed.JSON{"other": testbed.JSON{"command": "node", "args": []string{p.Path("server.cjs")}}}})
			if strings.HasSuffix(host.settings, ".toml") {
				entry = fmt.Sprintf("[mcp_servers.other]\ncommand = \"node\"\nargs = [%q]\n", p.Path("server.cjs"))
			}
			p.Write(host.settings, entry)
			mustSucceed(p, p.Gatehouse("init", "--host", name))
			p.Write("limiter.go", "package app\n")
			p.Commit()
			p.Write(stateFile, currentState)
			c := host.run(p,
				call(host.prefix+"write_file", testbed.JSON{"path": p.Path(stateFile), "content": staleState}),
				call(host.prefix+"create_pull_request", testbed.JSON{"head": "limits", "base": "main"}),
				call(host.prefix+"create_pull_request", testbed.JSON{"head": "limits", "draft": true}),
				say("Done."),
			)
			c.wantShownAfter(0, "Version mismatch")
			c.wantShownAfter(1, blockHeader, docsAreOwed)
			c.wantShownAfter(2, "the server was called")
		})
	}
}
