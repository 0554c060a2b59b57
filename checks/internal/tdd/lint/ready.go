package lint

import (
	"fmt"
	"os/exec"
	"path/filepath"
)

// Ready reports what would keep the linter from starting at the root.
func (l Linter) Ready(root string) error {
	if _, err := exec.LookPath(l.program(root, root)); err != nil {
		return fmt.Errorf("%s is not installed; install it, or choose no linter", l.name)
	}
	return nil
}

// program prefers the project's own copy that is nearest to dir.
func (l Linter) program(root, dir string) string {
	for folder := dir; len(folder) >= len(root) && folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if own, err := exec.LookPath(filepath.Join(folder, l.installed, l.name)); err == nil {
			return own
		}
	}
	return l.name
}
