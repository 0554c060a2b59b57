package tdd

import (
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/tddguard"
)

// Prompts obeys the commands that only the person can give, by typing them as a prompt.
var Prompts = event.Gate{
	Name:      Name,
	Doc:       "Obeys the prompts that switch the TDD gate on or off, or that allow one blocked edit.",
	FailsOpen: true,
	Concerns:  func(e *event.Event) bool { return e.Kind == gate.Prompted },
	Check:     obeyPrompt,
}

func obeyPrompt(e *event.Event) (gate.Verdict, error) {
	prompt := normalisePrompt(e.Text)
	switch prompt {
	case "gatehouse tdd on":
		return switchByPrompt(e, true)
	case "gatehouse tdd off":
		return switchByPrompt(e, false)
	case tddguard.PromptOn, tddguard.PromptOff:
		on := prompt == tddguard.PromptOn
		verdict, err := switchByPrompt(e, on)
		verdict.Message = tddguard.SwitchMessage(on)
		return verdict, err
	case "gatehouse allow":
		return allowBlockedEdit(e)
	default:
		return gate.Verdict{}, endAllowance(e)
	}
}

// normalisePrompt returns the start of a prompt in lower case, with single spaces.
func normalisePrompt(text string) string {
	// Every command is shorter than this, and a prompt can be very long.
	const maxLength = 100
	words := strings.Fields(text[:min(len(text), maxLength)])
	return strings.ToLower(strings.Join(words, " "))
}

func switchByPrompt(e *event.Event, on bool) (gate.Verdict, error) {
	verdict, err := Switch(e, on)
	// The prompt is blocked so that it does not go on to the model.
	verdict.Outcome = gate.Block
	return verdict, err
}

// Switch turns the gate on or off for this worktree.
func Switch(e *event.Event, on bool) (gate.Verdict, error) {
	c := checkerFor(e)
	c.enabled = on
	c.guardConfig.Enabled = &on
	err := c.data.SaveConfig(c.guardConfig)
	if on {
		return gate.Verdict{Message: "The TDD gate is on for this worktree."}, err
	}
	return gate.Verdict{Message: "The TDD gate is off for this worktree."}, err
}
