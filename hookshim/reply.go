package hookshim

import (
	"encoding/json"
	"io"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
)

// reply has the keys that any host reads. A reply never says "allow", because that
// would skip the user's own permission prompt.
type reply struct {
	Decision string `json:"decision,omitempty"`
	Reason   string `json:"reason,omitempty"`
	// Continue, when false, drops a prompt and shows StopReason to the person.
	Continue   *bool  `json:"continue,omitempty"`
	StopReason string `json:"stopReason,omitempty"`
	// SystemMessage reaches the person and not the agent.
	SystemMessage string      `json:"systemMessage,omitempty"`
	EventOutput   eventOutput `json:"hookSpecificOutput,omitzero"`
}

// eventOutput is the part of a reply whose meaning depends on the event.
type eventOutput struct {
	Event      string `json:"hookEventName"`
	Permission string `json:"permissionDecision,omitempty"`
	Reason     string `json:"permissionDecisionReason,omitempty"`
	// Context reaches the agent and not the person.
	Context string `json:"additionalContext,omitempty"`
	// Only VS Code reads these.
	StopDecision string `json:"decision,omitempty"`
	StopReason   string `json:"reason,omitempty"`
}

// lines is empty for an empty reply.
func (r reply) lines() []any {
	if r == (reply{}) {
		return nil
	}
	return []any{r}
}

func writeLines(stdout io.Writer, lines []any) {
	encoder := json.NewEncoder(stdout)
	encoder.SetEscapeHTML(false)
	for _, line := range lines {
		_ = encoder.Encode(line) // stdout is the only place where an error could be reported
	}
}

func (r reply) blocks() bool { return r.Decision != "" }

// cannotAsk ends the reason when a host has no way to put a question to the person.
const cannotAsk = "\nOnly the user may do this. Leave it, or ask them to do it themselves."

// commonReply is the reply that all hosts understand. Each adapter starts from it.
func commonReply(call hookCall, verdict gate.Verdict) reply {
	r := reply{SystemMessage: textForPerson(verdict)}
	forAgent := textForAgent(verdict)
	// A block after an edit would replace the tool's result.
	canBlock := call.Kind != gate.Edited
	// Context at a stop would keep the agent going, and at the end there is no agent.
	canAddContext := call.Kind != gate.Unrelated && call.Kind != gate.Stop && call.Kind != gate.Ended
	switch {
	case verdict.Outcome == gate.Block && canBlock:
		r.Decision = "block"
		r.Reason = forAgent
		if verdict.AsksPerson {
			r.Reason += cannotAsk
		}
	case forAgent != "" && canAddContext:
		r.EventOutput = eventOutput{Event: call.event, Context: forAgent}
	}
	return r
}

// keptPromptReply answers a prompt in a host that cannot drop one. A block is the answer to
// a command such as "gatehouse tdd off", so both the person and the agent are given it.
func keptPromptReply(call hookCall, verdict gate.Verdict) reply {
	r := commonReply(call, verdict)
	if !r.blocks() {
		return r
	}
	return reply{
		SystemMessage: strings.TrimSpace(r.Reason + "\n" + r.SystemMessage),
		EventOutput:   eventOutput{Event: call.event, Context: "gatehouse has already answered this prompt: " + r.Reason},
	}
}

// permissionReply answers the event before a tool. The permission is "deny" or "ask".
func permissionReply(call hookCall, verdict gate.Verdict, permission, reason string) reply {
	return reply{
		SystemMessage: textForPerson(verdict),
		EventOutput:   eventOutput{Event: call.event, Permission: permission, Reason: reason},
	}
}

func textForAgent(verdict gate.Verdict) string {
	warnings := strings.Join(verdict.Warnings, "\n")
	switch {
	case verdict.Outcome == gate.Block:
		return strings.TrimSpace(verdict.Message + "\n\n" + warnings)
	case reportsFault(verdict):
		return withProgramName(verdict.Message + "\n" + warnings)
	}
	return withProgramName(warnings)
}

func textForPerson(verdict gate.Verdict) string {
	if reportsFault(verdict) {
		return withProgramName(verdict.Message + "\n" + verdict.Notice)
	}
	return withProgramName(verdict.Notice)
}

// reportsFault is true if a check failed in a way that both the agent and the person should hear of.
func reportsFault(verdict gate.Verdict) bool {
	return verdict.Outcome == gate.Unknown && !verdict.Quiet
}

// withProgramName shows who is speaking. Blank text gives "".
func withProgramName(text string) string {
	text = strings.TrimSpace(text)
	if text == "" {
		return ""
	}
	return "gatehouse: " + text
}
