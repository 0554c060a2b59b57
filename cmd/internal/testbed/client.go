package testbed

import (
	"context"
	"os/exec"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/client/transport"
	"github.com/mark3labs/mcp-go/mcp"
)

// Connect starts a server, and greets it with mcp-go's own client over stdio.
func Connect(cmd *exec.Cmd, protocol string) (*client.Client, *mcp.InitializeResult, error) {
	c, err := client.NewStdioMCPClientWithOptions(cmd.Path, nil, nil,
		transport.WithCommandFunc(func(context.Context, string, []string, []string) (*exec.Cmd, error) { return cmd, nil }))
	if err != nil {
		return nil, nil, err
	}
	greeting, err := c.Initialize(context.Background(), mcp.InitializeRequest{Params: mcp.InitializeParams{
		ProtocolVersion: protocol, ClientInfo: mcp.Implementation{Name: "test", Version: "0"},
	}})
	return c, greeting, err
}
