package child

import (
	"os/exec"
	"strconv"
)

// startOwnGroup has nothing to do, because taskkill finds the children by their parent.
func startOwnGroup(*exec.Cmd) {}

func killGroup(cmd *exec.Cmd) error {
	if cmd.ProcessState != nil {
		// The program has ended, so its id may belong to another process.
		return nil
	}
	return exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(cmd.Process.Pid)).Run()
}
