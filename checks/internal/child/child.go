// Package child runs other programs so that none of their processes outlives the call.
package child

import (
	"context"
	"os/exec"
	"time"
)

// Command is [exec.CommandContext] for a program whose own children end with it.
func Command(ctx context.Context, dir string, argv ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Dir = dir
	// A process that is left behind would hold the output open for ever.
	cmd.WaitDelay = 500 * time.Millisecond
	cmd.Cancel = func() error { return killGroup(cmd) }
	startOwnGroup(cmd)
	return cmd
}

// Run returns the command's exit code, which is -1 if it was killed. An error means that it did not start.
func Run(cmd *exec.Cmd) (int, error) {
	err := cmd.Run()
	if cmd.ProcessState == nil {
		return -1, err
	}
	_ = killGroup(cmd)
	return cmd.ProcessState.ExitCode(), nil
}
