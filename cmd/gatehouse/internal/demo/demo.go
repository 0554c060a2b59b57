// Package demo acts as an agent in a temporary repository. Every answer that it
// shows comes from the real MCP server and the real hook.
package demo

import (
	"context"
	"os"

	"github.com/mark3labs/mcp-go/client"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/mcpserver"
)

// Transcript is what happened in the demo.
type Transcript struct {
	Steps []Step `json:"steps"`
}

// Step is one thing that the agent did, and the answer it got.
type Step struct {
	Title string `json:"title"`
	// AnsweredBy names the tool or the hook.
	AnsweredBy string       `json:"door,omitempty"`
	Outcome    gate.Outcome `json:"verdict,omitempty"`
	Output     string       `json:"output"`
}

// Run runs the demo, and then removes its repository.
func Run(ctx context.Context, version string) (Transcript, error) {
	dir, err := os.MkdirTemp("", "gatehouse-demo-")
	if err != nil {
		return Transcript{}, err
	}
	defer os.RemoveAll(dir)
	if err := makeRepository(dir); err != nil {
		return Transcript{}, err
	}
	server, err := client.NewInProcessClient(mcpserver.New(dir, version))
	if err != nil {
		return Transcript{}, err
	}
	defer server.Close()

	a := agent{ctx: ctx, dir: dir, server: server}
	if err := a.connect(version); err != nil {
		return Transcript{}, err
	}
	a.steps = append(a.steps, Step{Title: "A throwaway repository has this plan.md", Output: planText})
	a.callTool("The agent starts work on it", "set_plan", map[string]string{"plan": "plan.md"})
	a.writeFile("src/limiter.go", "package src\n\ntype Limiter struct{}\n")
	a.writeFile("src/server.go", "package src\n\nvar limiter Limiter\n")
	a.stop(`It changes the two Go files and says "done"`)
	a.callTool("It defers the third file, with a reason", "record_deferral", map[string]string{
		"path":   "docs/api.md",
		"reason": "The limits are not final until the load test",
	})
	a.callTool("It asks before it tries again", "check_blast_radius", map[string]string{})
	a.stop("It stops, and you are told what was put off")
	a.writeFile("src/server_test.go", skippedTestText)
	a.callTool("Later it skips a test. The receipt, which you get from gatehouse done, names it", "check_done", nil)
	return Transcript{Steps: a.steps}, a.err
}
