package tdd

import (
	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/catches"
	"github.com/gatehouse/gatehouse/checks/internal/conversation"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/report"
)

// blockedEdit is the last edit that the gate blocked in a conversation.
type blockedEdit struct {
	File string `json:"file,omitempty"`
	// Allowed is set by the prompt "gatehouse allow". It lasts for one edit of File, or until the next prompt.
	Allowed bool `json:"allowed,omitempty"`
}

const lastBlockedEdit conversation.Part[blockedEdit] = "tdd_block"

// blockUnlessAllowed blocks an edit and remembers it. If the person has allowed the edit, it passes once.
func (c *checker) blockUnlessAllowed(name, finding, next string) gate.Verdict {
	memory := c.event.Memory()
	last := lastBlockedEdit.In(memory)
	if !last.Allowed {
		lastBlockedEdit.Set(memory, blockedEdit{File: name})
	} else if last.File == name {
		lastBlockedEdit.Set(memory, blockedEdit{})
		catches.EditPassed(c.event, name, report.Accepted)
		return gate.Verdict{Message: gate.Printable(name) + " was let through by the user."}
	}
	catches.EditBlocked(c.event, name, gate.Printable(finding))
	return gate.Verdict{
		Outcome: gate.Block,
		Message: gate.Printable(finding) +
			"\nNext: " + gate.Printable(next) +
			"\nIf the rule is wrong here, say why; the user can let this edit through by typing: gatehouse allow",
	}
}

func allowBlockedEdit(e *event.Event) (gate.Verdict, error) {
	last := lastBlockedEdit.In(e.Memory())
	if last.File == "" {
		return gate.Verdict{
			Outcome: gate.Block,
			Message: "The TDD gate has blocked no edit in this conversation, so there is none to allow.",
		}, nil
	}
	last.Allowed = true
	lastBlockedEdit.Set(e.Memory(), last)
	name := gate.Printable(last.File)
	return gate.Verdict{
		Notice: "One edit of " + name + " will be let through.",
		Warnings: []string{
			"The user allows the edit of " + name + " that the TDD gate blocked. Make it again now, and go on.",
		},
	}, nil
}

// endAllowance withdraws an allowance that was not used.
func endAllowance(e *event.Event) {
	if lastBlockedEdit.In(e.Memory()).Allowed {
		lastBlockedEdit.Set(e.Memory(), blockedEdit{})
	}
}
