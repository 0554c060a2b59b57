package evidence

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

// newProject makes a project with these files. Each is a path, or a path, "=" and the file's text.
func newProject(t *testing.T, files ...string) *project.Project {
	t.Helper()
	root := t.TempDir()
	for _, file := range append([]string{project.ConfigFile}, files...) {
		name, text, _ := strings.Cut(file, "=")
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	p := project.Open(t.Context(), root, "", project.ReadOnly)
	t.Cleanup(p.Close)
	return p
}

func parseLine(t *testing.T, line, dir string) []shell.Command {
	t.Helper()
	commands, err := shell.Parse(line, dir)
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	return commands
}
