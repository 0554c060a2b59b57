package mcpserver

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

// progress says what a call is doing: its tool's title, or the last step that it has named.
type progress struct{ step atomic.Pointer[string] }

type progressKey struct{}

// nameStep puts a step in the next notifications of the call, if it gets any.
func nameStep(ctx context.Context, step string) {
	if p, ok := ctx.Value(progressKey{}).(*progress); ok {
		p.step.Store(&step)
	}
}

// startProgress sends a progress notification every second, so that the client does not time out.
// It sends none if the client gave no token. The returned function stops the notifications.
func startProgress(ctx context.Context, token mcp.ProgressToken, title string) (context.Context, func()) {
	if token == nil {
		return ctx, func() {}
	}
	var p progress
	p.step.Store(&title)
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
				sendProgress(ctx, token, *p.step.Load(), seconds)
			}
		}
	}()
	return context.WithValue(ctx, progressKey{}, &p), func() {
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
