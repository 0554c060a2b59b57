package tdd

import (
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
)

// Prompts obeys what only the person can say: tdd-guard on or off, gatehouse tdd on or off, and gatehouse allow.
var Prompts = event.Gate{
	Name:      Name,
	FailsOpen: true,
	Concerns:  func(e *event.Event) bool { return e.Kind == gate.Prompted },
	Check: func(e *event.Event) (gate.Verdict, error) {
		typed := strings.ToLower(strings.Join(strings.Fields(e.Text[:min(len(e.Text), 100)]), " "))
		switch {
		case slices.Contains([]string{"tdd-guard on", "tdd-guard off", "gatehouse tdd on", "gatehouse tdd off"}, typed):
			verdict, err := Switch(e, strings.HasSuffix(typed, " on"))
			// The block keeps the prompt from the model.
			verdict.Outcome = gate.Block
			return verdict, err
		case typed == "gatehouse allow":
			return allow(e)
		}
		if last, _ := project.Load[blocked](e.Project(), blockedFile(e)); last.Allowed {
			return gate.Verdict{}, project.Save(e.Project(), blockedFile(e), blocked{})
		}
		return gate.Verdict{}, nil
	},
}

// blocked is a conversation's last blocked edit. An allowance lasts for one edit of that file, or until the next prompt.
type blocked struct {
	File    string `json:"file,omitempty"`
	Allowed bool   `json:"allowed,omitempty"`
}

func blockedFile(e *event.Event) string {
	return project.TDDBlocks.Record(e.Conversation)
}

func allow(e *event.Event) (gate.Verdict, error) {
	last, _ := project.Load[blocked](e.Project(), blockedFile(e))
	if last.File == "" {
		return gate.Verdict{Outcome: gate.Block, Message: "The TDD gate has blocked no edit in this conversation, so there is none to allow."}, nil
	}
	name := gate.Printable(last.File)
	return gate.Verdict{
		Notice:   "One edit of " + name + " will be let through.",
		Warnings: []string{"The user allows the edit of " + name + " that the TDD gate blocked. Make it again now, and go on."},
	}, project.Save(e.Project(), blockedFile(e), blocked{File: last.File, Allowed: true})
}

// unlessAllowed blocks an edit, or uses up the person's allowance for it.
func (g *guard) unlessAllowed(name, finding, next string) gate.Verdict {
	verdict := gate.Verdict{Outcome: gate.Block, Message: gate.Printable(finding) + "\nNext: " + gate.Printable(next) +
		"\nIf the rule is wrong here, say why; the user can let this edit through by typing: gatehouse allow"}
	_ = project.Amend(g.p, blockedFile(g.e), func(last *blocked) {
		if last.Allowed && last.File == name {
			verdict, *last = gate.Verdict{Message: gate.Printable(name) + " was let through by the user."}, blocked{}
		} else if !last.Allowed {
			last.File = name
		}
	})
	return verdict
}
