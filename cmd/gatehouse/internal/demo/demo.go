// Package demo acts as an agent in a temporary repository. Every answer that it
// shows comes from the real MCP server and the real hook.
package demo

import (
	"context"
	"os"
	"os/exec"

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
	showPlan(&a)
	showReceipt(&a)
	return Transcript{Steps: a.steps}, a.err
}

func showPlan(a *agent) {
	a.steps = append(a.steps, Step{Title: "A throwaway repository has this plan.md", Output: planText})
	a.callTool("The agent starts work on it", "set_plan", map[string]string{"plan": "plan.md"})
	a.writeFile("discount.go", discountText)
	a.writeFile("discount_test.go", discountTestText)
	a.writeFile("price.go", discountedPriceText)
	a.stop(`It changes the code and says "done"`)
	a.callTool("It defers the third file, with a reason", "record_deferral", map[string]string{
		"path":   "docs/prices.md",
		"reason": "Sales has not named the discount yet",
	})
}

func showReceipt(a *agent) {
	a.writeFile("price_test.go", skippedTestText)
	// The demo's tests are in Go, which people who install an archive may not have.
	if _, err := exec.LookPath("go"); err != nil {
		a.callTool("It skips a test. The receipt (gatehouse done) names it", "check_done", nil)
		a.steps = append(a.steps, Step{Title: "The demo ends here", Output: "With Go on PATH, it also runs the tests and makes a proof."})
		return
	}
	a.callTool("It skips a test that now fails. The receipt (gatehouse done --run) names it", "run_checks", nil)
	a.acceptFindings("If that is meant, you accept the finding", "The bulk price is not final")
	a.callTool("A proof (gatehouse prove) shows what the remaining tests notice", "prove_change", nil)
}
