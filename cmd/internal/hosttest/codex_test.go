package hosttest

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

// runCodex runs Codex for one prompt, after the person has trusted the folder and its hooks.
func runCodex(p *testbed.Project, script ...turn) conversation {
	p.Helper()
	return runCodexWith(p, "gpt-5.5", script...)
}

// runCodexWith names the model, which decides what tools Codex offers.
func runCodexWith(p *testbed.Project, modelName string, script ...turn) conversation {
	p.Helper()
	m := startModel(p, responsesAPI, script)
	host := *p
	host.Env = append(slices.Clone(p.Env), "SCRIPTED_KEY=dummy")
	config := fmt.Sprintf(`model = %q
model_provider = "scripted"
approval_policy = "never"
sandbox_mode = "danger-full-access"
model_providers.scripted = {name = "scripted", base_url = "%s/v1", wire_api = "responses", env_key = "SCRIPTED_KEY", request_max_retries = 0, stream_max_retries = 0}
projects.%q.trust_level = "trusted"
`, modelName, m.url, p.Git("rev-parse", "--show-toplevel"))
	file := filepath.Join(p.Home, ".codex", "config.toml")
	p.Write(file, config)
	for _, hook := range codexHooks(&host) {
		config += fmt.Sprintf("hooks.state.%q.trusted_hash = %q\n", hook.Get("key").Str, hook.Get("currentHash").Str)
	}
	p.Write(file, config)
	return converse(&host, m, "Do the task.", "codex", "exec", "-")
}

// codexHooks asks Codex for the keys and hashes that trusting a hook stores.
func codexHooks(p *testbed.Project) []gjson.Result {
	server := p.Command(filepath.Join(toolsFolder(p), "node_modules", ".bin", "codex"), "app-server")
	requests, _ := server.StdinPipe()
	replies, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		p.Fatal(err)
	}
	defer func() { _, _ = requests.Close(), server.Wait() }()
	_, _ = io.WriteString(requests, `{"id": 1, "method": "initialize", "params": {"clientInfo": {"name": "test", "version": "0"}}}`+"\n"+
		`{"method": "initialized"}`+"\n"+encode(testbed.JSON{"id": 2, "method": "hooks/list", "params": testbed.JSON{"cwds": []string{p.Dir}}})+"\n")
	for lines := bufio.NewScanner(replies); lines.Scan(); {
		if reply := gjson.Parse(lines.Text()); reply.Get("id").Int() == 2 {
			p.Log(reply.Raw)
			return reply.Get("result.data.0.hooks").Array()
		}
	}
	return nil
}

func codexPatch(lines ...string) turn {
	return call("apply_patch", testbed.JSON{"patch": "*** Begin Patch\n" + strings.Join(lines, "\n") + "\n*** End Patch\n"})
}

func codexShell(command string) turn { return call("exec_command", testbed.JSON{"cmd": command}) }

var responsesAPI = dialect{route: "POST /v1/responses", read: readResponsesRequest, write: writeResponsesReply}

func readResponsesRequest(body gjson.Result) request {
	asked := request{system: body.Get("instructions").Str, tools: map[string]string{}}
	for _, item := range body.Get("input").Array() {
		if item.Get("role").Str == "assistant" || strings.HasSuffix(item.Get("type").Str, "_call") {
			asked.shown = ""
		} else {
			asked.shown += anthropicText(item.Get("content")) + anthropicText(item.Get("output"))
		}
	}
	for _, namespace := range body.Get("tools").Array() {
		for _, tool := range namespace.Get("tools").Array() {
			asked.tools[namespace.Get("name").Str+"__"+tool.Get("name").Str] = tool.Get("description").Str
		}
	}
	return asked
}

func writeResponsesReply(w http.ResponseWriter, turnNumber int, r reply) {
	type object = testbed.JSON
	item := object{"type": "message", "role": "assistant", "content": []object{{"type": "output_text", "text": r.text}}}
	server, name, isOfServer := strings.Cut(strings.TrimPrefix(r.tool, "mcp__"), "__")
	switch {
	case r.tool == "apply_patch":
		item = object{"type": "custom_tool_call", "name": r.tool, "input": r.input["patch"]}
	case r.tool == "exec":
		item = object{"type": "custom_tool_call", "name": r.tool, "input": r.input["script"]}
	case r.tool == "spawn_agent":
		item = object{"type": "function_call", "namespace": "multi_agent_v1", "name": r.tool, "arguments": encode(r.input)}
	case isOfServer:
		item = object{"type": "function_call", "namespace": "mcp__" + server, "name": name, "arguments": encode(r.input)}
	case r.tool != "":
		item = object{"type": "function_call", "name": r.tool, "arguments": encode(r.input)}
	}
	item["call_id"] = fmt.Sprint("call_", turnNumber)
	response := object{"id": fmt.Sprint("response_", turnNumber)}
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range []object{
		{"type": "response.created", "response": response}, {"type": "response.output_item.done", "item": item}, {"type": "response.completed", "response": response},
	} {
		fmt.Fprintf(w, "event: %s\ndata: %s\n\n", event["type"], encode(event))
	}
}

func TestCodexGivesAWholeRunInItsOwnFolder(t *testing.T) {
	p := newProject(t)
	mustSucceed(p, p.Gatehouse("init", "--host", "codex"))
	// Each half is a whole report, so the second alone looks green.
	p.Write("docs/run_tests.sh", `printf 'TAP version 13\nnot ok 1 - one\n1..1\n'; sleep 1; printf 'TAP version 13\nok 1 - two\n1..1\n'`)
	poll := func(shown string) reply {
		_, rest, _ := strings.Cut(shown, "session ID ")
		return reply{tool: "write_stdin", input: testbed.JSON{"session_id": gjson.Parse(rest).Int(), "yield_time_ms": 5000}}
	}
	runCodex(p,
		call("exec_command", testbed.JSON{"cmd": "sh run_tests.sh", "workdir": p.Path("docs"), "yield_time_ms": 300}),
		poll,
		say("Done."),
	)
	wantParts(t, "the test run", p.Gatehouse("tdd", "status", "--json").Stdout, `"status": "red"`, `"dir": "docs"`)
}
