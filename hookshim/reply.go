package hookshim

import (
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
)

// reply has the keys that any host reads. Nothing here ever says "allow", which
// would skip the user's own permission prompt.
type reply struct {
	Decision string `json:"decision,omitempty"`
	Reason   string `json:"reason,omitempty"`
	// Continue, when false, drops a prompt and shows StopReason to the person.
	Continue   *bool  `json:"continue,omitempty"`
	StopReason string `json:"stopReason,omitempty"`
	// SystemMessage reaches the person and not the agent.
	SystemMessage string   `json:"systemMessage,omitempty"`
	Specific      specific `json:"hookSpecificOutput,omitzero"`
}

type specific struct {
	Event      string `json:"hookEventName"`
	Permission string `json:"permissionDecision,omitempty"`
	Reason     string `json:"permissionDecisionReason,omitempty"`
	// Context reaches the agent and not the person.
	Context string `json:"additionalContext,omitempty"`
}

// cannotAsk ends the reason when a host has no way to put a question to the person.
const cannotAsk = "\nOnly the user may do this. Leave it, or ask them to do it themselves."

// commonReply is what all hosts understand, and all that some do.
func commonReply(call hookCall, verdict gate.Verdict) reply {
	forAgent, forPerson := audiences(verdict)
	r := reply{SystemMessage: forPerson}
	switch {
	case verdict.Outcome == gate.Block && call.Kind != gate.Edited:
		if r.Decision, r.Reason = "block", forAgent; verdict.AsksPerson {
			r.Reason += cannotAsk
		}
	case forAgent != "" && call.Kind != "" && call.Kind != gate.Stop:
		// A block after a tool would replace its result, and context at a stop would keep the agent going.
		r.Specific = specific{Event: call.event, Context: forAgent}
	}
	return r
}

// audiences splits a verdict into what the agent and the person are told.
func audiences(verdict gate.Verdict) (forAgent, forPerson string) {
	agent, person := verdict.Warnings, []string{verdict.Notice}
	switch {
	case verdict.Outcome == gate.Block:
		return strings.TrimSpace(verdict.Message + "\n\n" + strings.Join(agent, "\n")), signed(person)
	case verdict.Outcome == gate.Unknown && !verdict.Quiet:
		agent, person = append([]string{verdict.Message}, agent...), append([]string{verdict.Message}, person...)
	}
	return signed(agent), signed(person)
}

func signed(lines []string) string {
	if text := strings.TrimSpace(strings.Join(lines, "\n")); text != "" {
		return "gatehouse: " + text
	}
	return ""
}
