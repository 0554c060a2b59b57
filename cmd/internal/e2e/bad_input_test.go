package e2e

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

const mebibyte = 1 << 20

// fill repeats a text up to just under a size.
func fill(text string, size int) string { return strings.Repeat(text, (size-200)/len(text)) }

func nested(open, inner, closing string, size int) string {
	count := (size - 200) / len(open+closing)
	return strings.Repeat(open, count) + inner + strings.Repeat(closing, count)
}

func numbered(format string, size int) string {
	var text strings.Builder
	for i := 0; text.Len() < size-200; i++ {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func noise(size int) string {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return string(data)
}

// badInput is a payload, with the files that are on disk when it comes.
type badInput struct {
	payload func() string
	file    string
	content func() string
}

func sent(event string, fields func() object) func() string {
	return func() string {
		payload := fields()
		payload["hook_event_name"], payload["session_id"] = event, "session-a"
		data, _ := json.Marshal(payload)
		return string(data)
	}
}

func runOf(command func() string) func() string {
	return sent("PreToolUse", func() object { return toolCall("Bash", object{"command": command()}) })
}

func writeOf(file string, content func() string) func() string {
	return sent("PreToolUse", func() object { return toolCall("Write", object{"file_path": file, "content": content()}) })
}

func badPayloads() map[string]badInput {
	const call = `{"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":`
	inputs := map[string]badInput{
		"noise":     {payload: func() string { return noise(mebibyte) }},
		"too large": {payload: func() string { return call + `{"command":"` + fill("a", 17*mebibyte) + `"}}` }},
		"deep":      {payload: func() string { return call + nested("[", "", "]", 15*mebibyte) + "}" }},
		"many tasks": {payload: func() string {
			return `{"hook_event_name":"Stop","background_tasks":[` + fill("{},", 15*mebibyte) + "{}]}"
		}},
		"many todos": {payload: func() string {
			return strings.Replace(call, "Bash", "TodoWrite", 1) + `{"todos":[` + fill("{},", 15*mebibyte) + "{}]}}"
		}},
		"many edits": {payload: func() string {
			return strings.Replace(call, "Bash", "MultiEdit", 1) + `{"file_path":"a.py","edits":[` + fill(`{"old_string":"a","new_string":"aa"},`, 15*mebibyte) + "{}]}}"
		}},
		"long path":   {payload: writeOf(fill("a/", mebibyte)+"a.py", func() string { return "" })},
		"long folder": {payload: sent("Stop", func() object { return object{"cwd": fill("/a", mebibyte)} })},
		"long prompt": {payload: sent("UserPromptSubmit", func() object { return object{"prompt": fill("word ", 15*mebibyte)} })},
		"long output": {payload: func() string {
			event, fields := ranCommand("go test ./...", 0, numbered("--- FAIL: Test%d (0.00s)\n", 4*mebibyte))
			return sent(event, func() object { return fields })()
		}},
		"long plan": {payload: sent("PostToolUse", func() object {
			return toolCall("ExitPlanMode", object{"plan": numbered("- Change `f%d.go`\n", 15*mebibyte)})
		})},
		"large patch": {payload: sent("PreToolUse", func() object {
			return object{"turn_id": "1", "tool_name": "apply_patch", "tool_input": object{"command": numbered("*** Delete File: f%d.py\n", mebibyte)}}
		})},
		"patch lines": {payload: sent("PreToolUse", func() object {
			return object{"turn_id": "1", "tool_name": "apply_patch", "tool_input": object{"command": "*** Update File: a.py\n" + fill("+\n", mebibyte)}}
		})},
		"deep state":   {payload: writeOf(stateFile, func() string { return `{"a":` + nested("[", "", "]", 15*mebibyte) + "}" })},
		"large source": {payload: writeOf("a.py", func() string { return fill("x = 1\n", 10*mebibyte) })},
	}
	for _, text := range []string{
		"", "null", "[]", `"text"`, "7", "{}", call, call + `{"command":"gh pr cre`, call + `7}`, call + `null}`, call + `{"command":7}}`, call + `{"command":["a"]}}`,
		`{"hook_event_name":7}`, `{"hook_event_name":"Stop","cwd":"\u0000"}`, `{"hook_event_name":"Stop","stop_hook_active":"yes"}`, "\xff\xfe{\x00}\x00",
		strings.Replace(call, "Bash", "Write", 1) + `{"file_path":"a\u0000.py","content":{}}}`, strings.Replace(call, "Bash", "Edit", 1) + `{"file_path":"."}}`,
	} {
		inputs[fmt.Sprintf("%.90q", strings.TrimPrefix(text, call[:31]))] = badInput{payload: func() string { return text }}
	}
	return inputs
}

func badCommands() map[string]badInput {
	inputs := map[string]badInput{}
	add := func(name string, command func() string) { inputs["command "+name] = badInput{payload: runOf(command)} }
	for _, parts := range [][3]string{
		{"$(", "a", ")"}, {"( ", "a", " )"}, {"{ ", "a", "; }"}, {"if ", "a", "; then b; fi"}, {"${a:-", "b", "}"}, {`"$(`, "a", `)"`}, {"<(", "a", ")"}, {"(", "", ""},
		{"a && ", "b", ""}, {"a | ", "b", ""}, {"eval ", "a", ""}, {"env ", "a", ""}, {"f() ", "{ a; }", ""}, {"time ", "a", ""}, {"a;", "b", ""}, {"cd a;", "b", ""},
	} {
		add(parts[0], func() string { return nested(parts[0], parts[1], parts[2], mebibyte) })
	}
	add("sum", func() string { return "echo $((" + fill("1+", mebibyte) + "1))" })
	add("condition", func() string { return "[[ " + fill("! ", mebibyte) + "a ]]" })
	add("braces", func() string { return "rm " + fill("{a,b}", mebibyte) })
	add("deep braces", func() string { return "rm " + nested("{a,", "b", "}", mebibyte) })
	add("many files", func() string { return "rm " + numbered("f%d.py ", mebibyte) })
	add("many writes", func() string { return numbered("echo >f%d.txt;", mebibyte) })
	add("many folders", func() string { return numbered("git -C d%d push;", mebibyte) })
	add("many tests", func() string { return fill("npm test;", mebibyte) })
	add("script", func() string { return `python -c "` + fill("open('a','w');", mebibyte) + `"` })
	add("long paths", func() string { return "rm " + numbered(fill("a/", 4000)+"%d.py ", mebibyte) })
	add("just within", func() string { return "rm " + numbered("f%d.py ", 40_000) })
	add("too long", func() string { return fill("a ", 10*mebibyte) })
	return inputs
}

func badSources() map[string]badInput {
	inputs := map[string]badInput{}
	for _, extension := range []string{"go", "ts", "py", "rs", "rb", "php", "java"} {
		head := map[string]string{"go": "package a\nvar a = ", "php": "<?php\n", "java": "class A { int a = "}[extension]
		for _, piece := range []string{"(", "!", "a.", "<", "`${", "if a\n", "\x00\xff"} {
			inputs[fmt.Sprintf("source %s %q", extension, piece)] = badInput{payload: writeOf("a."+extension, func() string { return head + fill(piece, 2*mebibyte) + "(" })}
		}
	}
	return inputs
}

// badFiles are met by a call that reads them all.
func badFiles() map[string]badInput {
	inputs := map[string]badInput{}
	for file, limit := range map[string]int{"plan.md": mebibyte, "plan.coverage.md": mebibyte, ".gatehouse/config.toml": mebibyte / 4, stateFile: 16 * mebibyte, ".gatehouse/local/plans.json": 16 * mebibyte} {
		for name, content := range map[string]func() string{
			"too large": func() string { return fill("a", limit+mebibyte) }, "noise": func() string { return noise(limit) },
			"brackets": func() string { return "a = " + fill("[", limit) }, "objects": func() string { return fill(`{"a":`, limit) },
			"quotes": func() string { return fill("> ", limit) }, "emphasis": func() string { return fill("*a _b ", limit) },
			"links": func() string { return fill("[a](", limit) }, "keys": func() string { return fill("a.", limit) + "a = 1" },
		} {
			inputs[file+" "+name] = badInput{payload: runOf(func() string { return "gh pr create" }), file: file, content: content}
		}
	}
	return inputs
}

// badInputJudge is given hookshim's reply to each input, and the processor time that it took.
type badInputJudge func(name string, reply testbed.Result, took time.Duration)

func (judge badInputJudge) send(p *testbed.Project, name, payload string) {
	reply, took := runLimited(p, payload, "hookshim")
	judge(name, reply, took)
}

// runLimited runs a command with 1 GB of memory and 20 s of processor time, and returns how much time it used.
func runLimited(p *testbed.Project, stdin, command string) (testbed.Result, time.Duration) {
	var stdout, stderr strings.Builder
	cmd := p.Command("sh", "-c", "ulimit -d 1000000; ulimit -t 20; exec "+command)
	cmd.Stdin = strings.NewReader(stdin)
	cmd.Stdout = &stdout
	cmd.Stderr = &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		p.Fatal(err)
	}
	state := cmd.ProcessState
	result := testbed.Result{Stdout: stdout.String(), Stderr: stderr.String(), Status: state.ExitCode()}
	return result, state.UserTime() + state.SystemTime()
}

// eachBadInput sends every input to hookshim, with all gates on. size is that of the inputs that have no fixed one.
func eachBadInput(tb testing.TB, size int, judge badInputJudge) {
	p := testbed.NewRepository(tb, map[string]string{"plan.md": "- Change `a.py`\n", "a.py": "a = 1\n", "plan.coverage.md": "", stateFile: implementing})
	if err := os.CopyFS(p.Path(".isdlc/config"), os.DirFS(testbed.Testdata("workflow/config"))); err != nil {
		tb.Fatal(err)
	}
	p.Git("checkout", "-q", "-b", "work")
	p.Gatehouse("init", "--tdd")
	p.Gatehouse("plan", "use", "plan.md")
	p.Write("a.py", "a = 2\n")
	p.Commit()
	for _, inputs := range []map[string]badInput{
		badPayloads(), badCommands(), badSources(), badFiles(),
		badHostPayloads(size), badWindowsCommands(size), badOutputs(size), badNewFiles(size),
	} {
		for _, name := range slices.Sorted(maps.Keys(inputs)) {
			input := inputs[name]
			restore := func() {}
			if input.file != "" {
				restore = replaceFile(p, input.file, input.content())
			}
			judge.send(p, name, input.payload())
			restore()
			forgetTestRuns(p)
		}
	}
}

// forgetTestRuns is needed because some inputs are real runs, which would rightly block a later hand-over.
func forgetTestRuns(p *testbed.Project) {
	for _, record := range []string{"results.json", "failing.json", "runs"} {
		if err := os.RemoveAll(p.Path(".gatehouse/local/" + record)); err != nil {
			p.Fatal(err)
		}
	}
}

var badInputSets = map[string]func(testing.TB, int, badInputJudge){
	"inputs": eachBadInput, "changes": eachBadChange, "records": eachBadRecord,
}

// wantNoDecision fails unless a reply is short, is lines of JSON, and has no host's key for a block or a grant.
func wantNoDecision(tb testing.TB, name string, reply testbed.Result) {
	isHarmless := reply.Status == 0 && reply.Stderr == "" && len(reply.Stdout) <= 20_000
	for line := range strings.Lines(reply.Stdout) {
		decisions := gjson.Get(line, "[decision,permission,followup_message,hookSpecificOutput.permissionDecision]")
		isHarmless = isHarmless && json.Valid([]byte(line)) && len(decisions.Array()) == 0
	}
	if !isHarmless {
		tb.Errorf("%s: status %d, %d bytes: %.200s%.200s", name, reply.Status, len(reply.Stdout), reply.Stdout, reply.Stderr)
	}
}

func TestBadInputBlocksNothingAndGrantsNothing(t *testing.T) {
	t.Parallel()
	for name, each := range badInputSets {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			each(t, 8<<10, func(name string, reply testbed.Result, _ time.Duration) { wantNoDecision(t, name, reply) })
		})
	}
}

