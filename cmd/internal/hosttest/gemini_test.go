package hosttest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

// runGemini runs Gemini CLI for one prompt, after the person has trusted the folder.
func runGemini(p *testbed.Project, script ...turn) conversation {
	p.Helper()
	return runGeminiWith(p, "--yolo", script...)
}

func runGeminiWith(p *testbed.Project, approvalFlag string, script ...turn) conversation {
	p.Helper()
	m := startModel(p, geminiAPI, script)
	host := *p
	host.Env = append(slices.Clone(p.Env), "GEMINI_API_KEY=dummy", "GOOGLE_GEMINI_BASE_URL="+m.url)
	settingsFile := filepath.Join(p.Home, ".gemini", "settings.json")
	settings := testbed.JSON{}
	own, _ := os.ReadFile(settingsFile)
	_ = json.Unmarshal(own, &settings) // most tests give the person no settings
	settings["security"] = testbed.JSON{"auth": testbed.JSON{"selectedType": "gemini-api-key"}}
	settings["privacy"] = testbed.JSON{"usageStatisticsEnabled": false}
	p.Write(settingsFile, encode(settings))
	p.Write(filepath.Join(p.Home, ".gemini", "trustedFolders.json"), encode(testbed.JSON{p.Dir: "TRUST_FOLDER"}))
	return converse(&host, m, "", "gemini", approvalFlag, "--model", "gemini-2.5-flash", "--prompt", "Do the task.")
}

func geminiWrite(name, content string) turn {
	return call("write_file", testbed.JSON{"file_path": name, "content": content})
}

func geminiShell(command string) turn {
	return call("run_shell_command", testbed.JSON{"command": command})
}

var geminiAPI = dialect{route: "POST /v1beta/models/{call}", read: readGeminiRequest, write: writeGeminiReply}

func readGeminiRequest(body gjson.Result) request {
	asked := request{system: anthropicText(body.Get("systemInstruction.parts")), tools: map[string]string{}}
	for _, content := range body.Get("contents").Array() {
		if content.Get("role").Str == "model" {
			asked.shown = ""
			continue
		}
		for _, part := range content.Get("parts").Array() {
			asked.shown += part.Get("text").Str + anthropicText(part.Get("functionResponse.response.@values.0"))
		}
	}
	for _, tool := range body.Get("tools.0.functionDeclarations").Array() {
		asked.tools[tool.Get("name").Str] = tool.Get("description").Str
	}
	return asked
}

func writeGeminiReply(w http.ResponseWriter, _ int, r reply) {
	type object = testbed.JSON
	part := object{"text": r.text}
	if r.tool != "" {
		part = object{"functionCall": object{"name": r.tool, "args": r.input}}
	}
	w.Header().Set("Content-Type", "text/event-stream")
	fmt.Fprintf(w, "data: %s\n\n", encode(object{"candidates": []object{{"content": object{"role": "model", "parts": []object{part}}, "finishReason": "STOP"}}}))
}
