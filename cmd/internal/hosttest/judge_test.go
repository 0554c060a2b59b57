package hosttest

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

// plainAnthropicAPI answers in one piece, as it does to a client that does not stream.
var plainAnthropicAPI = dialect{route: anthropicAPI.route, read: readAnthropicRequest, write: func(w http.ResponseWriter, _ int, r reply) {
	w.Header().Set("Content-Type", "application/json")
	_, _ = io.WriteString(w, encode(testbed.JSON{"type": "message", "role": "assistant", "content": []testbed.JSON{{"type": "text", "text": r.text}}}))
}}

// withJudge returns a green project whose judge gives one reply, however often it is asked.
func withJudge(t *testing.T, client, config string, answer reply) (*testbed.Project, *model) {
	p := newProject(t)
	p.Write("limit.py", "def fits(n):\n    return n < 600\n")
	p.Write(".claude/tdd-guard/data/instructions.md", "Boundaries matter here.")
	p.Write(".gatehouse/config.toml", config)
	mustSucceed(p, p.Run("1 passed in 0.01s\n", "gatehouse", "record"))
	always := func(string) reply { return answer }
	m := startModel(p, map[string]dialect{"api": plainAnthropicAPI, "sdk": anthropicAPI}[client], []turn{always, always, always, always})
	p.Env = append(p.Env, "VALIDATION_CLIENT="+client, "ANTHROPIC_BASE_URL="+m.url, "ANTHROPIC_API_KEY=dummy",
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "CLAUDE_CODE_MAX_RETRIES=0")
	return p, m
}

func moveTheBoundary(p *testbed.Project) testbed.Result {
	return p.Hook("PreToolUse", testbed.JSON{"tool_name": "Edit", "tool_input": testbed.JSON{"file_path": "limit.py", "old_string": "<", "new_string": "<="}})
}

func TestBothJudgesAgainstEveryKindOfReply(t *testing.T) {
	const failed = "Could not check: the TDD judge"
	for name, c := range map[string]struct {
		reply           reply
		denial, problem string
	}{
		"block":    {reply: reply{text: `{"decision": "block", "reason": "600 now fits"}`}, denial: "600 now fits"},
		"allow":    {reply: reply{text: `{"decision": "allow", "reason": "fine"}`}},
		"fenced":   {reply: reply{text: "Not {\"decision\": null} but\n```json\n{\"decision\": \"block\", \"reason\": \"a {brace}\"}\n```"}, denial: "a {brace}"},
		"nonsense": {reply: reply{text: "It depends."}, problem: "no decision"},
		"401":      {reply: reply{status: 401}, problem: failed},
		"429":      {reply: reply{status: 429}, problem: "429"},
		"hang":     {reply: reply{hangs: true}, problem: "no answer within 2s"},
	} {
		for _, client := range []string{"api", "sdk"} {
			t.Run(client+" "+name, func(t *testing.T) {
				p, _ := withJudge(t, client, map[bool]string{true: "tdd.judge_timeout = 2"}[c.reply.hangs], c.reply)
				said := moveTheBoundary(p)
				denial, problem := said.Get("hookSpecificOutput.permissionDecisionReason").Str, said.Get("systemMessage").Str
				if (denial == "") != (c.denial == "") || !strings.Contains(denial, c.denial) ||
					strings.Contains(problem, failed) != (c.problem != "") || !strings.Contains(problem, c.problem) {
					t.Errorf("the hook said %s", said.Stdout)
				}
			})
		}
	}
}

func TestCheckEditAndThenTheHookAskTheJudgeOnce(t *testing.T) {
	for client, answer := range map[string]reply{
		"api": {text: `{"decision": "block", "reason": "600 now fits"}`},
		"sdk": {tool: "StructuredOutput", input: testbed.JSON{"decision": "block", "reason": "600 now fits"}},
	} {
		t.Run(client, func(t *testing.T) {
			p, m := withJudge(t, client, "", answer)
			p.Hook("PreToolUse", testbed.JSON{"tool_name": "TaskCreate", "tool_input": testbed.JSON{"subject": "Tidy the limit"}})
			asked := runTypeScriptClient(p, []toolCall{{Name: "check_edit", Arguments: testbed.JSON{"path": "limit.py", "old_string": "<", "new_string": "<="}}})
			wantParts(t, "check_edit's answer", asked.Stdout, "600 now fits")
			wantParts(t, "the hook's answer", moveTheBoundary(p).Stdout, "deny", "600 now fits")
			// A rule decides this one.
			p.Hook("PreToolUse", testbed.JSON{"tool_name": "Edit", "tool_input": testbed.JSON{"file_path": "limit.py", "old_string": "600", "new_string": "600  # kg"}})
			requests := m.received()
			if len(requests) != 1 || requests[0].key != "dummy" {
				t.Fatalf("the judge got %+v", requests)
			}
			wantParts(t, "the question", requests[0].shown, "n < 600", "n <= 600", "Boundaries matter", "Tidy the limit", `"green"`)
		})
	}
}
