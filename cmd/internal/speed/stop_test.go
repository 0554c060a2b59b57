package speed

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

const (
	ordinaryFiles = 5000
	filesInTurn   = 20
)

// conversation sends the hook the events of a turn, as Claude Code would.
type conversation struct{ *testbed.Project }

func (c conversation) payload(name string, fields testbed.JSON) string {
	fields["hook_event_name"] = name
	fields["session_id"] = "session-a"
	fields["cwd"] = c.Dir
	data, _ := json.Marshal(fields)
	return string(data)
}

func (c conversation) send(name string, fields testbed.JSON) {
	c.Run(c.payload(name, fields), "hookshim")
}

func (c conversation) write(name, text string) {
	c.Write(name, text)
	c.send("PostToolUse", testbed.JSON{"tool_name": "Write", "tool_input": testbed.JSON{"file_path": c.Path(name), "content": text}})
}

func (c conversation) bash(command, output string) {
	call := testbed.JSON{"tool_name": "Bash", "tool_input": testbed.JSON{"command": command}}
	c.send("PreToolUse", call)
	call["tool_response"] = testbed.JSON{"stdout": output}
	c.send("PostToolUse", call)
}

// changedInTurn returns the files of a turn, each of about 100 lines. One in four is a test file.
func changedInTurn() map[string]string {
	files := map[string]string{}
	for i := range filesInTurn {
		name := fileName(i * ordinaryFiles / filesInTurn)
		function := cycles["go"].other
		if i%4 == 0 {
			name = strings.TrimSuffix(name, ".go") + "_test.go"
			function = "\nfunc TestScale%d(t *testing.T) {\n\tif Scale(items, 2) != 6 { t.Error(\"want 6\") }\n\tcheck(t, items)\n}\n"
		}
		files[name] = "package part\n"
		for n := range 20 {
			files[name] += fmt.Sprintf(function, 100*i+n)
		}
	}
	return files
}

// afterTurn returns a conversation that has changed a function in each source file, and added a test to each test file.
// It has also skipped a test, so that every stop has something to find.
func afterTurn(b *testing.B) conversation {
	c := conversation{synthetic(b, ordinaryFiles, 1000)}
	c.Env = append(c.Env, "CLAUDE_PROJECT_DIR="+c.Dir)
	c.Write("go.mod", "module example.com/app\n")
	files := changedInTurn()
	for name, text := range files {
		c.Write(name, text)
	}
	c.Gatehouse("init")
	c.Commit()
	c.Git("checkout", "-q", "-b", "work")
	c.send("UserPromptSubmit", testbed.JSON{"prompt": "go on"})
	for name, text := range files {
		text = strings.Replace(text, "total * by", "by * total", 1)
		text = strings.Replace(text, "TestScale0(t *testing.T) {", "TestScale0(t *testing.T) {\n\tt.Skip()", 1)
		if strings.HasSuffix(name, "_test.go") {
			text += "\nfunc TestNew(t *testing.T) {\n\tif Scale(nil, 2) != 0 { t.Error(\"want 0\") }\n}\n"
		}
		c.write(name, text)
	}
	return c
}

func BenchmarkHookAtAStop(b *testing.B) {
	for _, turn := range []struct {
		name                   string
		runsTests, runsProgram bool
	}{
		{name: "edits"},
		{name: "edits_and_tests", runsTests: true},
		{name: "edits_and_program", runsProgram: true},
		{name: "edits_program_and_tests", runsProgram: true, runsTests: true},
	} {
		b.Run(turn.name, func(b *testing.B) {
			c := afterTurn(b)
			if turn.runsProgram {
				c.bash("go generate ./...", "")
			}
			if turn.runsTests {
				c.bash("go test ./...", "ok  \texample.com/app/src\t0.002s\n")
			}
			stop := job{payload: c.payload("Stop", testbed.JSON{}), want: "TestScale0 is skipped"}
			if turn.runsProgram {
				stop.rival = [][]string{{"git", "status", "--porcelain"}}
				stop.rivalName = "git"
			}
			measure(b, c.Project, stop)
		})
	}
	b.Run("no_change", func(b *testing.B) {
		c := afterTurn(b)
		c.send("UserPromptSubmit", testbed.JSON{"prompt": "explain it"})
		measure(b, c.Project, job{payload: c.payload("Stop", testbed.JSON{}), want: "Nothing would be blocked"})
	})
}
