package tdd

import (
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/hosts"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
	"github.com/gatehouse/gatehouse/checks/internal/tddguard"
)

const (
	promptOn    = "gatehouse tdd on"
	promptOff   = "gatehouse tdd off"
	promptAllow = "gatehouse allow"
)

// Prompts obeys the commands that only the person can give, by typing them as a prompt.
var Prompts = event.Gate{
	Name:      Name,
	FailsOpen: true,
	Concerns:  func(e *event.Event) bool { return e.Kind == gate.Prompted || e.Kind == gate.Relayed },
	Check:     obeyPrompt,
}

// NestedPrompts covers an agent that starts another host, whose hook would take the prompt for the person's.
var NestedPrompts = event.Gate{
	Name:     Name,
	Concerns: startsHost,
	Check:    checkNestedPrompt,
}

func startsHost(e *event.Event) bool {
	if e.Kind != gate.Run {
		return false
	}
	commands, _ := e.Commands()
	return slices.ContainsFunc(commands, func(command shell.Command) bool {
		return slices.ContainsFunc(hosts.All, func(host *hosts.Host) bool { return host.Name == command.Name })
	})
}

func checkNestedPrompt(e *event.Event) (gate.Verdict, error) {
	commands, _ := e.Commands()
	// Any command of the line may pipe the prompt to the host.
	for _, command := range commands {
		for _, text := range append([]string{command.Input, strings.Join(command.Args, " ")}, command.Args...) {
			if loosensGate(strings.TrimPrefix(text, "--prompt=")) {
				message := "gatehouse: this gives another agent a prompt that loosens the TDD gate. It needs the user's consent."
				return gate.Verdict{Outcome: gate.Block, AsksPerson: true, Message: message}, nil
			}
		}
	}
	return gate.Verdict{}, nil
}

func loosensGate(prompt string) bool {
	return slices.Contains([]string{promptOff, promptAllow, tddguard.PromptOff}, normalisePrompt(prompt))
}

// ignoreRelayedPrompt tells the person of a command that is not obeyed, in case they did type the same words.
func ignoreRelayedPrompt(prompt string) gate.Verdict {
	if !loosensGate(prompt) {
		return gate.Verdict{}
	}
	notice := `The prompt "` + normalisePrompt(prompt) + `" was sent or scheduled by an agent, so it changes nothing. ` +
		"If you typed it, type it again with other capitals."
	return gate.Verdict{Notice: notice}
}

func obeyPrompt(e *event.Event) (gate.Verdict, error) {
	if e.Kind == gate.Relayed {
		return ignoreRelayedPrompt(e.Text), nil
	}
	prompt := normalisePrompt(e.Text)
	switch prompt {
	case promptOn:
		return switchByPrompt(e, true)
	case promptOff:
		return switchByPrompt(e, false)
	case tddguard.PromptOn, tddguard.PromptOff:
		on := prompt == tddguard.PromptOn
		verdict, err := switchByPrompt(e, on)
		verdict.Message = tddguard.SwitchMessage(on)
		return verdict, err
	case promptAllow:
		return allowBlockedEdit(e)
	default:
		endAllowance(e)
		return gate.Verdict{}, nil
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
