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

// instructions and the tools' descriptions are in every request to the model, so a test limits their size.
const instructions = `Before you say that work is done or open a pull request, call run_checks (or check_done, which runs nothing), and tell the user what it found. Hooks give the same answers, so asking first saves you a blocked action.

You usually need only three tools: run_checks, check_done, and prove_change to see whether the tests notice your change.

- When you work from a plan in a file, call set_plan. A plan approved in plan mode is set for you.
- Change each file that check_blast_radius lists as unaddressed, or call record_deferral with the true reason. Editing the plan does not remove a file.
- Tests and checks that you run in the shell are recorded too.
- Where tdd_status says that TDD is on: add one test, see it fail, then write the least code that passes.
- In a workflow, use check_phase_gate and advance_phase.
- The verdict "unknown" is not a pass: the check could not be made. Tell the user why.
- In a git worktree other than the one you started in, give it as dir.`

// New returns the server for the project that contains the folder home. Tools can
// reach that project and its worktrees, and nothing else. If home is in no project, the client's roots name one.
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
		checkDone.serverTool(home),
		checkBlastRadius.serverTool(home),
		listUnaddressedFiles.serverTool(home),
		recordDeferral.serverTool(home),
		setPlan.serverTool(home),
		suggestFiles.serverTool(home),
		runChecks.serverTool(home),
		runTests.serverTool(home),
		proveChange.serverTool(home),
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
