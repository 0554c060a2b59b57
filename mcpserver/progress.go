package mcpserver

import (
	"context"
	"fmt"
	"time"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

// reportProgress tells a client that asked for it, every second, that a call is
// still going, which keeps it from timing out. It returns the function that stops.
func reportProgress(ctx context.Context, token mcp.ProgressToken, title string) func() {
	if token == nil {
		return func() {}
	}
	stop, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		ticker := time.NewTicker(time.Second)
		defer ticker.Stop()
		for seconds := 1; ; seconds++ {
			select {
			case <-stop:
				return
			case <-ticker.C:
				_ = server.ServerFromContext(ctx).SendNotificationToClient(ctx, "notifications/progress", map[string]any{
					"progressToken": token, "progress": seconds, "message": fmt.Sprintf("%s: %d s", title, seconds),
				})
			}
		}
	}()
	return func() {
		close(stop)
		<-stopped
	}
}
