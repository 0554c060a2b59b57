package e2e

import (
	"encoding/json"
	"fmt"
	"strings"
)

// hostCall is the start of a payload for one tool, up to its input. The input has %s for one of its texts.
type hostCall struct{ name, head, input string }

var hostCalls = []hostCall{
	{"Copilot command", `"hook_event_name":"PreToolUse","timestamp":1,"tool_name":"Bash"`, `{"command":%s}`},
	{"Copilot patch", `"hook_event_name":"PreToolUse","timestamp":1,"tool_name":"Edit"`, `%s`},
	{"OpenCode edit", `"hook_event_name":"tool.execute.before","tool_name":"edit"`, `{"filePath":%s}`},
	{"OpenCode run", `"hook_event_name":"tool.execute.after","tool_name":"bash"`, `{"command":"ls","workdir":%s}`},
	{"Cursor write", `"hook_event_name":"preToolUse","cursor_version":"1","tool_name":"Write"`, `{"file_path":%s,"content":""}`},
	{"Cursor run", `"hook_event_name":"postToolUse","cursor_version":"1","tool_name":"Shell"`, `{"command":"ls"},"tool_output":%s`},
	{
		"VS Code edits", `"hook_event_name":"PreToolUse","timestamp":1,"tool_name":"multi_replace_string_in_file"`,
		`{"replacements":[{"filePath":%s}]}`,
	},
	{"unknown host", `"event":"before_tool","tool_name":"shell"`, `{"command":%s}`},
	{
		"MCP edit", `"hook_event_name":"PreToolUse","tool_name":"mcp__files__edit_file"`,
		`{"path":"notes.txt","edits":[{"oldText":%s,"newText":""}]}`,
	},
	{"MCP move", `"hook_event_name":"PreToolUse","tool_name":"mcp__files__move_file"`, `{"source":%s,"destination":"b.txt"}`},
	{"MCP pull request", `"hook_event_name":"PreToolUse","tool_name":"mcp__github__create_pull_request"`, `{"head":%s}`},
}

func quotedJSON(text string) string {
	data, _ := json.Marshal(text)
	return string(data)
}

// badHostPayloads are at most size bytes of each kind, in each host's form.
func badHostPayloads(size int) map[string]badInput {
	values := map[string]func() string{
		"empty":  func() string { return `""` },
		"cut":    func() string { return `"a` },
		"typed":  func() string { return `[7]` },
		"binary": func() string { return quotedJSON(noise(1000)) },
		"deep":   func() string { return nested("[", "", "]", size) },
		"long":   func() string { return quotedJSON(fill("a/", size)) },
	}
	inputs := map[string]badInput{}
	for _, call := range hostCalls {
		for kind, value := range values {
			inputs[call.name+" "+kind] = badInput{payload: func() string {
				return fmt.Sprintf(`{"session_id":"session-a",`+call.head+`,"tool_input":`+call.input+"}", value())
			}}
		}
		list, items, hasList := strings.Cut(call.input, "[")
		if hasList {
			item := fmt.Sprintf(strings.TrimSuffix(items, "]}"), `"f%d.txt"`)
			for name, length := range map[string]int{"many": size, "just within": 1000 * len(item)} {
				inputs[call.name+" "+name] = badInput{payload: func() string {
					return "{" + call.head + `,"tool_input":` + list + "[" + strings.TrimSuffix(numbered(item+",", length), ",") + "]}}"
				}}
			}
		}
	}
	return inputs
}

func badWindowsCommands(size int) map[string]badInput {
	inputs := map[string]badInput{}
	add := func(name string, command func() string) {
		inputs["PowerShell "+name] = badInput{
			payload: sent("PreToolUse", func() object { return toolCall("PowerShell", object{"command": command()}) }),
		}
	}
	for _, parts := range [][3]string{
		{"$(", "a", ")"}, {"@{a=", "b", "}"}, {"& {", "a", "}"}, {`"$(`, "a", `)"`}, {"[", "a", "]"}, {"(", "", ""},
		{"if ($a) {b} else", " {c}", ""}, {"a | ", "b", ""}, {"$a = ", "b", ""}, {"$a + ", "1", ""}, {"iex ", "a", ""},
		{"sl a;", "b", ""}, {"cmd /c ", "a", ""}, {"pwsh -c ", "a", ""}, {"<#", "", ""}, {"@\"\n", "", ""}, {"`", "", ""},
	} {
		add(parts[0], func() string { return nested(parts[0], parts[1], parts[2], size) })
	}
	for _, piece := range []string{"(", "a & ", "^", "%a", `"`, "if a==b ", "cd a & ", ">"} {
		add("cmd "+piece, func() string { return "cmd /c '" + fill(piece, size) + "'" })
	}
	add("empty", func() string { return "" })
	add("binary", func() string { return noise(size) })
	add("bad encoding", func() string { return "pwsh -EncodedCommand " + fill("/", size) })
	add("members", func() string { return "$a" + fill(".b()", size) })
	add("doubling", func() string { return "$a = 'ab';" + strings.Repeat(`$a = "$a$a";`, 100) + "echo $a" })
	add("many files", func() string { return "ri " + numbered("f%d.txt,", size) + "a" })
	add("just within", func() string { return "ri " + numbered("f%d.txt,", 40_000) + "a" })
	add("too long", func() string { return fill("a ", 2*mebibyte) })
	return inputs
}

