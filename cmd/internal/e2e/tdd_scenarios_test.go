package e2e

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

const tddData = ".claude/tdd-guard/data/"

func TestTDDScenariosWithoutAModel(t *testing.T) {
	t.Parallel()
	scenarios := gjson.Parse(testbed.NewFolder(t).Read(testbed.Testdata("tdd-scenarios.json"))).Array()
	if len(scenarios) == 0 {
		t.Fatal("no scenarios")
	}
	for _, s := range scenarios {
		p := testbed.NewFolder(t)
		p.Write(tddData+"config.json", "{}")
		for name, text := range s.Get("files").ForEach {
			p.Write(name.Str, text.Str)
		}
		if s.Get("last_run").IsObject() {
			p.Write(tddData+"test.json", strings.ReplaceAll(s.Get("last_run").Raw, "/project", p.Dir))
		}
		input := s.Get("tool_input").Value().(object)
		payload, _ := json.Marshal(object{"hook_event_name": "PreToolUse", "tool_name": s.Get("tool_name").Str, "tool_input": input})
		explained := p.Run(string(payload), "gatehouse", "explain", "--json")
		got := explained.Get("verdict").Str
		if !isRightRuling(s, got, explained.Get("message").Str) {
			t.Errorf("%s: want %s, got %s", s.Get("id"), s.Get("expect"), explained.Stdout)
		}

		input["path"] = input["file_path"]
		delete(input, "file_path")
		asked := serve(t, p).ask(t, "check_edit", input)
		if hooked := denial(p.Run(string(payload), "hookshim")); asked.Get("message").Str != explained.Get("message").Str || (hooked != "") != (got == "block") {
			t.Errorf("%s: the doors disagree: %s, %s", s.Get("id"), asked.Stdout, hooked)
		}
	}
}

func isRightRuling(scenario gjson.Result, verdict, message string) bool {
	want := map[string]string{"allow": "pass", "block": "block"}[scenario.Get("expect").Str]
	rule, _, _ := strings.Cut(scenario.Get("why").Str, ":")
	switch {
	case rule == "P9" || rule == "P15":
		// One edit cannot tell these from a helper whose caller comes next. The stop names them.
		return verdict == "unknown"
	case !scenario.Get("decidable").Bool():
		return verdict == want || verdict == "unknown"
	}
	return verdict == want && (verdict != "block" || strings.Contains(message, rule))
}
