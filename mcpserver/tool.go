package mcpserver

import (
	"context"
	"strings"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/gatehouse/gatehouse/checks"
)

// dirArgument is the argument that every tool takes.
type dirArgument struct {
	Dir string `json:"dir,omitempty" jsonschema:"Only for another worktree or subproject."`
}

func (d dirArgument) dir() string { return d.Dir }

// arguments is any struct that embeds [dirArgument].
type arguments interface{ dir() string }

// tool describes one MCP tool. Its schemas are generated from Args and Result.
type tool[Args arguments, Result any] struct {
	name  string
	title string
	// description says when to call the tool. The model chooses tools by it.
	description string
	readOnly    bool
	// runsProgram marks a tool that starts the project's own code, which may do anything and take long.
	runsProgram bool
	// notIdempotent marks a tool that changes something more each time it is called.
	notIdempotent bool
	call          func(context.Context, checks.Workspace, Args) (Result, error)
	// text formats the result for hosts that do not show structured content to the model.
	text func(Result) string
}

// serverTool returns the tool as mcp-go takes it, for the project that contains the folder home.
func (t tool[Args, Result]) serverTool(home string) server.ServerTool {
	return server.ServerTool{Tool: t.definition(), Handler: mcp.NewTypedToolHandler(t.handler(home))}
}

func (t tool[Args, Result]) definition() mcp.Tool {
	definition := mcp.NewTool(t.name,
		mcp.WithDescription(t.description),
		mcp.WithInputSchema[Args](),
		mcp.WithOutputSchema[Result](),
		mcp.WithTitleAnnotation(t.title),
		mcp.WithReadOnlyHintAnnotation(t.readOnly),
		mcp.WithDestructiveHintAnnotation(false),
		mcp.WithIdempotentHintAnnotation(!t.runsProgram && !t.notIdempotent),
		mcp.WithOpenWorldHintAnnotation(t.runsProgram),
	)
	definition.RawInputSchema = withoutNullTypes(definition.RawInputSchema)
	definition.OutputSchema.Properties[omittedKey] = omittedSchema
	return definition
}

// withoutNullTypes gives each property of a schema a single type. A Go slice or pointer is
// generated as a list of types that includes null, and some models' APIs refuse such a list.
func withoutNullTypes(schema []byte) []byte {
	replacer := strings.NewReplacer(
		`["null","array"]`, `"array"`,
		`["null","string"]`, `"string"`,
	)
	return []byte(replacer.Replace(string(schema)))
}

func (t tool[Args, Result]) handler(home string) mcp.TypedToolHandlerFunc[Args] {
	return func(ctx context.Context, request mcp.CallToolRequest, args Args) (*mcp.CallToolResult, error) {
		workspace, question := findWorkspace(ctx, request, checks.Workspace{Home: home, Dir: args.dir()})
		if question != nil {
			return question, nil
		}
		meta := request.Params.Meta
		if meta != nil {
			// Hosts identify the caller in one of these two ways.
			workspace.Conversation, _ = meta.AdditionalFields["sessionId"].(string)
			workspace.Call, _ = meta.AdditionalFields["claudecode/toolUseId"].(string)

			var stopProgress func()
			ctx, stopProgress = startProgress(ctx, meta.ProgressToken, t.title)
			defer stopProgress()
		}
		result, err := t.call(ctx, workspace, args)
		if err != nil {
			// The model sees an error only if it is a tool result.
			return mcp.NewToolResultError(err.Error()), nil
		}
		structured, err := bounded(result)
		if err != nil {
			return nil, err
		}
		// Copilot CLI would show its model the text as well as the JSON.
		sender := server.RequestProtocolInfoFromContext(ctx)
		if sender != nil && sender.ClientInfo != nil && sender.ClientInfo.Name == "copilot-cli" {
			return mcp.NewToolResultStructured(structured, ""), nil
		}
		return mcp.NewToolResultStructured(structured, t.text(result)), nil
	}
}
