package hosttest

import (
	"fmt"
	"net/http"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

// chatAPI is OpenAI's Chat Completions, which Copilot CLI and OpenCode can use.
var chatAPI = dialect{route: "POST /v1/chat/completions", read: readChatRequest, write: writeChatReply}

func readChatRequest(body gjson.Result) request {
	asked := request{tools: map[string]string{}}
	for _, message := range body.Get("messages").Array() {
		switch message.Get("role").Str {
		case "system":
			asked.system += anthropicText(message.Get("content"))
		case "assistant":
			asked.shown = ""
		default:
			asked.shown += anthropicText(message.Get("content"))
		}
	}
	for _, tool := range body.Get("tools.#.function").Array() {
		asked.tools[tool.Get("name").Str] = tool.Get("description").Str
	}
	return asked
}

func writeChatReply(w http.ResponseWriter, turnNumber int, r reply) {
	type object = testbed.JSON
	delta := object{"role": "assistant", "content": r.text}
	finish := "stop"
	if r.tool != "" {
		function := object{"name": r.tool, "arguments": encode(r.input)}
		delta["tool_calls"] = []object{{"index": 0, "id": fmt.Sprint("call_", turnNumber), "type": "function", "function": function}}
		finish = "tool_calls"
	}
	w.Header().Set("Content-Type", "text/event-stream")
	for _, choice := range []object{{"index": 0, "delta": delta}, {"index": 0, "delta": object{}, "finish_reason": finish}} {
		chunk := object{"id": fmt.Sprint("chat_", turnNumber), "object": "chat.completion.chunk", "choices": []object{choice}}
		fmt.Fprintf(w, "data: %s\n\n", encode(chunk))
	}
	fmt.Fprint(w, "data: [DONE]\n\n")
}
