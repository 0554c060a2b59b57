package e2e

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

func TestEditsStartNoProgramAndAHangingGitIsGivenUp(t *testing.T) {
	t.Parallel()
	p, _ := plannedRepository(t, 1)
	p.Gatehouse("tdd", "on")
	standIns := t.TempDir()
	for _, program := range []string{"git", "claude"} {
		if err := os.WriteFile(standIns+"/"+program, []byte("#!/bin/sh\necho \"$@\" >>"+standIns+"/calls\nexec /bin/sleep 600\n"), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	p.Git("config", "core.repositoryformatversion", "1")
	p.Env = append(p.Env, "PATH="+standIns+":"+testbed.Bin)
	for i := range 200 {
		call := toolCall("Write", object{"file_path": "a.py", "content": fmt.Sprintf("def f(n):\n    return n + %d\n", i)})
		if reply := p.Hook("PreToolUse", call); !strings.Contains(denial(reply), "P11") {
			t.Fatal(reply.Stdout)
		}
	}
	if _, err := os.Stat(standIns + "/calls"); err == nil {
		t.Fatalf("programs were started: %s", p.Read(standIns+"/calls"))
	}
	// An extension that go-git does not know leaves only the program.
	p.Write(".git/config", p.Read(".git/config")+"[extensions]\n\tobjectformat = sha256\n")
	reply := p.Hook("PreToolUse", toolCall("Bash", object{"command": "gh pr create"}))
	if denial(reply) != "" || !strings.Contains(reply.Get("systemMessage").Str, "Could not check") {
		t.Errorf("with a hanging git: %s", reply.Stdout)
	}
	if result := p.Gatehouse("suggest"); result.Status != 2 || !strings.Contains(result.Stderr, "git did not answer") {
		t.Errorf("suggest with a hanging git: %+v", result)
	}
}
