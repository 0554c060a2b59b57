//go:build unix

package doctor

import (
	"context"
	"os/exec"

	"github.com/tidwall/gjson"
)

// shellHook prepares a hook's command to run in the shell that its host uses.
func (c *checker) shellHook(ctx context.Context, entry gjson.Result) *exec.Cmd {
	return c.hostCommand(ctx, []string{"sh", "-c", entry.Get("command").Str})
}
