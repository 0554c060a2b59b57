package install

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/gatehouse/gatehouse/checks/hosts"
	"github.com/gatehouse/gatehouse/checks/timelimit"
)

const serverName = "gatehouse"

// Server is the entry in a host's settings that starts an MCP server.
type Server struct {
	Command string   `json:"command"`
	Args    []string `json:"args"`
	// AlwaysLoad makes Claude Code show the model the tools' descriptions without a search.
	AlwaysLoad bool `json:"alwaysLoad,omitempty" toml:"-"`
	// Enabled is Codex's switch for a server.
	Enabled *bool `json:"-"`
}

// ReadServer returns gatehouse's server, if the text of the place's file has it.
func ReadServer(place hosts.ServerPlace, text string) (server Server, found bool, err error) {
	if isTOML(place) {
		var config struct {
			Servers map[string]Server `toml:"mcp_servers"`
		}
		err = toml.Unmarshal([]byte(text), &config)
		server, found = config.Servers[serverName]
		return server, found, withLineNumber(err)
	}
	d, err := parseDocument(place.File, text)
	if err != nil {
		return Server{}, false, err
	}
	entry := d.get(serverKeys(place)...)
	server = Server{Command: entry.Get("command").Str, AlwaysLoad: entry.Get("alwaysLoad").Bool()}
	for _, arg := range entry.Get("args").Array() {
		server.Args = append(server.Args, arg.String())
	}
	return server, entry.IsObject(), nil
}

func isTOML(place hosts.ServerPlace) bool { return strings.HasSuffix(place.File, ".toml") }

// serverKeys returns the keys that lead to gatehouse's own entry.
func serverKeys(place hosts.ServerPlace) []string {
	return append(slices.Clone(place.Keys), serverName)
}

// addServer leaves an existing entry as it is, because the person may have changed it.
// Only a command that init wrote is replaced, when the project has the npm package.
func addServer(place hosts.ServerPlace, text string, host *hosts.Host, server Server) (string, error) {
	old, found, err := ReadServer(place, text)
	switch {
	case err != nil:
		return text, err
	case server.Command == "node" && precedesNPMPackage(old):
		return replaceServerCommand(place, text, old, server)
	case found:
		return text, nil
	case !isTOML(place):
		server.AlwaysLoad = host.Server.NeedsAlwaysLoad
		return editJSON(place.File, text, func(d *document) { d.set(server, serverKeys(place)...) })
	}
	timeoutSeconds := int(timelimit.ToolCall.Seconds())
	text = appendTable(text, fmt.Sprintf(host.Server.TOMLTable, tomlCommand(server), timeoutSeconds))
	if _, _, err := ReadServer(place, text); err != nil {
		return "", errors.New("mcp_servers is written inline, so no table can be added to it")
	}
	return text, nil
}

// precedesNPMPackage reports whether a server is the one on PATH, or that of the package without a scope.
func precedesNPMPackage(server Server) bool {
	line := server.Command + " " + strings.Join(server.Args, " ")
	return line == "gatehouse serve" || strings.HasPrefix(line, "node -e let main; try { main = require.resolve('gatehouse') }")
}

// tomlCommand returns the two lines of a TOML table that start the server.
func tomlCommand(server Server) string {
	var args []string
	for _, arg := range server.Args {
		args = append(args, strconv.Quote(arg))
	}
	return fmt.Sprintf("command = %q\nargs = [%s]", server.Command, strings.Join(args, ", "))
}

func replaceServerCommand(place hosts.ServerPlace, text string, old, server Server) (string, error) {
	if isTOML(place) {
		inFile := strings.NewReplacer("\n", newlineOf(text)).Replace
		return strings.Replace(text, inFile(tomlCommand(old)), inFile(tomlCommand(server)), 1), nil
	}
	return editJSON(place.File, text, func(d *document) {
		d.set(server.Command, append(serverKeys(place), "command")...)
		d.set(server.Args, append(serverKeys(place), "args")...)
	})
}

func removeServer(place hosts.ServerPlace, text string) (string, error) {
	_, found, err := ReadServer(place, text)
	if err != nil || !found {
		return text, err
	}
	if !isTOML(place) {
		return editJSON(place.File, text, func(d *document) { d.remove(serverKeys(place)...) })
	}
	text = removeTable(text, strings.Join(serverKeys(place), "."))
	_, stillThere, err := ReadServer(place, text)
	if err != nil || stillThere {
		return "", fmt.Errorf("the server %s is not in a table of its own, so remove it by hand", serverName)
	}
	return text, nil
}
