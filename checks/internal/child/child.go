// Package child runs other programs so that none of their processes outlives the call, or the caller.
package child

import (
	"context"
	"io"
	"os/exec"
	"time"
)

// outputWait is how long to wait for more output after the program has ended.
// Without a limit, a process that it left behind would keep the output open for ever.
const outputWait = 500 * time.Millisecond

// Command is like [exec.CommandContext], but when ctx ends it also kills the processes that the program started.
func Command(ctx context.Context, dir string, argv ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Dir = dir
	cmd.WaitDelay = outputWait
	cmd.Cancel = func() error { return killGroup(cmd) }
	startOwnGroup(cmd)
	return cmd
}

// Run runs a command made by [Command], and then kills any process that it left behind.
// It returns the exit code, which is -1 if the program was killed. An error means that it did not start.
func Run(cmd *exec.Cmd) (int, error) {
	err := runInGroup(cmd)
	if cmd.ProcessState == nil {
		return -1, err
	}
	return cmd.ProcessState.ExitCode(), nil
}

// Job says where a program runs, and where both of its output streams go.
type Job struct {
	Dir    string
	Env    []string
	Output io.Writer
}

// Run is the function [Run] for a program and its arguments.
func (j Job) Run(ctx context.Context, argv ...string) (int, error) {
	cmd := Command(ctx, j.Dir, argv...)
	cmd.Env = j.Env
	cmd.Stdout = j.Output
	cmd.Stderr = j.Output
	return Run(cmd)
}
