package demo

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/checks"
	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/textfile"
	"github.com/gatehouse/gatehouse/hookshim"
)

// agent calls the server and the hook as a coding agent would, and records their answers.
type agent struct {
	ctx    context.Context
	dir    string
	server *client.Client
	steps  []Step
	// err is the first error, so that the caller checks only once, after the last step.
	err error
}

func (a *agent) connect(version string) error {
	if err := a.server.Start(a.ctx); err != nil {
		return err
	}
	var request mcp.InitializeRequest
	request.Params.ClientInfo = mcp.Implementation{Name: "demo", Version: version}
	_, err := a.server.Initialize(a.ctx, request)
	return err
}

// callTool calls an MCP tool, and records its answer as a step.
func (a *agent) callTool(title, tool string, arguments map[string]string) {
	if a.err != nil {
		return
	}
	verdict, err := a.toolVerdict(tool, arguments)
	if err != nil {
		a.err = err
		return
	}
	a.steps = append(a.steps, Step{Title: title, AnsweredBy: tool, Outcome: verdict.Outcome, Output: verdict.Message})
}

func (a *agent) toolVerdict(tool string, arguments map[string]string) (gate.Verdict, error) {
	request := mcp.CallToolRequest{Params: mcp.CallToolParams{Name: tool, Arguments: arguments}}
	result, err := a.server.CallTool(a.ctx, request)
	if err != nil {
		return gate.Verdict{}, err
	}
	if result.IsError {
		return gate.Verdict{}, fmt.Errorf("%s: %s", tool, mcp.GetTextFromContent(result.Content[0]))
	}
	structured, err := json.Marshal(result.StructuredContent)
	if err != nil {
		return gate.Verdict{}, err
	}
	var verdict gate.Verdict
	err = json.Unmarshal(structured, &verdict)
	// The text is what the agent reads. Its first line only repeats the outcome.
	_, verdict.Message, _ = strings.Cut(mcp.GetTextFromContent(result.Content[0]), "\n")
	return verdict, err
}

// acceptFindings does what a person does with gatehouse accept, which no tool offers to the agent.
func (a *agent) acceptFindings(title, reason string) {
	workspace := checks.Workspace{Dir: a.dir}
	done, err := workspace.Done(a.ctx, checks.DoneQuery{})
	a.err = cmp.Or(a.err, err)
	for _, finding := range done.Findings {
		accepted, err := workspace.Accept(a.ctx, checks.DoneQuery{}, finding.ID, reason)
		a.err = cmp.Or(a.err, err)
		// The second line names a file to commit, which is of no use in a throwaway repository.
		output, _, _ := strings.Cut(accepted.Message, "\n")
		a.steps = append(a.steps, Step{Title: title, AnsweredBy: "gatehouse accept", Outcome: accepted.Outcome, Output: output})
	}
}

// hookPayload is what Claude Code sends to a hook.
type hookPayload struct {
	Event   string            `json:"hook_event_name"`
	Session string            `json:"session_id"`
	Dir     string            `json:"cwd"`
	Tool    string            `json:"tool_name,omitempty"`
	Input   map[string]string `json:"tool_input,omitempty"`
}

func (a *agent) runHook(payload hookPayload) gjson.Result {
	payload.Session = "demo"
	payload.Dir = a.dir
	data, err := json.Marshal(payload)
	a.err = cmp.Or(a.err, err)
	var reply strings.Builder
	hookshim.Run(nil, bytes.NewReader(data), &reply)
	return gjson.Parse(reply.String())
}

// writeFile writes a file, and tells the hook.
func (a *agent) writeFile(name, text string) {
	path := filepath.Join(a.dir, name)
	err := textfile.Replace(path, []byte(text))
	a.err = cmp.Or(a.err, err)
	input := map[string]string{"file_path": path, "content": text}
	a.runHook(hookPayload{Event: "PostToolUse", Tool: "Write", Input: input})
}

// stop tries to end the agent's turn, and records the hook's answer as a step.
func (a *agent) stop(title string) {
	reply := a.runHook(hookPayload{Event: "Stop"})
	// The hook gives a decision only when it blocks.
	outcome := cmp.Or(gate.Outcome(reply.Get("decision").String()), gate.Pass)
	output := cmp.Or(reply.Get("reason").String(), reply.Get("systemMessage").String())
	a.steps = append(a.steps, Step{Title: title, AnsweredBy: "the Stop hook", Outcome: outcome, Output: output})
}