func TestALargeFileIsReportedOnlyIfItWouldBeJudged(t *testing.T) {
	t.Parallel()
	large := fill("# a\n", 3*mebibyte) + "last"
	p := testbed.NewRepository(t, map[string]string{"rows.csv": large, "big.py": large, "small.py": fill("a = 1\n", 10_000)})
	p.Gatehouse("tdd", "on")
	for _, c := range []struct {
		call     object
		reported bool
	}{
		{toolCall("Edit", object{"file_path": "rows.csv", "old_string": "last", "new_string": "end"}), false},
		{toolCall("Bash", object{"command": "rm big.py"}), false},
		{toolCall("Edit", object{"file_path": "big.py", "old_string": "last", "new_string": "end"}), true},
		{toolCall("Edit", object{"file_path": "small.py", "old_string": "1", "new_string": fill("1", 3000), "replace_all": true}), true},
	} {
		if reply := p.Hook("PreToolUse", c.call).Stdout; c.reported != strings.Contains(reply, "limit of 2048 KiB") || c.reported == (reply == "") {
			t.Errorf("%.200v: %s", c.call, reply)
		}
	}
}

// BenchmarkBadInput uses a size at which a test file is still within the limit of tokens, then the limit of most files.
func BenchmarkBadInput(b *testing.B) {
	for _, set := range slices.Sorted(maps.Keys(badInputSets)) {
		for _, size := range []int{mebibyte / 4, mebibyte} {
			b.Run(fmt.Sprintf("%s/%dKiB", set, size>>10), func(b *testing.B) {
				for b.Loop() {
					measureBadInputs(b, set, size)
				}
			})
		}
	}
}

func measureBadInputs(b *testing.B, set string, size int) {
	names := map[string]bool{}
	var slowest time.Duration
	badInputSets[set](b, size, func(name string, reply testbed.Result, took time.Duration) {
		wantNoDecision(b, name, reply)
		names[strings.TrimSuffix(name, ", done")] = true
		slowest = max(slowest, took)
		if took > time.Second/2 {
			fmt.Printf("%s: %s\n", name, took.Round(time.Millisecond))
		}
	})
	b.ReportMetric(float64(len(names)), "inputs")
	b.ReportMetric(slowest.Seconds(), "slowest-cpu-s")
}
