package conversationtest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

// host stands in for Claude Code: it sends a conversation's events to hookshim, and keeps the replies.
type host struct {
	checkout
	*history
	rootInText *regexp.Regexp

	turns []*turn
	cpu   []time.Duration
}

func play(c checkout, h *history) *host {
	p := &host{checkout: c, history: h, turns: []*turn{{}}}
	p.rootInText = regexp.MustCompile(regexp.QuoteMeta(h.root) + `([^\w.-])`)
	p.send(h.events[0], "SessionStart", testbed.JSON{"source": "startup"})
	for i, e := range h.events {
		switch e.kind {
		case compaction:
			p.send(e, "SessionStart", testbed.JSON{"source": "compact"})
		case userText:
			p.prompt(e)
		case toolCall:
			p.call(e)
		case answer:
			if endsTurn(h.events[i+1:]) {
				p.stop(e)
			}
		}
	}
	return p
}

// endsTurn reports whether an answer with these events after it was the agent's last word.
func endsTurn(later []*event) bool {
	if len(later) == 0 {
		return true
	}
	return later[0].kind == userText && !strings.HasPrefix(later[0].text, "[Request interrupted")
}

func (p *host) turn() *turn { return p.turns[len(p.turns)-1] }

func (p *host) prompt(e *event) {
	p.change(e)
	if e.plan != "" {
		p.send(e, "PreToolUse", testbed.JSON{
			"session_id": "planning", "permission_mode": "plan",
			"tool_name": "ExitPlanMode", "tool_input": testbed.JSON{"plan": e.plan},
		})
		p.send(e, "SessionEnd", testbed.JSON{"session_id": "planning", "reason": "clear"})
		p.send(e, "SessionStart", testbed.JSON{"source": "clear"})
	}
	if e.isPrompt() {
		p.turns = append(p.turns, &turn{line: e.line, prompt: e.text})
		p.send(e, "UserPromptSubmit", testbed.JSON{"prompt": e.text})
	}
}

// stop tries again if it is held, as call does: the agent does no more than it really did.
func (p *host) stop(e *event) {
	if held := p.send(e, "Stop", testbed.JSON{"stop_hook_active": false}); held {
		p.send(e, "Stop", testbed.JSON{"stop_hook_active": true})
	}
}

func (p *host) call(e *event) {
	if !e.returned || !isHooked(e) {
		return
	}
	fields := testbed.JSON{"tool_name": e.tool, "tool_input": json.RawMessage(e.input.Raw), "tool_use_id": e.id}
	// A plan is proposed before the person can refuse it.
	wasAttempted := e.tookPlace() || e.tool == "ExitPlanMode"
	if wasAttempted && e.tool != "Read" {
		if held := p.send(e, "PreToolUse", fields); held {
			p.send(e, "PreToolUse", fields)
		}
	}
	p.change(e)
	if changesSource(e) {
		p.turn().changedSource = true
	}
	switch {
	case e.exitedBadly():
		fields["error"] = e.output
		fields["is_interrupt"] = false
		p.send(e, "PostToolUseFailure", fields)
	case !e.isError:
		fields["tool_response"] = testbed.JSON{"stdout": e.output}
		if e.response.IsObject() {
			fields["tool_response"] = json.RawMessage(e.response.Raw)
		}
		p.send(e, "PostToolUse", fields)
	}
}

func isHooked(e *event) bool {
	if e.tool == "Read" {
		return strings.HasSuffix(e.input.Get("file_path").Str, ".md")
	}
	return e.isEdit() || slices.Contains([]string{"Bash", "EnterPlanMode", "ExitPlanMode", "Agent", "Task"}, e.tool)
}

// sourceFile is the measure's own idea of source, so that the figures of two builds can be compared.
var sourceFile = regexp.MustCompile(`\.(go|[cm]?[jt]sx?|svelte|vue|py|rs|rb|php|java|kt|swift|cs|c|h|cpp)$`)

func changesSource(e *event) bool {
	names := slices.Collect(maps.Keys(e.writes))
	for _, s := range e.steps {
		if s.verb == remove || s.verb == move {
			names = append(names, s.names...)
		}
	}
	return slices.ContainsFunc(names, sourceFile.MatchString)
}

func (p *host) send(e *event, hook string, fields testbed.JSON) (held bool) {
	cmd := p.Command("hookshim")
	cmd.Stdin = bytes.NewReader(p.payload(e, hook, fields))
	out, err := cmd.Output()
	if err != nil {
		p.Fatalf("%s of line %d: %v", hook, e.line, err)
	}
	if len(out) > 0 && !json.Valid(out) {
		p.Fatalf("%s of line %d: the reply is not JSON", hook, e.line)
	}
	p.cpu = append(p.cpu, cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime())

	reply := gjson.ParseBytes(out)
	hear := func(to listener, text string) {
		if text != "" {
			p.turn().messages = append(p.turn().messages, message{e.line, strings.TrimSpace(hook + " " + e.tool), to, text})
		}
	}
	reason := cmp.Or(reply.Get("reason").Str, reply.Get("hookSpecificOutput.permissionDecisionReason").Str)
	hear(heldAgent, reason)
	hear(person, reply.Get("systemMessage").Str)
	hear(agent, reply.Get("hookSpecificOutput.additionalContext").Str)
	return reason != ""
}

// payload has the checkout's paths in place of the real project's.
func (p *host) payload(e *event, hook string, fields testbed.JSON) []byte {
	payload := testbed.JSON{"hook_event_name": hook, "session_id": "working", "cwd": p.Dir}
	if name, inProject := nameIn(p.root, e.dir); inProject {
		if _, err := os.Stat(p.Path(name)); err == nil {
			payload["cwd"] = p.Path(name)
		}
	}
	if e.inSubagent {
		payload["agent_id"] = "subagent"
	}
	maps.Copy(payload, fields)
	data, err := json.Marshal(payload)
	p.must(err)
	return p.rootInText.ReplaceAll(data, []byte(p.Dir+"${1}"))
}
