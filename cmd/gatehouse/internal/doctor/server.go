package doctor

import (
	"context"
	"fmt"
	"os/exec"
	"strings"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/client/transport"
	"github.com/mark3labs/mcp-go/mcp"

	"github.com/gatehouse/gatehouse/checks/advice"
	"github.com/gatehouse/gatehouse/checks/hosts"
	"github.com/gatehouse/gatehouse/checks/timelimit"
	"github.com/gatehouse/gatehouse/cmd/gatehouse/internal/install"
)

// checkServer checks the MCP server that the host would start: that of the first scope which has one.
func (c *checker) checkServer() {
	for _, scope := range scopesByPriority {
		place := c.host.ServerPlace(c.root, scope)
		text, _ := install.ReadSettings(place.File)
		server, found, err := install.ReadServer(place, text)
		// A broken file matters here only if gatehouse was installed in it.
		if err != nil && strings.Contains(text, "gatehouse") {
			c.fail("server", fmt.Sprintf("%s: %v", c.serverFileName(scope), err), "correct that file")
			return
		}
		if found {
			c.checkServerEntry(server, c.serverFileName(scope))
			c.checkServerLists()
			return
		}
	}
	c.fail("server", "no settings start the MCP server, so the agent cannot ask or defer",
		"run: "+advice.Command("init --host", c.host.Name))
}

func (c *checker) checkServerEntry(server install.Server, fileName string) {
	toolCount, err := c.countTools(server)
	if err != nil {
		fix := "put gatehouse on PATH"
		if server.Command == "node" {
			fix = npmAdvice()
		}
		c.fail("server", fmt.Sprintf("the server in %s does not start: %v", fileName, err), fix)
	} else {
		c.pass("server", fmt.Sprintf("the server in %s offers %d tools", fileName, toolCount))
	}
	if c.host.Server.NeedsAlwaysLoad && !server.AlwaysLoad {
		c.note("server", "the model sees only the tools' names until it searches",
			`set "alwaysLoad": true for the server in `+fileName)
	}
	if server.Enabled != nil && !*server.Enabled {
		c.fail("server", "the server in "+fileName+" has enabled = false", "remove that key")
	}
}

// checkServerLists looks for lists that keep the server from starting. It tries every host's keys.
func (c *checker) checkServerLists() {
	for _, scope := range install.Scopes {
		for _, host := range hosts.All {
			c.checkServerListsIn(scope, host.Server)
		}
	}
}

func (c *checker) checkServerListsIn(scope hosts.Scope, keys hosts.Server) {
	const quotedName = `"gatehouse"`
	fileName := c.hooksFileName(scope)
	if keys.DenyListKey != "" {
		denied := c.settings[scope].Get(keys.DenyListKey)
		if strings.Contains(denied.Raw, quotedName) {
			c.fail("server", keys.DenyListKey+" in "+fileName+" names it", "remove it from that list")
		}
	}
	if keys.AllowListKey != "" {
		allowed := c.settings[scope].Get(keys.AllowListKey)
		if len(allowed.Array()) > 0 && !strings.Contains(allowed.Raw, quotedName) {
			c.fail("server", keys.AllowListKey+" in "+fileName+" does not name it", "add "+quotedName+" to that list")
		}
	}
}

// countTools starts a server and asks for its tools.
func (c *checker) countTools(server install.Server) (int, error) {
	ctx, cancel := context.WithTimeout(c.ctx, timelimit.Probe)
	defer cancel()
	argv := append([]string{server.Command}, server.Args...)
	startAsHost := transport.WithCommandFunc(func(context.Context, string, []string, []string) (*exec.Cmd, error) {
		return c.hostCommand(ctx, argv), nil
	})
	session, err := client.NewStdioMCPClientWithOptions(server.Command, nil, nil, startAsHost)
	if err != nil {
		return 0, err
	}
	defer session.Close()
	params := mcp.InitializeParams{
		ProtocolVersion: mcp.LATEST_PROTOCOL_VERSION,
		ClientInfo:      mcp.Implementation{Name: "gatehouse doctor", Version: "1"},
	}
	if _, err := session.Initialize(ctx, mcp.InitializeRequest{Params: params}); err != nil {
		return 0, err
	}
	listing, err := session.ListTools(ctx, mcp.ListToolsRequest{})
	if err != nil {
		return 0, err
	}
	return len(listing.Tools), nil
}
