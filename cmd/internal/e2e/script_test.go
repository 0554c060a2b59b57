package e2e

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/rogpeppe/go-internal/testscript"
	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

// TestScripts runs testdata/script. Besides testscript's own commands, a script has:
//
//	repo                      make a git repository of this folder, with everything committed on main
//	commit                    commit everything
//	put FILE TEXT             write a line to a file, with no hook seeing it
//	isdlc FILE                add iSDLC's configuration, with FILE as the state
//	exits N ARGS...           run gatehouse and expect that exit status
//	[!] mcp TOOL [JSON]       call a tool over stdio; ! expects a refusal
//	[!] agent ...             act as Claude Code does, through hookshim; ! expects a block (see agent_test.go)
//	json PATH VALUE           compare part of the last JSON output; a list is joined with spaces
func TestScripts(t *testing.T) {
	goCache := testbed.GoCache(t)
	testscript.Run(t, testscript.Params{
		Dir: testbed.Testdata("script"),
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, testbed.Environment(t.TempDir())...)
			env.Vars = append(env.Vars, goCache)
			env.Setenv("TESTDATA", testbed.Testdata(""))
			env.Setenv("BIN", testbed.Bin)
			env.Setenv("SESSION", "session-a")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"repo": func(ts *testscript.TestScript, _ bool, _ []string) {
				ts.Check(ts.Exec("git", "init", "-q", "-b", "main"))
				commitAll(ts, false, nil)
			},
			"commit": commitAll, "exits": exits, "mcp": callTool, "agent": act, "json": compareJSON,
			"isdlc": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(os.CopyFS(ts.MkAbs(".isdlc/config"), os.DirFS(testbed.Testdata("workflow/config"))))
				put(ts, stateFile, ts.ReadFile(args[0]))
			},
			"put": func(ts *testscript.TestScript, _ bool, args []string) { put(ts, args[0], args[1]+"\n") },
		},
	})
}

func commitAll(ts *testscript.TestScript, _ bool, _ []string) {
	ts.Check(ts.Exec("git", "add", "-A"))
	ts.Check(ts.Exec("git", "commit", "-q", "--allow-empty", "-m", "work"))
}

func put(ts *testscript.TestScript, name, text string) {
	ts.Check(os.MkdirAll(filepath.Dir(ts.MkAbs(name)), 0o755))
	ts.Check(os.WriteFile(ts.MkAbs(name), []byte(text), 0o644))
}

// command prepares a program in the script's folder and environment.
func command(ts *testscript.TestScript, name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Env = ts.MkAbs("."), testbed.Environment(ts.Getenv("HOME"))
	for _, name := range append(strings.Fields(ts.Getenv("PASS")), "PATH", "CLAUDE_PROJECT_DIR") {
		cmd.Env = append(cmd.Env, name+"="+ts.Getenv(name))
	}
	return cmd
}

func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	if err := ts.Exec("gatehouse", args[1:]...); err != nil {
		_, code, _ := strings.Cut(err.Error(), "exit status ")
		status, err = strconv.Atoi(code)
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

func callTool(ts *testscript.TestScript, refused bool, args []string) {
	server, err := connect(command(ts, filepath.Join(testbed.Bin, "gatehouse"), "serve"))
	ts.Check(err)
	defer server.Close()
	result, err := server.call(args[0], json.RawMessage(strings.Join(append(args[1:], "{}")[:1], "")))
	ts.Check(err)
	output := mcp.GetTextFromContent(result.Content[0])
	if !result.IsError {
		output = structured(result)
	}
	_, _ = ts.Stdout().Write([]byte(output + "\n"))
	if result.IsError != refused {
		ts.Fatalf("isError is %t: %s", result.IsError, output)
	}
}

func structured(result *mcp.CallToolResult) string {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(result.StructuredContent)
	return text.String()
}

func compareJSON(ts *testscript.TestScript, _ bool, args []string) {
	if len(args) != 2 {
		ts.Fatalf("usage: json PATH VALUE; quote a path that has a #")
	}
	found := gjson.Get(ts.ReadFile("stdout"), args[0])
	var values []string
	for _, value := range found.Array() {
		values = append(values, value.String())
	}
	if got := strings.Join(values, " "); got != args[1] || !found.Exists() {
		ts.Fatalf("%s is %q, want %q", args[0], found.Raw, args[1])
	}
}
