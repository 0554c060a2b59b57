//go:build unix

package e2e

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/mark3labs/mcp-go/mcp"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

func withTestCommand(t *testing.T, config, script string) *testbed.Project {
	return testbed.NewRepository(t, map[string]string{".gatehouse/config.toml": "[test]\ncommand = 'sh run.sh'\n" + config, "run.sh": script, "a/b_test.py": ""})
}

// hangs leaves a grandchild that ignores SIGTERM, and notes its process id.
const hangs = "sh -c 'trap \"\" TERM; echo $$ > pid.tmp; mv pid.tmp pid; exec sleep 600' & wait\n"

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("never happened: %s", what)
		}
	}
}

func wantGrandchildGone(t *testing.T, p *testbed.Project) {
	t.Helper()
	pid := strings.TrimSpace(p.Read("pid"))
	id, _ := strconv.Atoi(pid)
	eventually(t, "the runner's child ends", func() bool {
		state, _ := os.ReadFile("/proc/" + pid + "/stat")
		return errors.Is(syscall.Kill(id, 0), syscall.ESRCH) || strings.Contains(string(state), ") Z ")
	})
}

func TestRunTestsStopsAtItsDeadline(t *testing.T) {
	t.Parallel()
	p := withTestCommand(t, "timeout = 2\n", "printf '"+goGreen+"'\n"+hangs)
	result := serve(t, p).ask(t, "run_tests", object{})
	if result.Get("status").String() != "unknown" || !strings.Contains(result.Get("message").String(), "stopped after 2s") {
		t.Error(result.Stdout)
	}
	wantGrandchildGone(t, p)
}

func TestRunTestsReportsProgressAndCanBeCancelled(t *testing.T) {
	t.Parallel()
	p := withTestCommand(t, "", hangs)
	s := serve(t, p)
	if err := s.Start(t.Context()); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	s.OnNotification(func(n mcp.JSONRPCNotification) {
		if _, err := os.Stat(p.Path("pid")); err == nil && n.Method == "notifications/progress" && n.Params.AdditionalFields["progressToken"] == "token" {
			cancel()
		}
	})
	if _, err := s.CallTool(ctx, mcp.CallToolRequest{Params: mcp.CallToolParams{Name: "run_tests", Meta: &mcp.Meta{ProgressToken: "token"}}}); err == nil {
		t.Fatal("the call was not cancelled")
	}
	wantGrandchildGone(t, p)
	s.ask(t, "list_unaddressed_files", object{})
}

func TestProveChangeNamesItsStepAndCanBeCancelled(t *testing.T) {
	t.Parallel()
	p := withTestCommand(t, "", `cd "$HOME"; `+hangs)
	home := p.In(p.Home)
	p.Write("price.go", "package shop\n\nfunc Price() int { return 1 }\n")
	s := serve(t, p)
	if err := s.Start(t.Context()); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	s.OnNotification(func(n mcp.JSONRPCNotification) {
		message, _ := n.Params.AdditionalFields["message"].(string)
		if _, err := os.Stat(home.Path("pid")); err == nil && strings.Contains(message, "Price (1 of 1)") {
			cancel()
		}
	})
	if _, err := s.CallTool(ctx, mcp.CallToolRequest{Params: mcp.CallToolParams{Name: "prove_change", Meta: &mcp.Meta{ProgressToken: "token"}}}); err == nil {
		t.Fatal("the call was not cancelled")
	}
	wantGrandchildGone(t, home)
}

func TestPassingRunLeavesNoProcess(t *testing.T) {
	t.Parallel()
	p := withTestCommand(t, "", "sleep 600 >/dev/null 2>&1 & echo $! > pid\n")
	p.Gatehouse("test")
	wantGrandchildGone(t, p)
}

