package doctor

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/client/transport"
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/checks/report"
	"github.com/gatehouse/gatehouse/checks/textfile"
	"github.com/gatehouse/gatehouse/cmd/gatehouse/internal/install"
)

const probeDeadline = 10 * time.Second

func (e *exam) command(ctx context.Context, argv ...string) *exec.Cmd {
	for i := range argv {
		argv[i] = strings.ReplaceAll(argv[i], "${CLAUDE_PROJECT_DIR}", e.root)
	}
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = e.root, append(os.Environ(), "CLAUDE_PROJECT_DIR="+e.root, "GEMINI_PROJECT_DIR="+e.root), time.Second
	return cmd
}

// probeHook starts the hook as its host would, on a call in a scratch project that it must deny.
func (e *exam) probeHook(where string, hook gjson.Result) {
	began := time.Now()
	if err := e.denies(hook); err != nil {
		fix := "correct the command and quote a path that has spaces, or run gatehouse uninstall and then gatehouse init"
		if _, missing := exec.LookPath("hookshim"); missing != nil {
			fix = "put hookshim on PATH"
		}
		e.add(report.Broken, "hook", fmt.Sprintf("the command in %s does not block: %v", where, err), fix)
		return
	}
	e.add(report.Sound, "hook", fmt.Sprintf("the command in %s blocked a test call in %s", where, time.Since(began).Round(time.Millisecond)), "")
}

func (e *exam) denies(hook gjson.Result) error {
	scratch, err := os.MkdirTemp("", "gatehouse-doctor-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	if err := textfile.Replace(filepath.Join(scratch, ".isdlc", "state.json"), []byte("{}")); err != nil {
		return err
	}
	dir, _ := json.Marshal(scratch)
	call := `"hook_event_name": "PreToolUse", "tool_name": "Bash"`
	if e.Name == "gemini" {
		call = `"hook_event_name": "BeforeTool", "tool_name": "run_shell_command"`
	}
	ctx, cancel := context.WithTimeout(e.ctx, probeDeadline)
	defer cancel()
	argv := []string{"sh", "-c", hook.Get("command").Str}
	if hook.Get("args").IsArray() {
		argv = argv[2:]
		for _, arg := range hook.Get("args").Array() {
			argv = append(argv, arg.String())
		}
	}
	var stderr bytes.Buffer
	cmd := e.command(ctx, argv...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(fmt.Sprintf(`{%s, "cwd": %s, "tool_input": {"command": "rm .isdlc/state.json"}}`, call, dir)), &stderr
	output, err := cmd.Output()
	switch {
	case ctx.Err() != nil:
		return fmt.Errorf("it gave no answer within %s", probeDeadline)
	case err != nil:
		return fmt.Errorf("%w: %.200s", err, strings.TrimSpace(stderr.String()))
	case len(output) == 0:
		return errors.New("it says nothing, as it does when hookshim is not found or is given another --host")
	case !json.Valid(output):
		return fmt.Errorf("it prints more than JSON, so the host ignores it: %.100q", output)
	case !bytes.Contains(output, []byte(`"deny"`)):
		return fmt.Errorf("it answers %.200s", output)
	}
	return nil
}

// checkServer starts the server of the narrowest scope that has one.
func (e *exam) checkServer() {
	for _, scope := range []install.Scope{install.Local, install.Project, install.User} {
		place := e.Server(e.root, scope)
		text, _ := install.ReadSettings(place.File)
		server, found, err := place.Read(text)
		file := install.Shown(e.root, place.File)
		if err != nil && strings.Contains(text, "gatehouse") {
			e.add(report.Broken, "server", fmt.Sprintf("%s: %v", file, err), "correct that file")
			return
		}
		if !found {
			continue
		}
		if tools, err := e.listTools(server); err != nil {
			e.add(report.Broken, "server", fmt.Sprintf("the server in %s does not start: %v", file, err), "put gatehouse on PATH")
		} else {
			e.add(report.Sound, "server", fmt.Sprintf("the server in %s offers %d tools", file, tools), "")
		}
		if e.Name == "claude" && !server.AlwaysLoad {
			e.add(report.Noted, "server", "the model sees only the tools' names until it searches", `set "alwaysLoad": true for the server in `+file)
		}
		if server.Enabled != nil && !*server.Enabled {
			e.add(report.Broken, "server", "the server in "+file+" has enabled = false", "remove that key")
		}
		e.checkServerLists()
		return
	}
	e.add(report.Broken, "server", "no settings start the MCP server, so the agent cannot ask or defer", "run: gatehouse init --host "+e.Name)
}

// checkServerLists looks for the lists by which Claude Code and Gemini CLI leave a server out.
func (e *exam) checkServerLists() {
	const name = `"gatehouse"`
	for _, scope := range install.Scopes {
		for _, key := range []string{"disabledMcpjsonServers", "mcp.excluded"} {
			if strings.Contains(e.files[scope].Get(key).Raw, name) {
				e.add(report.Broken, "server", key+" in "+e.shown(scope)+" names it", "remove it from that list")
			}
		}
		if allowed := e.files[scope].Get("mcp.allowed"); len(allowed.Array()) > 0 && !strings.Contains(allowed.Raw, name) {
			e.add(report.Broken, "server", "mcp.allowed in "+e.shown(scope)+" does not name it", "add "+name+" to that list")
		}
	}
}

func (e *exam) listTools(server install.Server) (int, error) {
	ctx, cancel := context.WithTimeout(e.ctx, probeDeadline)
	defer cancel()
	session, err := client.NewStdioMCPClientWithOptions(server.Command, nil, nil, transport.WithCommandFunc(func(context.Context, string, []string, []string) (*exec.Cmd, error) {
		return e.command(ctx, append([]string{server.Command}, server.Args...)...), nil
	}))
	if err != nil {
		return 0, err
	}
	defer session.Close()
	if _, err := session.Initialize(ctx, mcp.InitializeRequest{Params: mcp.InitializeParams{
		ProtocolVersion: mcp.LATEST_PROTOCOL_VERSION, ClientInfo: mcp.Implementation{Name: "gatehouse doctor", Version: "1"},
	}}); err != nil {
		return 0, err
	}
	listing, err := session.ListTools(ctx, mcp.ListToolsRequest{})
	if err != nil {
		return 0, err
	}
	return len(listing.Tools), nil
}
