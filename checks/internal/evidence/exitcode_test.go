package evidence

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
	"github.com/gatehouse/gatehouse/checks/internal/testrun"
	"github.com/gatehouse/gatehouse/checks/report"
)

func TestUnreadableRunIsToldOnce(t *testing.T) {
	e := event.New(t.Context(), gate.Action{Dir: newProject(t).Root}, event.Hook)
	t.Cleanup(e.Close)
	record := Record{Run: testrun.Run{Status: report.UnknownRun}}
	if unreadableNotice(e, record, nil) == "" {
		t.Error("the first run gives no notice")
	}
	if unreadableNotice(e, record, nil) != "" {
		t.Error("the second run gives a notice")
	}
}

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
