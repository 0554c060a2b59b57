package checks_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/checks"
	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/report"
)

// agent works in a real repository, and tells the engine what a host would. Its commands are never run.
type agent struct {
	*testing.T
	dir, id string
	calls   int
}

type files = map[string]string

// newAgent commits the files on main, and starts on a branch.
func newAgent(t *testing.T, committed files) *agent {
	t.Setenv("HOME", t.TempDir())
	t.Setenv("CLAUDE_PROJECT_DIR", "")
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	a := &agent{T: t, dir: dir, id: "first"}
	a.git("init", "-q", "-b", "main")
	for name, text := range committed {
		a.put(name, text)
	}
	a.commit()
	a.git("checkout", "-qb", "work")
	return a
}

func (a *agent) git(args ...string) {
	a.Helper()
	cmd := exec.Command("git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
	cmd.Dir = a.dir
	if output, err := cmd.CombinedOutput(); err != nil {
		a.Fatalf("git %v: %s", args, output)
	}
}

func (a *agent) commit() {
	a.git("add", "-A")
	a.git("commit", "-q", "--allow-empty", "-m", "work")
}

// put writes a file where no hook sees it.
func (a *agent) put(name, text string) {
	path := filepath.Join(a.dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		a.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		a.Fatal(err)
	}
}

func (a *agent) send(action gate.Action) gate.Verdict {
	action.Dir = a.dir
	action.Conversation = a.id
	return checks.Dispatch(a.Context(), action)
}

func (a *agent) write(name, text string) {
	changed := []gate.File{{Path: filepath.Join(a.dir, name), Content: &text}}
	a.send(gate.Action{Kind: gate.Edit, Files: changed})
	a.put(name, text)
	a.send(gate.Action{Kind: gate.Edited, Files: changed})
}

// ran reports a command with its output. during happens while it runs.
func (a *agent) ran(command, output string, exitCode int, during ...func()) {
	a.calls++
	action := gate.Action{Kind: gate.Run, Command: command, Call: strconv.Itoa(a.calls)}
	a.send(action)
	for _, happen := range during {
		happen()
	}
	action.Kind = gate.Ran
	action.Result = gate.Result{Output: output, ExitCode: &exitCode}
	a.send(action)
}

func (a *agent) prompt() gate.Verdict { return a.send(gate.Action{Kind: gate.Prompted, Text: "go on"}) }

func (a *agent) stop() gate.Verdict { return a.send(gate.Action{Kind: gate.Stop}) }

func (a *agent) try(command string) gate.Verdict {
	return a.send(gate.Action{Kind: gate.Run, Command: command})
}

func (a *agent) done() report.Done {
	a.Helper()
	done, err := checks.Workspace{Dir: a.dir}.Done(a.Context(), checks.DoneQuery{})
	if err != nil {
		a.Fatal(err)
	}
	return done
}

// wantTests checks the receipt's status of the tests, and some words of its message. Only green tests pass.
func (a *agent) wantTests(status report.RunStatus, words ...string) {
	a.Helper()
	done := a.done()
	if done.Tests.Status != status || (done.Outcome == gate.Pass) != (status == report.Green) {
		a.Errorf("the tests are %s, want %s; %s: %s", done.Tests.Status, status, done.Outcome, done.Message)
	}
	a.wantWords(done.Message, words...)
}

func (a *agent) wantWords(text string, words ...string) {
	a.Helper()
	for _, word := range words {
		if !strings.Contains(text, word) {
			a.Errorf("%q is not in: %s", word, text)
		}
	}
}

func (a *agent) wantHeld(verdict gate.Verdict, words ...string) {
	a.Helper()
	if verdict.Outcome != gate.Block {
		a.Errorf("it is not held: %+v", verdict)
	}
	a.wantWords(verdict.Message, words...)
}

func (a *agent) wantSilence(verdict gate.Verdict) {
	a.Helper()
	if verdict.Outcome != gate.Pass || verdict.Notice != "" {
		a.Errorf("want silence, got %s: %s%s", verdict.Outcome, verdict.Message, verdict.Notice)
	}
}
