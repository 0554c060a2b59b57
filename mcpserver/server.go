// Package mcpserver offers the checks as MCP tools. Each tool has a file, with
// its arguments, its description and a call into package checks.
package mcpserver

import (
	"bufio"
	"context"
	"io"

	"github.com/mark3labs/mcp-go/server"
)

// maxResultSize stays below the 10 MiB at which the TypeScript client disconnects.
const maxResultSize = 8 << 20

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

// New returns the server for the project that contains the folder home. Tools can
// reach that project and its worktrees, and nothing else.
func New(home, version string) *server.MCPServer {
	s := server.NewMCPServer("gatehouse", version,
		server.WithInstructions(instructions),
		server.WithToolCapabilities(false),
		server.WithInputSchemaValidation(),
		server.WithOutputSchemaValidation(),
		server.WithToolResultSizeLimit(maxResultSize),
		server.WithRecovery(),
	)
	s.AddTools(
		checkBlastRadius.serverTool(home),
		listUnaddressedFiles.serverTool(home),
		recordDeferral.serverTool(home),
		setPlan.serverTool(home),
		suggestFiles.serverTool(home),
		runTests.serverTool(home),
		validateStateWrite.serverTool(home),
		checkPhaseGate.serverTool(home),
		advancePhase.serverTool(home),
		checkEdit.serverTool(home),
		tddStatus.serverTool(home),
	)
	return s
}

// Serve speaks MCP on a pair of streams until the input ends or ctx is done.
func Serve(ctx context.Context, home, version string, in io.Reader, out io.Writer) error {
	stream := &limitedStream{in: bufio.NewReader(in), out: out}
	return server.NewStdioServer(New(home, version)).Listen(ctx, stream, stream)
}
