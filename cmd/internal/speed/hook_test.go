package speed

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

func payload(p *testbed.Project, tool string, input testbed.JSON) string {
	data, _ := json.Marshal(testbed.JSON{
		"hook_event_name": "PreToolUse", "session_id": "session-a", "transcript_path": p.Home + "/transcript.jsonl",
		"cwd": p.Dir, "tool_name": tool, "tool_input": input,
	})
	return string(data)
}

// state is that of a workflow in its implementation phase, with 50 delegations logged.
func state(version int) string {
	log := strings.Repeat(`, {"agent": "software-developer", "agent_phase": "06-implementation", "description": "Work on the task", "status": "executed"}`, 50)
	return fmt.Sprintf(`{"state_version": %d, "active_workflow": {"type": "feature", "current_phase": "06-implementation", "current_phase_index": 1},
"phases": {"06-implementation": {"status": "in_progress"}}, "skill_usage_log": [%s]}`, version, log[1:])
}

// atWork returns a project with every gate on. Its plan has 20 files, half of them changed, and main has moved on.
func atWork(b *testing.B, files, commits int) *testbed.Project {
	p := synthetic(b, files, commits)
	p.Git("checkout", "-q", "-b", "work", "main~5")
	if err := os.CopyFS(p.Path(".isdlc/config"), os.DirFS(testbed.Testdata("workflow/config"))); err != nil {
		b.Fatal(err)
	}
	p.Write(".isdlc/state.json", state(7))
	p.Gatehouse("init", "--tdd")
	plan := "# Plan\n\n| File | Change | Why |\n|---|---|---|\n"
	for i := range 20 {
		plan += "| `" + fileName(i*files/20) + "` | MODIFY | It takes the new option and hands it on. |\n"
	}
	p.Write("plan.md", plan)
	p.Gatehouse("plan", "use", "plan.md")
	for i := range 10 {
		p.Write(fileName(i*files/20), "package part\n")
	}
	p.Commit()
	p.Env = append(p.Env, "CLAUDE_PROJECT_DIR="+p.Dir)
	return p
}

// cycles are the moment in a cycle when a test fails on a stub. Each file has 80 other functions of five lines.
var cycles = map[string]struct{ head, other, stub, logic, testFile, test, output string }{
	"go": {
		head: "package calc\n", other: "\nfunc Scale%d(items []int, by int) int {\n\ttotal := sum(items) + len(\"text\")\n\treturn total * by\n}\n",
		stub: "\nfunc Add(a, b int) int { return 0 }\n", logic: "\nfunc Add(a, b int) int { return a + b }\n",
		testFile: "calc_test.go", test: "package calc\n\nfunc TestAdd(t *testing.T) {\n\tif Add(1, 2) != 3 {\n\t\tt.Error(\"want 3\")\n\t}\n}\n",
		output: "--- FAIL: TestAdd (0.00s)\n    calc_test.go:5: want 3\nFAIL\nFAIL\texample.com/calc\t0.002s\nFAIL\n",
	},
	"ts": {
		head: "import { sum } from './sum'\n", other: "\nexport function scale%d(items: number[], by: number): number {\n  const total = sum(items) + 'text'.length\n  return total * by\n}\n",
		stub: "\nexport function add(a: number, b: number) { return 0 }\n", logic: "\nexport function add(a: number, b: number) { return a + b }\n",
		testFile: "calc.test.ts", test: "import { add } from './calc'\n\ntest('adds', () => { expect(add(1, 2)).toBe(3) })\n",
		output: "FAIL calc/calc.test.ts\n  ● adds\n\n    expect(received).toBe(expected)\n\nTest Suites: 1 failed, 1 total\nTests:       1 failed, 1 total\n",
	},
}

// onRed sets a cycle up, and returns the write of its logic with more code after it.
func onRed(p *testbed.Project, extension, more string) string {
	c, name := cycles[extension], "calc/calc."+extension
	text := c.head
	for i := range 80 {
		text += fmt.Sprintf(c.other, i)
	}
	p.Write(name, text+c.stub)
	p.Write("calc/"+c.testFile, c.test)
	p.Run(c.output, "gatehouse", "record")
	return payload(p, "Write", testbed.JSON{"file_path": p.Path(name), "content": text + c.logic + more})
}

func BenchmarkHook(b *testing.B) {
	p := atWork(b, 5000, 1000)
	b.Run("no_gate", func(b *testing.B) {
		measure(b, p, job{payload: payload(p, "Bash", testbed.JSON{"command": "ls -la src | head"}), rival: tddGuard(), rivalName: "tdd-guard"})
	})
	b.Run("start_up", func(b *testing.B) {
		// The rival only starts and prints its help, so it shows what the linked libraries cost.
		ls := payload(p, "Bash", testbed.JSON{"command": "ls"})
		measure(b, p, job{payload: ls, rival: [][]string{{build(b, "../../hookshim"), "--help"}}, rivalName: "help"})
	})
	b.Run("state_write", func(b *testing.B) {
		measure(b, p, job{payload: payload(p, "Write", testbed.JSON{"file_path": p.Path(".isdlc/state.json"), "content": state(6)}), want: "block: "})
	})
	for _, extension := range []string{"ts", "go"} {
		b.Run("tdd_"+extension, func(b *testing.B) { measure(b, p, job{payload: onRed(p, extension, ""), want: "(P8)"}) })
	}
	b.Run("tdd_new_function", func(b *testing.B) {
		measure(b, p, job{payload: onRed(p, "go", "\nfunc Half(n float64) float64 {\n\tif n < 0 {\n\t\treturn 0\n\t}\n\treturn n / 2\n}\n"), want: "may be a helper"})
	})
	blastRadius(b, p, "ordinary")
}

func BenchmarkHookInALargeRepository(b *testing.B) {
	blastRadius(b, atWork(b, 100_000, 20_000), "large")
}

func blastRadius(b *testing.B, p *testbed.Project, size string) {
	handOver := job{payload: payload(p, "Bash", testbed.JSON{"command": "git commit -am work && gh pr create"}), want: "10 of 20"}
	b.Run("blast_radius_repeated_"+size, func(b *testing.B) { measure(b, p, handOver) })
	committed := job{payload: payload(p, "Bash", testbed.JSON{"command": "gh pr create"}), want: "10 of 20"}
	b.Run("blast_radius_committed_"+size, func(b *testing.B) { measure(b, p, committed) })
	b.Run("blast_radius_after_commit_"+size, func(b *testing.B) {
		handOver.before = func() { p.Git("commit", "-q", "--allow-empty", "-m", "work") }
		handOver.rival, handOver.rivalName = [][]string{{"git", "diff", "--name-only", "main...HEAD"}, {"git", "status", "--porcelain"}}, "git"
		measure(b, p, handOver)
	})
}
