package judge

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
)

// Ready reports what would keep a client from starting.
func Ready(s Settings) error {
	if s.Client == API && s.Key == "" {
		return errors.New("it has no key; set TDD_GUARD_ANTHROPIC_API_KEY or ANTHROPIC_API_KEY")
	}
	if _, err := exec.LookPath(s.claude()); s.Client == CLI && err != nil {
		return errors.New("claude is not on PATH; install Claude Code, or choose another judge")
	}
	return nil
}

func (s Settings) claude() string {
	if home, err := os.UserHomeDir(); err == nil && !s.SystemClaude {
		if local, err := exec.LookPath(filepath.Join(home, ".claude", "local", "claude")); err == nil {
			return local
		}
	}
	return "claude"
}
