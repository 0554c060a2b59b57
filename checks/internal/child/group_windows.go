package child

import (
	"os/exec"
	"strconv"
)

func startOwnGroup(*exec.Cmd) {}

func killGroup(cmd *exec.Cmd) error {
	if cmd.ProcessState != nil {
		// Windows finds children through a living parent, and the id may be another's by now.
		return nil
	}
	return exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(cmd.Process.Pid)).Run()
}
