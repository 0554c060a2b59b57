package blastradius

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/conversation"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/markdown"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/textfile"
)

// When the person accepts a plan with "clear context", the host reports no approval. The conversation
// ends, and a new one starts and uses tools with no prompt before them. If the person
// leaves the plan unaccepted and clears the context, the new conversation begins with a prompt.

const proposalsKept = 8

var proposalList = project.Record[[]proposal]{Name: "proposals.json", Vouches: true}

// proposal is a plan that was put to the person, whose answer is not known.
type proposal struct {
	Conversation string `json:"conversation"`
	// File is where the host keeps the plan.
	File string `json:"file"`
	Text string `json:"text"`
	// Preview is what the person was told of it.
	Preview string `json:"preview,omitempty"`
	// Cleared is set once its conversation has ended by clearing the context.
	Cleared bool `json:"cleared,omitempty"`
}

// inheritedProposal was waiting for an answer when the context was cleared and this conversation began.
const inheritedProposal conversation.Part[*proposal] = "proposal"

// Proposals shows the person a proposed plan's files, and remembers the plan in case they accept it with a clear context.
var Proposals = event.Recorder{
	Name:     Name,
	Concerns: concernsProposals,
	Record:   recordProposal,
}

// ApprovalByClearing is a gate only so that it runs before the others. It blocks nothing.
var ApprovalByClearing = event.Gate{
	Name:      Name,
	Concerns:  mayShowApproval,
	Check:     checkApprovalByClearing,
	FailsOpen: true,
}

func concernsProposals(e *event.Event) bool {
	switch e.Kind {
	case gate.PlanProposed, gate.PlanApproved, gate.Prompted, gate.Stop, gate.Ended:
		return true
	case gate.Edited:
		// In plan mode the agent may write only its plan.
		return e.InPlanMode && len(e.Files) == 1 && isMarkdown(e.Files[0].Path)
	}
	return e.Cleared
}

func recordProposal(e *event.Event) (event.Note, error) {
	switch {
	case e.Kind == gate.PlanProposed:
		preview := previewOnce(e, e.Text)
		// If the person turns it down, what follows is another plan.
		e.Memory().Forget(previewTopic)
		return preview, saveProposal(e)
	case e.Kind == gate.Edited:
		// Claude Code does not show a notice about the proposal itself while it waits for the answer.
		text, _ := textfile.Read(e.Files[0].Path, markdown.SizeLimit)
		return previewOnce(e, text), nil
	case e.Kind == gate.Started:
		return event.Note{}, inheritProposal(e)
	case e.Cleared:
		return event.Note{}, markProposalCleared(e)
	}
	// The conversation went on or ended in another way, so the person has answered.
	return event.Note{}, forgetProposal(e.Project(), e.Conversation)
}

// loadProposals lists the proposals, oldest first. A damaged list is empty until the next proposal replaces it.
func loadProposals(p *project.Project) []proposal {
	proposals, _ := proposalList.Load(p)
	return proposals
}

func madeIn(conversation string) func(proposal) bool {
	return func(made proposal) bool { return made.Conversation == conversation }
}

func saveProposal(e *event.Event) error {
	p := e.Project()
	// A host may keep its plans in the project. Only the person's answer starts such a plan.
	file := p.Rel(project.Real(e.Name))
	forgetPlan(e, file)
	return proposalList.Amend(p, func(proposals *[]proposal) {
		all := slices.DeleteFunc(*proposals, madeIn(e.Conversation))
		all = append(all, proposal{Conversation: e.Conversation, File: e.Name, Text: e.Text, Preview: shownPreview.In(e.Memory())})
		*proposals = all[max(0, len(all)-proposalsKept):]
	})
}

func forgetProposal(p *project.Project, conversation string) error {
	if !slices.ContainsFunc(loadProposals(p), madeIn(conversation)) {
		return nil
	}
	return proposalList.Amend(p, func(proposals *[]proposal) {
		*proposals = slices.DeleteFunc(*proposals, madeIn(conversation))
	})
}

func markProposalCleared(e *event.Event) error {
	if !slices.ContainsFunc(loadProposals(e.Project()), madeIn(e.Conversation)) {
		return nil
	}
	return proposalList.Amend(e.Project(), func(proposals *[]proposal) {
		own := slices.IndexFunc(*proposals, madeIn(e.Conversation))
		if own >= 0 {
			(*proposals)[own].Cleared = true
		}
	})
}

// inheritProposal gives a conversation that begins with a clear context the proposal of the one
// that was cleared. If the host has not said which that was, it takes the newest.
func inheritProposal(e *event.Event) error {
	proposals := loadProposals(e.Project())
	if len(proposals) == 0 {
		return nil
	}
	inherited := proposals[len(proposals)-1]
	for _, made := range proposals {
		if made.Cleared {
			inherited = made
		}
	}
	inheritedProposal.Set(e.Memory(), &inherited)
	if !inherited.Cleared {
		// Its own conversation may still be waiting for the answer.
		return nil
	}
	return forgetProposal(e.Project(), inherited.Conversation)
}

func mayShowApproval(e *event.Event) bool {
	return !slices.Contains([]gate.Kind{gate.Started, gate.Resumed, gate.Ended, gate.Relayed}, e.Kind)
}

func checkApprovalByClearing(e *event.Event) (gate.Verdict, error) {
	p := e.Project()
	memory := e.Memory()
	if inheritedProposal.In(memory) == nil {
		return gate.Verdict{}, nil
	}
	// Tools may run side by side, and only one of them takes the proposal.
	var taken *proposal
	err := memory.Decide(func() {
		taken = inheritedProposal.In(memory)
		inheritedProposal.Set(memory, nil)
	})
	if err != nil || taken == nil {
		return gate.Verdict{}, err
	}
	text := taken.currentText()
	// A prompt approves the plan only if it is the plan, handed over to be carried out.
	isOtherPrompt := e.Kind == gate.Prompted && !strings.Contains(e.Text, strings.TrimSpace(text))
	if isOtherPrompt || e.InPlanMode {
		return gate.Verdict{}, nil
	}
	if err := forgetProposal(p, taken.Conversation); err != nil {
		return gate.Verdict{}, err
	}
	shownPreview.Set(memory, taken.Preview)
	note, err := approve(e, taken.File, text)
	return note.Verdict(), err
}

// currentText prefers the plan's file, because the person can edit it before they accept.
func (made proposal) currentText() string {
	if !filepath.IsAbs(made.File) || filepath.Ext(project.Real(made.File)) != ".md" {
		return made.Text
	}
	text, err := textfile.Read(made.File, markdown.SizeLimit)
	if err != nil || strings.TrimSpace(text) == "" {
		return made.Text
	}
	return text
}
