// Package mcpserver is the MCP door: a file for each tool, with its schema, its
// description and a call into the engine.
package mcpserver

import (
	"bufio"
	"context"
	"io"
	"strings"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/gatehouse/gatehouse/checks"
)

// resultLimit stays below the 10 MiB at which the TypeScript client disconnects.
const resultLimit = 8 << 20

const instructions = `gatehouse checks your work against evidence. Hooks enforce the same answers, so asking first saves you a blocked action.

- When you start work from a plan or task list in a file, call set_plan, and add any file that it missed. A plan approved in plan mode is set for you.
- suggest_files finds files that a plan forgot, from what changed together before.
- Before you say that work is done, open a pull request or leave the implementation phase, call check_blast_radius.
- Change each unaddressed file. If one really should not change now, call record_deferral with the true reason; the user will read it. Editing the plan does not remove a file.
- Tests that you run in the shell are recorded by the hook. run_tests runs them too, and returns only what failed.
- Where tdd_status says that the TDD gate is on: add one test, run it and see it fail, then write the least code that passes. check_edit says beforehand whether an edit is allowed.
- In a workflow, call check_phase_gate to see what the phase needs and advance_phase to move on. Call validate_state_write before you write .isdlc/state.json.
- The verdict "unknown" means that the check could not be made. Tell the user why; it is not a pass.
- In a git worktree other than the one you started in, give it as dir.`

// New returns the server for the project that holds the folder home. Tools can
// reach that project and its worktrees, and nothing else.
func New(home, version string) *server.MCPServer {
	s := server.NewMCPServer("gatehouse", version,
		server.WithInstructions(instructions),
		server.WithToolCapabilities(false),
		server.WithInputSchemaValidation(),
		server.WithOutputSchemaValidation(),
		server.WithToolResultSizeLimit(resultLimit),
		server.WithRecovery(),
	)
	s.AddTools(
		checkBlastRadius.at(home),
		listUnaddressedFiles.at(home),
		recordDeferral.at(home),
		setPlan.at(home),
		suggestFiles.at(home),
		runTests.at(home),
		validateStateWrite.at(home),
		checkPhaseGate.at(home),
		advancePhase.at(home),
		checkEdit.at(home),
		tddStatus.at(home),
	)
	return s
}

// Serve speaks MCP on a pair of streams until the input ends or ctx is done.
func Serve(ctx context.Context, home, version string, in io.Reader, out io.Writer) error {
	lines := &boundedLines{in: bufio.NewReader(in), out: out}
	return server.NewStdioServer(New(home, version)).Listen(ctx, lines, lines)
}

// place is the argument that every tool takes.
type place struct {
	Dir string `json:"dir,omitempty" jsonschema:"The folder you are working in. Needed only in another git worktree or subproject than the one you started in."`
}

func (p place) folder() string { return p.Dir }

// tool is everything about one tool. Its schemas come from Args and Result.
type tool[Args interface{ folder() string }, Result any] struct {
	name, title string
	// description says when to call the tool; it is what gets it called unprompted.
	description string
	readOnly    bool
	// runsProgram marks a tool that starts the project's own code, which may do anything and take long.
	runsProgram bool
	// accumulates marks a tool whose second call does more than the first did.
	accumulates bool
	call        func(context.Context, checks.Workspace, Args) (Result, error)
	// text is the result for hosts that show the model no structured content.
	text func(Result) string
}

func (t tool[Args, Result]) at(home string) server.ServerTool {
	definition := mcp.NewTool(t.name,
		mcp.WithDescription(t.description),
		mcp.WithInputSchema[Args](),
		mcp.WithOutputSchema[Result](),
		mcp.WithTitleAnnotation(t.title),
		mcp.WithReadOnlyHintAnnotation(t.readOnly),
		mcp.WithDestructiveHintAnnotation(false),
		mcp.WithIdempotentHintAnnotation(!t.runsProgram && !t.accumulates),
		mcp.WithOpenWorldHintAnnotation(t.runsProgram),
	)
	// Some models' APIs refuse a list of types, which is how a Go slice or pointer comes out.
	definition.RawInputSchema = []byte(strings.NewReplacer(`["null","array"]`, `"array"`, `["null","string"]`, `"string"`).Replace(string(definition.RawInputSchema)))
	handler := func(ctx context.Context, request mcp.CallToolRequest, args Args) (*mcp.CallToolResult, error) {
		workspace := checks.Workspace{Home: home, Dir: args.folder()}
		if meta := request.Params.Meta; meta != nil {
			workspace.Conversation, _ = meta.AdditionalFields["sessionId"].(string)
			workspace.Call, _ = meta.AdditionalFields["claudecode/toolUseId"].(string)
			defer reportProgress(ctx, meta.ProgressToken, t.title)()
		}
		result, err := t.call(ctx, workspace, args)
		if err != nil {
			return mcp.NewToolResultError(err.Error()), nil
		}
		return mcp.NewToolResultStructured(result, t.text(result)), nil
	}
	return server.ServerTool{Tool: definition, Handler: mcp.NewTypedToolHandler(handler)}
}
