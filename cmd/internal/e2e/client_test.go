package e2e

import (
	"context"
	"os/exec"
	"testing"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/mcp"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

// session is mcp-go's own client, talking to the built server over stdio.
type session struct {
	*client.Client
	greeting *mcp.InitializeResult
}

func connect(cmd *exec.Cmd) (session, error) { return connectWith(cmd, mcp.LATEST_PROTOCOL_VERSION) }

func connectWith(cmd *exec.Cmd, protocol string) (session, error) {
	c, greeting, err := testbed.Connect(cmd, protocol)
	return session{c, greeting}, err
}

func (s session) call(tool string, arguments any) (*mcp.CallToolResult, error) {
	return s.CallTool(context.Background(), mcp.CallToolRequest{Params: mcp.CallToolParams{Name: tool, Arguments: arguments}})
}

func serve(t *testing.T, p *testbed.Project) session {
	t.Helper()
	s, err := connect(p.Command("gatehouse", "serve"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s
}

// ask calls a tool that must not refuse, and returns its structured result.
func (s session) ask(t *testing.T, tool string, arguments object) testbed.Result {
	t.Helper()
	result, err := s.call(tool, arguments)
	if err != nil || result.IsError {
		t.Errorf("%s: %v %+v", tool, err, result)
		return testbed.Result{}
	}
	return testbed.Result{Stdout: structured(result)}
}