// badOutputs begin as a runner's output does, and go on with one piece without end.
func badOutputs(size int) map[string]badInput {
	inputs := map[string]badInput{}
	for _, output := range []struct{ command, head, piece string }{
		{"bun test", "bun test v1.2.0\n", "(fail) a > b%d [1ms]\n"},
		{"deno test", "running 1 test from ./a_test.ts\n", "a%d ... FAILED (1ms)\n"},
		{"dotnet test", "Starting test execution, please wait...\n", "  Failed A.B%d [1 ms]\n"},
		{"ctest", "Test project /a\n", "1/1 Test #1: a%d ...***Failed 0.1 sec\n"},
		{"gradle test", "> Task :test\n", "ATest > b%d FAILED\n"},
		{"mvn test", "[INFO]  T E S T S\n", "[ERROR] a.BTest.c%d -- Time elapsed: 0.1 s <<< FAILURE!\n"},
		{"cargo nextest run", "    Starting 1 test across 1 binary\n", "        FAIL [ 0.1s] a b%d\n"},
		{"gotestsum", "=== Failed\n", "=== FAIL: a Test%d (0.00s)\n"},
		{"npx playwright test", "Running 1 test using 1 worker\n", "  %d) a.spec.ts:1:1 › b\n"},
		{"npx playwright test --reporter=json", `{"config":{},"suites":[`, `{"title":"%d","suites":[`},
		{"node --test", "TAP version 13\n", "# Subtest: a%d\n"},
		{"npx turbo test", "", "p%d:test: Tests: 1 failed, 1 total\n"},
		{"pnpm -r test", "", "packages/p%d test: Tests: 1 passed, 1 total\n"},
	} {
		inputs["output of "+output.command] = badInput{payload: func() string {
			event, fields := ranCommand(output.command, 0, output.head+numbered(output.piece, size))
			return sent(event, func() object { return fields })()
		}}
	}
	return inputs
}

// badNewFiles are each met by a call that reads that file.
func badNewFiles(size int) map[string]badInput {
	ran := func(command string) func() string {
		event, fields := ranCommand(command, 0, "ok  \ta\t0.1s\n")
		return sent(event, func() object { return fields })
	}
	codexRun := sent("PostToolUse", func() object {
		call := toolCall("Bash", object{"command": "go test ./..."})
		call["turn_id"], call["tool_use_id"], call["transcript_path"] = "1", "call", "transcript.jsonl"
		call["tool_response"] = "ok  \ta\t0.1s\n"
		return call
	})
	handOver := runOf(func() string { return "gh pr create" })
	inputs := map[string]badInput{}
	for _, file := range []struct {
		name, head, piece string
		payload           func() string
	}{
		{"Makefile", "test:\n", "\tmake test\n", ran("make test")},
		{"justfile", "test:\n", "  go test \\\n", ran("just test")},
		{"mise.toml", "tasks.test = ", "{run=", ran("mise run test")},
		{"package.json", `{"scripts":{"test":"`, "npm test;", ran("npm test")},
		{"package.json", `{"workspaces":[`, `"*",`, ran("npx turbo run test")},
		{"pnpm-workspace.yaml", "packages:\n", "- '{a,b}{a,b}/**'\n", ran("pnpm -r test")},
		{".gatehouse/config.toml", "", "[[done.rule]]\nwhen = ['**/a/**/b']\nneeds = ['c']\n", ran("mypy")},
		{".gatehouse/config.toml", "[[done.check]]\nname = 'a'\ncommand = 'mypy'\nwhen = ['*'", ",'{a,b}'", ran("mypy")},
		{".gatehouse/accepted/0badc0de-1.toml", "reason = ", "{a=", handOver},
		{"transcript.jsonl", "", `{"payload":{"call_id":"call","output":"Process running"}}` + "\n", codexRun},
		{".specify/feature.json", `{"feature_directory":"`, "../", handOver},
		{".env", "A=", "${A", writeOf("notes.txt", func() string { return "" })},
	} {
		for kind, content := range map[string]func() string{
			"empty":    func() string { return "" },
			"noise":    func() string { return noise(size) },
			"deep":     func() string { return file.head + fill("[", size) },
			"repeated": func() string { return file.head + fill(file.piece, size) },
			"large":    func() string { return file.head + fill("a", 2*mebibyte) },
		} {
			inputs[fmt.Sprintf("%s %.12q %s", file.name, file.head, kind)] = badInput{payload: file.payload, file: file.name, content: content}
		}
	}
	for kind, content := range map[string]func() string{
		"open front matter": func() string { return "---\n" + numbered("k%d: a\n", size) },
		"deep front matter": func() string { return "---\nfiles_modified: " + fill("[", size) + "\n---\n" },
		"wide tree":         func() string { return "## Files\n```\nsrc/\n" + numbered("├── d%d/\n", size) + "```\n" },
		"deep tree":         func() string { return "## Files\n```\nsrc/\n" + fill("│   ", size) + "└── a/\n```\n" },
	} {
		inputs["plan with "+kind] = badInput{payload: handOver, file: "plan.md", content: content}
	}
	return inputs
}
