//go:build unix

package shell

import (
	"context"

	"github.com/gatehouse/gatehouse/checks/internal/child"
)

// Run runs a POSIX command line, and returns its exit code. An error means that it did not start.
func Run(ctx context.Context, job child.Job, line string) (int, error) {
	return job.Run(ctx, "sh", "-c", line)
}
