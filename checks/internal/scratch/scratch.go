// Package scratch makes projects for the engine's tests. Only tests import it.
package scratch

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
)

// Project is a git repository in a temporary folder.
type Project struct {
	*testing.T
	Dir string
}

// New makes a repository with no commit, on main, and hides this machine's settings from the test.
func New(t *testing.T) Project {
	for _, variable := range os.Environ() {
		name, _, _ := strings.Cut(variable, "=")
		switch family, _, _ := strings.Cut(name, "_"); family {
		case "GIT", "XDG", "CLAUDE", "ANTHROPIC", "GATEHOUSE", "TDD":
			t.Setenv(name, "") // This restores the value after the test.
			_ = os.Unsetenv(name)
		}
	}
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	p := Project{T: t, Dir: project.Real(t.TempDir())}
	p.Git("init", "--template=", "-b", "main")
	return p
}

// Must ends the test at an error.
func (p Project) Must(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

// Path makes a file's name absolute.
func (p Project) Path(file string) string { return filepath.Join(p.Dir, file) }

// Write replaces a file.
func (p Project) Write(file, text string) {
	p.Must(os.MkdirAll(filepath.Dir(p.Path(file)), 0o755))
	p.Must(os.WriteFile(p.Path(file), []byte(text), 0o644))
}

// Git returns what git prints.
func (p Project) Git(args ...string) string {
	settings := []string{"-C", p.Dir, "-c", "user.name=A", "-c", "user.email=a@example.com", "-c", "maintenance.auto=false"}
	out, err := exec.Command("git", append(settings, args...)...).CombinedOutput()
	if err != nil {
		p.Fatalf("git %s: %v\n%s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

// Do takes steps that are separated by semicolons: "git ARGS", "edit FILES", which adds a line to each,
// and "commit FILES", which edits them and then commits everything.
func (p Project) Do(steps string) {
	for step := range strings.SplitSeq(steps, ";") {
		verb, rest, _ := strings.Cut(strings.TrimSpace(step), " ")
		switch verb {
		case "":
		case "git":
			p.Git(strings.Fields(rest)...)
		case "edit":
			for file := range strings.FieldsSeq(rest) {
				text, _ := os.ReadFile(p.Path(file)) // the file may be new
				p.Write(file, string(text)+"a line of "+file+"\n")
			}
		case "commit":
			p.Do("edit " + rest + "; git add --all; git commit --allow-empty -m work")
		default:
			p.Fatalf("unknown step %q", step)
		}
	}
}

// Event lends out an event in the project, and then saves its records as the engine does.
func (p Project) Event(mode event.Mode, action gate.Action, use func(*event.Event)) {
	if action.Dir == "" {
		action.Dir = p.Dir
	}
	e := event.New(p.Context(), action, mode)
	defer e.Close()
	use(e)
	p.Must(e.SaveState())
	p.Must(e.SaveMemory())
}
