// Package demo plays an agent's part in a throwaway repository. Every answer
// in its story comes from the real MCP server and the real hook.
package demo

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/textfile"
	"github.com/gatehouse/gatehouse/hookshim"
	"github.com/gatehouse/gatehouse/mcpserver"
)

// Story is what happened.
type Story struct {
	Steps []Step `json:"steps"`
}

// Step is one thing that the agent did, and the answer it got.
type Step struct {
	Title   string       `json:"title"`
	Door    string       `json:"door,omitempty"`
	Outcome gate.Outcome `json:"verdict,omitempty"`
	Output  string       `json:"output"`
}

// agent keeps its first error and does nothing after it, so that the story reads straight.
type agent struct {
	Story
	ctx    context.Context
	dir    string
	server *client.Client
	err    error
}

// Run plays the story and removes the repository.
func Run(ctx context.Context, version string) (Story, error) {
	dir, err := os.MkdirTemp("", "gatehouse-demo-")
	if err != nil {
		return Story{}, err
	}
	defer os.RemoveAll(dir)
	if err := makeRepository(dir); err != nil {
		return Story{}, err
	}
	server, err := client.NewInProcessClient(mcpserver.New(dir, version))
	if err != nil {
		return Story{}, err
	}
	defer server.Close()
	a := agent{ctx: ctx, dir: dir, server: server}
	if a.err = server.Start(ctx); a.err == nil {
		_, a.err = server.Initialize(ctx, mcp.InitializeRequest{Params: mcp.InitializeParams{ClientInfo: mcp.Implementation{Name: "demo", Version: version}}})
	}

	a.Steps = append(a.Steps, Step{Title: "A throwaway repository has this plan.md", Output: planText})
	a.call("The agent starts work on it", "set_plan", map[string]string{"plan": "plan.md"})
	a.write("src/limiter.go", "package src\n\ntype Limiter struct{}\n")
	a.write("src/server.go", "package src\n\nvar limiter Limiter\n")
	a.stop(`It changes the two Go files and says "done"`)
	a.call("It defers the third file, with a reason", "record_deferral",
		map[string]string{"path": "docs/api.md", "reason": "The limits are not final until the load test"})
	a.call("It asks before it tries again", "check_blast_radius", map[string]string{})
	a.stop("It stops, and you are told what was put off")
	return a.Story, a.err
}

func (a *agent) call(title, tool string, arguments map[string]string) {
	if a.err != nil {
		return
	}
	result, err := a.server.CallTool(a.ctx, mcp.CallToolRequest{Params: mcp.CallToolParams{Name: tool, Arguments: arguments}})
	if a.err = err; err != nil {
		return
	}
	if result.IsError {
		a.err = fmt.Errorf("%s: %s", tool, mcp.GetTextFromContent(result.Content[0]))
		return
	}
	var verdict gate.Verdict
	structured, err := json.Marshal(result.StructuredContent)
	a.err = errors.Join(err, json.Unmarshal(structured, &verdict))
	a.Steps = append(a.Steps, Step{Title: title, Door: tool, Outcome: verdict.Outcome, Output: verdict.Message})
}

type payload struct {
	Event   string            `json:"hook_event_name"`
	Session string            `json:"session_id"`
	Dir     string            `json:"cwd"`
	Tool    string            `json:"tool_name,omitempty"`
	Input   map[string]string `json:"tool_input,omitempty"`
}

func (a *agent) hook(p payload) gjson.Result {
	p.Session, p.Dir = "demo", a.dir
	data, err := json.Marshal(p)
	a.err = cmp.Or(a.err, err)
	var reply strings.Builder
	hookshim.Run(nil, bytes.NewReader(data), &reply)
	return gjson.Parse(reply.String())
}

func (a *agent) write(name, text string) {
	path := filepath.Join(a.dir, name)
	a.err = cmp.Or(a.err, textfile.Replace(path, []byte(text)))
	a.hook(payload{Event: "PostToolUse", Tool: "Write", Input: map[string]string{"file_path": path, "content": text}})
}

func (a *agent) stop(title string) {
	reply := a.hook(payload{Event: "Stop"})
	outcome := gate.Outcome(cmp.Or(reply.Get("decision").String(), string(gate.Pass)))
	output := cmp.Or(reply.Get("reason").String(), reply.Get("systemMessage").String())
	a.Steps = append(a.Steps, Step{Title: title, Door: "the Stop hook", Outcome: outcome, Output: output})
}
