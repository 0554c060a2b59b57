package doctor

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/checks/hosts"
)

// shellHook prepares a hook's command to run in the shell that its host uses.
func (c *checker) shellHook(ctx context.Context, entry gjson.Result) *exec.Cmd {
	command := entry.Get("command").Str
	if c.host.HasWindowsCommand {
		cmd := c.hostCommand(ctx, []string{"cmd.exe"})
		// cmd does not follow the rules by which Go quotes arguments.
		line := `cmd.exe /d /s /c "` + cmp.Or(entry.Get("commandWindows").Str, command) + `"`
		cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: line}
		return cmd
	}
	bash, err := findGitBash()
	if c.host == hosts.Claude && err == nil {
		return c.hostCommand(ctx, []string{bash, "-c", command})
	}
	return c.hostCommand(ctx, []string{"powershell.exe", "-NoProfile", "-NonInteractive", "-Command", command})
}

// findGitBash finds the shell that Claude Code prefers. It comes with git, and is seldom on PATH.
func findGitBash() (string, error) {
	chosen := os.Getenv("CLAUDE_CODE_GIT_BASH_PATH")
	if chosen != "" {
		return exec.LookPath(chosen)
	}
	git, err := exec.LookPath("git")
	if err != nil {
		return "", err
	}
	return exec.LookPath(filepath.Join(git, "..", "..", "bin", "bash.exe"))
}