func TestTheTestsEndWithTheirCaller(t *testing.T) {
	t.Parallel()
	const callOfRunTests = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25"}}
{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"run_tests"}}
`
	endings := map[string]func(id int) error{
		"hangup":        func(id int) error { return syscall.Kill(id, syscall.SIGHUP) },
		"terminate":     func(id int) error { return syscall.Kill(id, syscall.SIGTERM) },
		"kill":          func(id int) error { return syscall.Kill(id, syscall.SIGKILL) },
		"kill of group": func(id int) error { return syscall.Kill(-id, syscall.SIGKILL) },
	}
	for _, verb := range []string{"test", "serve"} {
		for name, end := range endings {
			t.Run(verb+" "+name, func(t *testing.T) {
				t.Parallel()
				p := withTestCommand(t, "", hangs)
				cmd := p.Command("gatehouse", verb)
				cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
				input, _ := cmd.StdinPipe()
				if err := cmd.Start(); err != nil {
					t.Fatal(err)
				}
				_, _ = input.Write([]byte(callOfRunTests))
				eventually(t, "the runner starts", func() bool { _, err := os.Stat(p.Path("pid")); return err == nil })
				if err := end(cmd.Process.Pid); err != nil {
					t.Fatal(err)
				}
				wantGrandchildGone(t, p)
				_ = cmd.Wait()
			})
		}
	}
}

func TestRunOutlastsTheReaderOfItsOutput(t *testing.T) {
	t.Parallel()
	p := withTestCommand(t, "", "printf '"+goGreen+"'\n")
	for _, verb := range []string{"test", "record"} {
		reader, writer, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		reader.Close()
		cmd := p.Command("gatehouse", verb)
		cmd.Stdin, cmd.Stdout = strings.NewReader(goGreen), writer
		if err := cmd.Run(); err != nil {
			t.Errorf("%s: %v", verb, err)
		}
		writer.Close()
	}
}

func TestRecordCanBeStoppedWhileItWaits(t *testing.T) {
	t.Parallel()
	cmd := testbed.NewFolder(t).Command("gatehouse", "record")
	in, _ := cmd.StdinPipe()
	out, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	_, _ = in.Write([]byte(goGreen))
	_, _ = out.Read(make([]byte, 1))
	_ = cmd.Process.Signal(syscall.SIGTERM)
	defer time.AfterFunc(time.Minute, func() { in.Close() }).Stop()
	if _ = cmd.Wait(); cmd.ProcessState.Exited() {
		t.Error("it went on reading")
	}
}

func TestNameTargetUsesTheRunnersOwnOption(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ file, text, target, want string }{
		{"package.json", `{"scripts":{"test":"node --test"}}`, "adds", "--test-name-pattern=adds"},
		{"package.json", `{"scripts":{"test":"tsc && mocha"}}`, "adds", "--grep=adds"},
		{"package.json", `{"scripts":{"test":"vitest run"}}`, "adds", "--testNamePattern=adds"},
		{"go.mod", "", "a_test.go::TestAdd", "-run=TestAdd"},
	} {
		p := testbed.NewRepository(t, map[string]string{c.file: c.text, "a_test.go": ""})
		// Only the command is wanted, so no runner is to be found.
		bin := t.TempDir()
		for _, program := range []string{"sh", "git"} {
			if path, err := exec.LookPath(program); err != nil || os.Symlink(path, filepath.Join(bin, program)) != nil {
				t.Fatalf("cannot link %s", program)
			}
		}
		cmd := p.Command("gatehouse", "test", "--json", c.target)
		cmd.Env = append(cmd.Env, "PATH="+bin)
		if out, _ := cmd.Output(); !strings.Contains(string(out), c.want) {
			t.Errorf("%s: got %s", c.text, out)
		}
	}
}

func TestTargetIsNeverAFlagOrShellText(t *testing.T) {
	t.Parallel()
	p := withTestCommand(t, "", `printf '%s\n' "$@" > args`)
	s := serve(t, p)
	for _, target := range []string{"-exec=touch x", "--config=evil.js", "a; touch x", "$(touch x)", "`touch x`", "a\ntouch x", "a -x", "A=b", "@args", "a @args", ":a", "../..", "/etc", "a/none_test.py"} {
		if result, err := s.call("run_tests", object{"target": target}); err != nil || !result.IsError {
			t.Errorf("%q was accepted: %v", target, err)
		}
	}
	if _, err := os.Stat(p.Path("args")); err == nil {
		t.Error("a refused call ran the command")
	}
	if s.ask(t, "run_tests", object{"target": "a/b_test.py::test_c"}); p.Read("args") != "./a/b_test.py::test_c\n" {
		t.Errorf("the arguments were %q", p.Read("args"))
	}
}
