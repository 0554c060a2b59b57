package hookshim

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/checks/gate"
)

// FuzzPayload feeds every adapter. It stops short of the engine, which would act on the paths in a payload.
func FuzzPayload(f *testing.F) {
	captured, _ := filepath.Glob("../testdata/payloads/*/*.json")
	for _, file := range captured {
		data, err := os.ReadFile(file)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data)
	}
	for _, text := range []string{
		`{"hook_event_name":"postToolUse","workspace_roots":["/c:/a"],"tool_name":"Shell","tool_input":{"command":"a"},"tool_output":"{}"}`,
		`{"hook_event_name":"PreToolUse","timestamp":1,"tool_name":"multi_replace_string_in_file","tool_input":{"replacements":[{"filePath":"a"}]}}`,
		`{"hook_event_name":"PreToolUse","tool_name":"mcp__a__edit_file","tool_input":{"path":"a","edits":[{"oldText":"a","newText":"b"}]}}`,
	} {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		call, err := readCall(bytes.NewReader(data), "", ".")
		if err != nil {
			return
		}
		for _, outcome := range []gate.Outcome{gate.Pass, gate.Unknown, gate.Block} {
			reply, err := json.Marshal(call.adapter.respond(call, gate.Verdict{Outcome: outcome, Message: "why"}))
			if err != nil || strings.Contains(string(reply), `":"allow"`) {
				t.Errorf("the reply to %s is %s, %v", outcome, reply, err)
			}
		}
	})
}

func FuzzCodexTranscript(f *testing.F) {
	f.Add(`{"payload":{"call_id":"c","output":"Process running\nOutput:"}}` + "\n" +
		`{"payload":{"type":"item_completed","item":{"id":"c","exit_code":1}}}`)
	file := filepath.Join(f.TempDir(), "transcript.jsonl")
	f.Fuzz(func(t *testing.T, text string) {
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		_, end := findCodexCommand(file, "c")
		if !strings.Contains(text, end.Raw) {
			t.Errorf("%s is not in the transcript", end.Raw)
		}
	})
}
