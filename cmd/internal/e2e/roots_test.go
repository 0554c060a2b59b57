package e2e

import (
	"context"
	"net/url"
	"os/exec"
	"strings"
	"testing"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/client/transport"
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

type rootFolders []string

func (folders rootFolders) ListRoots(context.Context, mcp.ListRootsRequest) (*mcp.ListRootsResult, error) {
	result := &mcp.ListRootsResult{Roots: []mcp.Root{}}
	for _, folder := range folders {
		address := url.URL{Scheme: "file", Path: folder}
		result.Roots = append(result.Roots, mcp.Root{URI: address.String()})
	}
	return result, nil
}

func serveOutside(t *testing.T, p *testbed.Project, protocol string, options ...client.ClientOption) session {
	t.Helper()
	cmd := p.Command("gatehouse", "serve")
	cmd.Dir = t.TempDir()
	useCommand := func(context.Context, string, []string, []string) (*exec.Cmd, error) { return cmd, nil }
	c := client.NewClient(transport.NewStdioWithOptions(cmd.Path, nil, nil, transport.WithCommandFunc(useCommand)), options...)
	if err := c.Start(context.Background()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = c.Close() })
	greeting, err := c.Initialize(context.Background(), mcp.InitializeRequest{Params: mcp.InitializeParams{
		ProtocolVersion: protocol, ClientInfo: mcp.Implementation{Name: "test", Version: "0"},
	}})
	if err != nil {
		t.Fatal(err)
	}
	return session{c, greeting}
}

func TestAServerOutsideTheProjectAsksForRoots(t *testing.T) {
	t.Parallel()
	p := testbed.NewRepository(t, map[string]string{"a.go": "package a\n", "plan.md": "| File | Change |\n|---|---|\n| a.go | MODIFY |\n"})
	p.Gatehouse("plan", "use", "plan.md")
	for _, protocol := range []string{"2025-11-25", mcp.LATEST_PROTOCOL_VERSION} {
		withRoots := serveOutside(t, p, protocol, client.WithRootsHandler(rootFolders{t.TempDir(), p.Dir}))
		answer := withRoots.ask(t, "check_blast_radius", object{}).Stdout
		if gjson.Get(answer, "verdict").Str != "block" {
			t.Errorf("%s, with roots: %s", protocol, answer)
		}

		withEmptyRoots := serveOutside(t, p, protocol, client.WithRootsHandler(rootFolders{}))
		for _, lost := range []session{withEmptyRoots, serveOutside(t, p, protocol)} {
			for tool, arguments := range map[string]object{
				"check_blast_radius": {}, "list_unaddressed_files": {}, "check_done": {}, "check_phase_gate": {},
				"check_edit": {"path": "a.go", "content": "package b"},
			} {
				answer := lost.ask(t, tool, arguments).Stdout
				if gjson.Get(answer, "verdict").Str != "unknown" || !strings.Contains(answer, "is in no project") {
					t.Errorf("%s, %s without roots: %s", protocol, tool, answer)
				}
			}
		}
	}
}
