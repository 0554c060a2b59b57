package mcpserver

import (
	"context"
	"net/url"
	"path/filepath"
	"strings"
	"time"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/gatehouse/gatehouse/checks"
)

const (
	rootsQuestion = "roots"
	rootsTimeout  = 5 * time.Second
)

// findWorkspace moves a workspace that is in no project to the first of the client's roots that is in one.
// If the client must be asked by way of a tool's result, it returns that result.
func findWorkspace(ctx context.Context, request mcp.CallToolRequest, started checks.Workspace) (checks.Workspace, *mcp.CallToolResult) {
	if (checks.Workspace{Dir: started.Home}).IsInProject(ctx) {
		return started, nil
	}
	roots, question := clientRoots(ctx, request)
	for _, root := range roots {
		inRoot := checks.Workspace{Home: folderOf(root), Dir: started.Dir}
		if inRoot.Home != "" && inRoot.IsInProject(ctx) {
			return inRoot, nil
		}
	}
	return started, question
}

// clientRoots asks in the way that the client's version of the protocol allows. A client that fails has no roots.
func clientRoots(ctx context.Context, request mcp.CallToolRequest) ([]mcp.Root, *mcp.CallToolResult) {
	if !server.IsModernRequest(ctx) {
		return requestRoots(ctx), nil
	}
	answer := server.RootsResponse(request.Params.InputResponses, rootsQuestion)
	if answer != nil {
		return answer.Roots, nil
	}
	capabilities := server.RequestProtocolInfoFromContext(ctx).ClientCapabilities
	wasAsked := request.Params.RequestState == rootsQuestion
	if wasAsked || capabilities == nil || capabilities.Roots == nil {
		return nil, nil
	}
	return nil, server.NewInputRequestBuilder(rootsQuestion).Roots(rootsQuestion).ToolResult()
}

func requestRoots(ctx context.Context) []mcp.Root {
	session, ok := server.ClientSessionFromContext(ctx).(server.SessionWithClientInfo)
	if !ok || session.GetClientCapabilities().Roots == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, rootsTimeout)
	defer cancel()
	answer, err := server.ServerFromContext(ctx).RequestRoots(ctx, mcp.ListRootsRequest{})
	if err != nil {
		return nil
	}
	return answer.Roots
}

// folderOf returns "" for a root that is not a local folder.
func folderOf(root mcp.Root) string {
	address, err := url.Parse(root.URI)
	if err != nil || address.Scheme != "file" {
		return ""
	}
	// On Windows the path has a slash before its drive.
	withoutSlash := strings.TrimPrefix(address.Path, "/")
	if filepath.VolumeName(withoutSlash) != "" {
		return filepath.FromSlash(withoutSlash)
	}
	return filepath.FromSlash(address.Path)
}
