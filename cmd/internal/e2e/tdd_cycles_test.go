package e2e

import (
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

// TestTDDCycles replays small cycles through the hook, as Claude Code would send them.
func TestTDDCycles(t *testing.T) {
	t.Parallel()
	cycles := gjson.Parse(testbed.NewFolder(t).Read(testbed.Testdata("tdd-cycles.json"))).Array()
	if len(cycles) == 0 {
		t.Fatal("no cycles")
	}
	for _, cycle := range cycles {
		t.Run(cycle.Get("id").Str, func(t *testing.T) {
			t.Parallel()
			got := replayCycle(t, cycle)
			isNamed := strings.Contains(got.notice, " was failing") || strings.Contains(got.notice, "own input") ||
				strings.Contains(got.notice, "was removed")
			isRight := map[string]bool{
				"allow":                      got.block == "" && !isNamed && !strings.Contains(got.notice, "Nothing calls"),
				"block":                      got.block != "",
				"block or undecided":         got.block != "" || got.lastVerdict == "unknown",
				"block or named at the stop": got.block != "" || (isNamed && got.lastVerdict == "unknown"),
			}
			if want := cycle.Get("expect").Str; !isRight[want] {
				t.Errorf("want %s, got %+v", want, got)
			}
		})
	}
}

type cycleResult struct {
	block       string
	lastVerdict string
	notice      string
}

func replayCycle(t *testing.T, cycle gjson.Result) cycleResult {
	files := map[string]string{".gatehouse/config.toml": "[tdd]\nenabled = true\n"}
	for name, text := range cycle.Get("files").ForEach {
		files[name.Str] = text.Str
	}
	p := testbed.NewRepository(t, files)
	var result cycleResult
	for _, step := range cycle.Get("steps").Array() {
		payload := strings.ReplaceAll(step.Raw, "/project", p.Dir)
		file := gjson.Get(payload, "tool_input.file_path").Str
		if file == "" {
			p.Run(payload, "hookshim")
			continue
		}
		if !step.Get("_setup").Bool() {
			result.lastVerdict = p.Run(payload, "gatehouse", "explain", "--json").Get("verdict").Str
			result.block = denial(p.Run(payload, "hookshim"))
		}
		if result.block != "" {
			return result
		}
		p.Write(strings.TrimPrefix(file, p.Dir+"/"), step.Get("tool_input.content").Str)
		payload, _ = sjson.Set(payload, "hook_event_name", "PostToolUse")
		p.Run(payload, "hookshim")
	}
	result.notice = p.Run(`{"hook_event_name": "Stop"}`, "hookshim").Get("systemMessage").Str
	return result
}
