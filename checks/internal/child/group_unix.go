//go:build unix

package child

import (
	"fmt"
	"io"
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
	watchdog, dismiss := startWatchdog()
	defer dismiss()
	if err := cmd.Start(); err != nil {
		return err
	}
	_, _ = fmt.Fprintln(watchdog, cmd.Process.Pid)
	err := cmd.Wait()
	_ = killGroup(cmd)
	return err
}

// watchdogScript reads the id of a group, and kills that group when its input ends. The system ends the input when
// this process dies, even by SIGKILL. Linux's Pdeathsig would reach only the program, and not its children.
const watchdogScript = `read group || exit; read end; kill -9 "-$group"`

// startWatchdog returns the watchdog's input. On a system without a shell, programs run unwatched.
func startWatchdog() (input io.Writer, dismiss func()) {
	watchdog := exec.Command("/bin/sh", "-c", watchdogScript)
	watchdog.Env = []string{}
	// In a group of its own, it outlives a signal to ours.
	startOwnGroup(watchdog)
	input, err := watchdog.StdinPipe()
	if err != nil || watchdog.Start() != nil {
		return io.Discard, func() {}
	}
	return input, func() {
		_ = watchdog.Process.Kill()
		_ = watchdog.Wait()
	}
}
