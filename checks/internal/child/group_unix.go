//go:build unix

package child

import (
	"os/exec"
	"syscall"
)

// startOwnGroup makes the program lead a new process group, which its children join.
func startOwnGroup(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
}

func killGroup(cmd *exec.Cmd) error {
	// A negative id names the whole group.
	return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
}

// runInGroup runs the program, and then kills what is left of its group.
func runInGroup(cmd *exec.Cmd) error {
	err := cmd.Run()
	if cmd.ProcessState != nil {
		_ = killGroup(cmd)
	}
	return err
}
