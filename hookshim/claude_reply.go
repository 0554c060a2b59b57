package hookshim

import (
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
)

// claudeOutput is a reply to Claude Code. It has no way to say "allow", which
// would skip the user's own permission prompt.
type claudeOutput struct {
	Decision string `json:"decision,omitempty"`
	Reason   string `json:"reason,omitempty"`
	// Continue, when false, drops a prompt and shows StopReason to the person.
	Continue   *bool  `json:"continue,omitempty"`
	StopReason string `json:"stopReason,omitempty"`
	// SystemMessage reaches the person and not the agent.
	SystemMessage string         `json:"systemMessage,omitempty"`
	Specific      claudeSpecific `json:"hookSpecificOutput,omitzero"`
}

type claudeSpecific struct {
	Event      string `json:"hookEventName"`
	Permission string `json:"permissionDecision,omitempty"`
	Reason     string `json:"permissionDecisionReason,omitempty"`
	// Context reaches the agent and not the person.
	Context string `json:"additionalContext,omitempty"`
}

func claudeReply(call hookCall, verdict gate.Verdict) claudeOutput {
	forAgent, forPerson := audiences(verdict)
	reply := claudeOutput{SystemMessage: forPerson}
	switch {
	case verdict.Outcome == gate.Block && call.event == "PreToolUse":
		reply.Specific = claudeSpecific{Event: call.event, Permission: "deny", Reason: forAgent}
	case verdict.Outcome == gate.Block && call.Kind == gate.Prompted:
		reply.Continue, reply.Reason, reply.StopReason = new(false), forAgent, forAgent
	case verdict.Outcome == gate.Block:
		reply.Decision, reply.Reason = "block", forAgent
	case forAgent != "" && call.Kind != "" && call.Kind != gate.Stop:
		// Context given at a stop would keep the agent going.
		reply.Specific = claudeSpecific{Event: call.event, Context: forAgent}
	}
	return reply
}

// audiences splits a verdict into what the agent and the person are told.
func audiences(verdict gate.Verdict) (forAgent, forPerson string) {
	agent, person := verdict.Warnings, []string{verdict.Notice}
	switch verdict.Outcome {
	case gate.Block:
		return strings.TrimSpace(verdict.Message + "\n\n" + strings.Join(agent, "\n")), signed(person)
	case gate.Unknown:
		if verdict.Quiet {
			break
		}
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
