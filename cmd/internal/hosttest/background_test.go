package hosttest

import (
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

// Each half is a whole report, so the second alone looks green.
const (
	slowFailure = `printf 'TAP version 13\nnot ok 1 - one\n1..1\n'; sleep 3; printf 'TAP version 13\nok 1 - two\n1..1\n'; exit 1`
	slowPass    = `printf 'TAP version 13\nok 1 - one\n'; sleep 3; printf 'ok 2 - two\n1..2\n'`
)

// forSlowRuns has a host run slow tests that fail, and slow tests that pass.
func forSlowRuns(t *testing.T, host string, run func(p *testbed.Project)) {
	for status, script := range map[string]string{"red": slowFailure, "green": slowPass} {
		t.Run(status, func(t *testing.T) {
			p := newProject(t)
			mustSucceed(p, p.Gatehouse("uninstall"))
			mustSucceed(p, p.Gatehouse("init", "--host", host))
			p.Write("run_tests.sh", script)
			p.Commit()
			run(p)
			tests := p.Gatehouse("status", "--json").Get("tests")
			if tests.Get("status").Str != status {
				t.Errorf("the tests are not %s: %s", status, tests.Raw)
			}
			if status == "red" {
				wantParts(t, "the failing tests", tests.Get("failing_tests").Raw, "one")
			}
		})
	}
}

func TestClaudeCodesBackgroundRunCountsWhenItEnds(t *testing.T) {
	forSlowRuns(t, "claude", func(p *testbed.Project) {
		c := claude{}.run(p,
			call("Bash", testbed.JSON{"command": "sh run_tests.sh", "run_in_background": true}),
			say("The tests are running."),
			say("They have ended."),
		)
		c.wantShownAfter(1, "<task-notification>")
	})
}

func TestARunThatClaudeCodeMovesToTheBackgroundCounts(t *testing.T) {
	forSlowRuns(t, "claude", func(p *testbed.Project) {
		c := claude{}.run(p,
			call("Bash", testbed.JSON{"command": "sh run_tests.sh", "timeout": 2000}),
			claudeBash("sleep 1 && sleep 1 && sleep 1"),
			say("Done."),
		)
		c.wantShownAfter(0, "background")
	})
}

func TestABackgroundRunThatClaudeCodeStopsIsNotGreen(t *testing.T) {
	p := newProject(t)
	p.Write("run_tests.sh", `printf 'TAP version 13\nok 1 - one\n1..1\n'; sleep 60`)
	stop := func(shown string) reply {
		_, rest, _ := strings.Cut(shown, "with ID: ")
		task, _, _ := strings.Cut(rest, ".")
		return reply{tool: "TaskStop", input: testbed.JSON{"task_id": task}}
	}
	claude{}.run(p, call("Bash", testbed.JSON{"command": "sh run_tests.sh", "run_in_background": true}), stop, claudeBash("sleep 1"), say("Done."))
	wantParts(t, "the tests", p.Gatehouse("status", "--json").Get("tests").Raw, `"unknown"`)
}

func TestCopilotsBackgroundRunCountsWhenItIsRead(t *testing.T) {
	for name, input := range map[string]testbed.JSON{"moved": {"initial_wait": 1}, "async": {"mode": "async"}} {
		input["command"], input["description"], input["shellId"] = "sh run_tests.sh", "Run the tests", "tests"
		t.Run(name, func(t *testing.T) {
			forSlowRuns(t, "copilot", func(p *testbed.Project) {
				c := runCopilot(p, call("bash", input), call("read_bash", testbed.JSON{"shellId": "tests", "delay": 20}), say("Done."))
				c.wantShownAfter(1, "completed with exit code")
			})
		})
	}
}

func TestARunInsideCodexsExecToolIsReadWhole(t *testing.T) {
	const script = `const first = await tools.exec_command({cmd: "sh run_tests.sh", yield_time_ms: 300});
text(first);
text(await tools.write_stdin({session_id: first.session_id, yield_time_ms: 20000}));`
	forSlowRuns(t, "codex", func(p *testbed.Project) {
		c := runCodexWith(p, "gpt-6-sol", call("exec", testbed.JSON{"script": script}), say("Done."))
		c.wantShownAfter(0, "two")
	})
}
