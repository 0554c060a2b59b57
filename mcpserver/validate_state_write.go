package mcpserver

import (
	"context"

	"github.com/gatehouse/gatehouse/checks"
	"github.com/gatehouse/gatehouse/checks/gate"
)

type validateStateWriteArguments struct {
	Content string `json:"content" jsonschema:"The whole JSON text that you mean to write."`
	Path    string `json:"path,omitempty" jsonschema:"The state file. Leave out for this project's own."`
	dirArgument
}

var validateStateWrite = tool[validateStateWriteArguments, gate.Verdict]{
	name:  "validate_state_write",
	title: "Validate a write of the workflow state",
	description: "Call this before you write .isdlc/state.json. It gives the hook's verdict and says what to write " +
		"instead. It writes nothing.",
	readOnly: true,
	call: func(ctx context.Context, w checks.Workspace, args validateStateWriteArguments) (gate.Verdict, error) {
		return w.ValidateState(ctx, args.Path, &args.Content)
	},
	text: verdictText,
}
