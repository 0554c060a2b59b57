package testbed

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

// Project is a folder in which a test runs programs.
type Project struct {
	testing.TB
	Dir, Home string
	Env       []string
}

// Result is how a program ended.
type Result struct {
	Stdout, Stderr string
	Status         int
}

// Get looks into JSON output.
func (r Result) Get(path string) gjson.Result { return gjson.Get(r.Stdout, path) }

// Strings looks up a list in JSON output, as in "unaddressed.#.path".
func (r Result) Strings(path string) []string {
	var all []string
	for _, value := range r.Get(path).Array() {
		all = append(all, value.String())
	}
	return all
}

// NewFolder returns an empty project that is not under git.
func NewFolder(tb testing.TB) *Project {
	dir, err := filepath.EvalSymlinks(tb.TempDir())
	if err != nil {
		tb.Fatal(err)
	}
	p := &Project{TB: tb, Dir: filepath.Join(dir, "project"), Home: filepath.Join(dir, "home")}
	p.Env = Environment(p.Home)
	p.must(os.Mkdir(p.Dir, 0o755))
	p.must(os.Mkdir(p.Home, 0o755))
	return p
}

// NewRepository returns a project with these files committed on main.
func NewRepository(tb testing.TB, files map[string]string) *Project {
	p := NewFolder(tb)
	p.Git("init", "-q", "-b", "main")
	for name, text := range files {
		p.Write(name, text)
	}
	p.Commit()
	return p
}

// In returns the project as seen from another folder.
func (p *Project) In(dir string) *Project {
	other := *p
	other.Dir = p.Path(dir)
	return &other
}

// Path returns the absolute form of a name.
func (p *Project) Path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(p.Dir, name)
}

// Write creates or replaces a file.
func (p *Project) Write(name, text string) {
	p.Helper()
	p.must(os.MkdirAll(filepath.Dir(p.Path(name)), 0o755))
	p.must(os.WriteFile(p.Path(name), []byte(text), 0o644))
}

// Read returns a file's text.
func (p *Project) Read(name string) string {
	p.Helper()
	data, err := os.ReadFile(p.Path(name))
	p.must(err)
	return string(data)
}

// Git runs git, which must succeed.
func (p *Project) Git(args ...string) string {
	p.Helper()
	result := p.Run("", "git", args...)
	if result.Status != 0 {
		p.Fatalf("git %s: %s", strings.Join(args, " "), result.Stderr)
	}
	return strings.TrimSpace(result.Stdout)
}

// Commit commits everything.
func (p *Project) Commit() {
	p.Helper()
	p.Git("add", "-A")
	p.Git("commit", "-q", "--allow-empty", "-m", "work")
}

// Command prepares a program; gatehouse and hookshim are the built ones.
func (p *Project) Command(name string, args ...string) *exec.Cmd {
	if name == "gatehouse" || name == "hookshim" {
		name = filepath.Join(Bin, name)
	}
	cmd := exec.Command(name, args...)
	cmd.Dir = p.Dir
	cmd.Env = p.Env
	return cmd
}

// Run runs a program to its end. It is safe in any goroutine.
func (p *Project) Run(stdin, name string, args ...string) Result {
	p.Helper()
	var stdout, stderr bytes.Buffer
	cmd := p.Command(name, args...)
	cmd.Stdin = strings.NewReader(stdin)
	cmd.Stdout = &stdout
	cmd.Stderr = &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		p.Errorf("%s: %v", name, err)
	}
	return Result{Stdout: stdout.String(), Stderr: stderr.String(), Status: cmd.ProcessState.ExitCode()}
}

// Gatehouse runs the command line.
func (p *Project) Gatehouse(args ...string) Result {
	p.Helper()
	return p.Run("", "gatehouse", args...)
}

// JSON is an object in a host's payload or a tool's arguments.
type JSON = map[string]any

// Hook sends hookshim a Claude Code event, which it must answer with status 0 and nothing on stderr.
func (p *Project) Hook(event string, fields JSON) Result {
	p.Helper()
	payload := JSON{"hook_event_name": event, "session_id": "session-a", "cwd": p.Dir}
	maps.Copy(payload, fields)
	data, err := json.Marshal(payload)
	p.must(err)
	result := p.Run(string(data), "hookshim")
	if result.Status != 0 || result.Stderr != "" {
		p.Errorf("hookshim ended with status %d: %s", result.Status, result.Stderr)
	}
	return result
}

func (p *Project) must(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}
