package hosttest

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

// claude is Claude Code, run for one prompt with edits, Bash and gatehouse's tools permitted.
type claude struct{ flags []string }

func (c claude) run(p *testbed.Project, script ...turn) conversation {
	p.Helper()
	m := startModel(p, anthropicAPI, script)
	host := *p
	host.Env = slices.Concat(p.Env, claudeEnvironment(m))
	args := append([]string{"-p", "--output-format", "stream-json", "--verbose", "--allowedTools", "Write,Edit,Bash,mcp__gatehouse"}, c.flags...)
	finished := converse(&host, m, "Do the task.", "claude", args...)
	for line := range strings.Lines(finished.output) {
		if event := gjson.Parse(line); event.Get("subtype").String() == "informational" {
			finished.notices = append(finished.notices, event.Get("content").String())
		}
	}
	return finished
}

func claudeEnvironment(m *model) []string {
	return []string{
		"ANTHROPIC_BASE_URL=" + m.url, "ANTHROPIC_API_KEY=dummy",
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "CLAUDE_CODE_MAX_RETRIES=0",
	}
}

func claudeWrite(p *testbed.Project, name, content string) turn {
	return call("Write", testbed.JSON{"file_path": p.Path(name), "content": content})
}

func claudeRead(p *testbed.Project, name string) turn {
	return call("Read", testbed.JSON{"file_path": p.Path(name)})
}

func claudeBash(command string) turn { return call("Bash", testbed.JSON{"command": command}) }

var anthropicAPI = dialect{route: "POST /v1/messages", read: readAnthropicRequest, write: writeAnthropicReply}

func readAnthropicRequest(body gjson.Result) request {
	asked := request{system: anthropicText(body.Get("system")), tools: map[string]string{}}
	for _, message := range body.Get("messages").Array() {
		if message.Get("role").String() == "assistant" {
			asked.shown = ""
		} else {
			asked.shown += anthropicText(message.Get("content"))
		}
	}
	for _, tool := range body.Get("tools").Array() {
		if !tool.Get("defer_loading").Bool() {
			asked.tools[tool.Get("name").String()] = tool.Get("description").String()
		}
	}
	return asked
}

// anthropicText flattens content: a string, or blocks that hold text or more content.
func anthropicText(content gjson.Result) string {
	if content.Type == gjson.String {
		return content.String() + "\n"
	}
	text := ""
	for _, block := range content.Array() {
		text += anthropicText(block.Get("text")) + anthropicText(block.Get("content"))
	}
	return text
}

func writeAnthropicReply(w http.ResponseWriter, turnNumber int, r reply) {
	type object = testbed.JSON
	block, delta, stopReason := object{"type": "text", "text": ""}, object{"type": "text_delta", "text": r.text}, "end_turn"
	if r.tool != "" {
		block = object{"type": "tool_use", "id": fmt.Sprint("toolu_", turnNumber), "name": r.tool, "input": object{}}
		delta, stopReason = object{"type": "input_json_delta", "partial_json": encode(r.input)}, "tool_use"
	}
	usage := object{"input_tokens": 1, "output_tokens": 1}
	message := object{"type": "message", "id": fmt.Sprint("msg_", turnNumber), "role": "assistant", "model": "scripted", "content": []any{}, "usage": usage}

	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range []object{
		{"type": "message_start", "message": message},
		{"type": "content_block_start", "index": 0, "content_block": block},
		{"type": "content_block_delta", "index": 0, "delta": delta},
		{"type": "content_block_stop", "index": 0},
		{"type": "message_delta", "delta": object{"stop_reason": stopReason}, "usage": usage},
		{"type": "message_stop"},
	} {
		fmt.Fprintf(w, "event: %s\ndata: %s\n\n", event["type"], encode(event))
	}
}
