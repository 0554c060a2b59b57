package mcpserver

import (
	"context"
	"fmt"
	"time"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

// startProgress sends a progress notification every second, so that the client does not time out.
// It sends none if the client gave no token. The returned function stops the notifications.
func startProgress(ctx context.Context, token mcp.ProgressToken, title string) func() {
	if token == nil {
		return func() {}
	}
	stop := make(chan struct{})
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		ticker := time.NewTicker(time.Second)
		defer ticker.Stop()
		for seconds := 1; ; seconds++ {
			select {
			case <-stop:
				return
			case <-ticker.C:
				sendProgress(ctx, token, title, seconds)
			}
		}
	}()
	return func() {
		close(stop)
		<-stopped
	}
}

func sendProgress(ctx context.Context, token mcp.ProgressToken, title string, seconds int) {
	params := map[string]any{
		"progressToken": token,
		"progress":      seconds,
		"message":       fmt.Sprintf("%s: %d s", title, seconds),
	}
	// A lost notification must not fail the call.
	_ = server.ServerFromContext(ctx).SendNotificationToClient(ctx, "notifications/progress", params)
}
