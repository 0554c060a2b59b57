package e2e

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

func TestACodexPatchIsJudgedFileByFile(t *testing.T) {
	t.Parallel()
	p := testbed.NewRepository(t, map[string]string{
		"calc.py": "def add(a, b):\r\n    return 0\r\n\r\ndef sub(a, b):\r\n    return 0\r\n", stateFile: "{}", tddData + "config.json": "{}",
	})
	for patch, want := range map[string]string{
		"*** Add File: notes.md\n+hello\n*** Update File: calc.py\n@@ def sub(a, b):\n-    return 0\n+    return a - b": "sub (line 4)",
		"*** Update File: calc.py\n@@\n def add(a, b):\n+    # adds\n     return 0\n@@\n+# end\n*** End of File":        "",
		"*** Update File: calc.py\n*** Move to: lib/calc.py\n@@\n+# moved":                                              "",
		"*** Update File: calc.py\n*** Move to: lib/calc.py\n@@\n-    return 0\n+    return a + b":                      "add (line 1)",
		"*** Add File: notes.md\n+*** Delete File: .isdlc/state.json":                                                   "",
		"*** Delete File: calc.py\n*** Delete File: .isdlc/state.json":                                                  "STATE FILE GUARD",
		"*** Update File: .isdlc/state.json\n*** Move to: old.json":                                                     "STATE FILE GUARD",
		"*** Add File: .gatehouse/config.toml\n+stop = 'off'":                                                           "Only the user",
	} {
		reply := p.Hook("PreToolUse", toolCall("apply_patch", object{"command": "*** Begin Patch\n" + patch + "\n*** End Patch\n"}))
		if !strings.Contains(denial(reply), want) || (reply.Stdout == "") != (want == "") || strings.Contains(reply.Stdout, `"ask"`) {
			t.Errorf("%s\nwant %q, got %s", patch, want, reply.Stdout)
		}
	}
}

func TestTheHostIsToldFromThePayloadOrNamed(t *testing.T) {
	t.Parallel()
	p := testbed.NewRepository(t, nil)
	claude, gemini := toolCall("Bash", object{"command": "gatehouse tdd off"}), toolCall("run_shell_command", object{"command": "gatehouse tdd off"})
	claude["hook_event_name"], gemini["hook_event_name"] = "PreToolUse", "BeforeTool"
	for _, c := range []struct {
		call object
		args []string
		want string
	}{
		{claude, nil, `"permissionDecision":"ask"`}, {claude, []string{"--host", "codex"}, `"permissionDecision":"deny"`},
		{claude, []string{"pre-tool", "--host=codex"}, `"permissionDecision":"deny"`}, {gemini, nil, `{"decision":"deny"`}, {claude, []string{"--host", "other"}, "is not one of"},
	} {
		payload, _ := json.Marshal(c.call)
		if reply := p.Run(string(payload), "hookshim", c.args...); !strings.Contains(reply.Stdout, c.want) || reply.Status != 0 {
			t.Errorf("%v: %+v", c.args, reply)
		}
	}
}

func TestTheRootComesFromTheFileBeforeTheHostsVariable(t *testing.T) {
	t.Parallel()
	main := testbed.NewRepository(t, map[string]string{"a.py": ""})
	main.Git("worktree", "add", "-q", ".claude/worktrees/one")
	main.Env = append(main.Env, "CLAUDE_PROJECT_DIR="+main.Dir)
	main.Gatehouse("tdd", "on", "-C", ".claude/worktrees/one")
	for file, blocked := range map[string]bool{"a.py": false, ".claude/worktrees/one/a.py": true} {
		reply := main.Hook("PreToolUse", toolCall("Write", object{"file_path": main.Path(file), "content": "def f(n):\n    return n + 1\n"}))
		if (denial(reply) != "") != blocked {
			t.Errorf("%s: %s", file, reply.Stdout)
		}
	}
}
