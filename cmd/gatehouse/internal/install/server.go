package install

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

const serverName = "gatehouse"

// Server is how a host starts an MCP server.
type Server struct {
	Command string   `json:"command"`
	Args    []string `json:"args"`
	// AlwaysLoad shows Claude Code's model the tools' descriptions without its having to search for them.
	AlwaysLoad bool `json:"alwaysLoad,omitempty" toml:"-"`
	// Enabled is Codex's switch for a server.
	Enabled *bool `json:"-"`
}

// Read returns gatehouse's server, if the text of the place's file has it.
func (p ServerPlace) Read(text string) (server Server, found bool, err error) {
	if strings.HasSuffix(p.File, ".toml") {
		var config struct {
			Servers map[string]Server `toml:"mcp_servers"`
		}
		err = toml.Unmarshal([]byte(text), &config)
		server, found = config.Servers[serverName]
		return server, found, describeTOML(err)
	}
	d, err := parseDocument(p.File, text)
	if err != nil {
		return server, false, err
	}
	entry := d.get(p.keys()...)
	server = Server{Command: entry.Get("command").Str, AlwaysLoad: entry.Get("alwaysLoad").Bool()}
	for _, arg := range entry.Get("args").Array() {
		server.Args = append(server.Args, arg.String())
	}
	return server, entry.IsObject(), nil
}

func (p ServerPlace) keys() []string { return append(slices.Clone(p.Keys), serverName) }

// codexServer loads the tools up front, waits for a test run, and passes on what Codex strips from the environment.
const codexServer = `[mcp_servers.gatehouse]
command = %q
args = ["serve"]
omit_tools_from = ["deferred"]
tool_timeout_sec = 660
env_vars = ["VALIDATION_CLIENT", "TDD_GUARD_MODEL_VERSION", "TDD_GUARD_ANTHROPIC_API_KEY", "ISDLC_PROJECT"]
`

func (p ServerPlace) add(text string, server Server) (string, error) {
	if _, found, err := p.Read(text); found || err != nil {
		return text, err
	}
	if !strings.HasSuffix(p.File, ".toml") {
		return inJSON(p.File, text, func(d *document) error { return d.set(server, p.keys()...) })
	}
	text = appendTable(text, fmt.Sprintf(codexServer, server.Command))
	if _, _, err := p.Read(text); err != nil {
		return "", errors.New("mcp_servers is written inline, so no table can be added to it")
	}
	return text, nil
}

func (p ServerPlace) remove(text string) (string, error) {
	if _, found, err := p.Read(text); !found || err != nil {
		return text, err
	}
	if !strings.HasSuffix(p.File, ".toml") {
		return inJSON(p.File, text, func(d *document) error {
			d.prune(p.keys()...)
			return nil
		})
	}
	text = removeTable(text, "mcp_servers."+serverName)
	if _, found, err := p.Read(text); found || err != nil {
		return "", fmt.Errorf("the server %s is not in a table of its own, so remove it by hand", serverName)
	}
	return text, nil
}
