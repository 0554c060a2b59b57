package isdlc

import (
	"slices"
	"strings"
	"unicode"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/workflow/phase"
)

var (
	setupPhrases   = []string{"discover", "constitution", "init", "setup", "configure", "new project", "install", "status"}
	advancePhrases = []string{"advance", "gate", "next phase", "proceed", "move to phase", "progress to"}
	handOffPhrases = []string{"delegate", "hand off", "hand-off", "handoff", "phase complete", "declare complete"}

	completionPhrases = []string{
		"phase complete", "phase done", "phase finished", "ready for gate", "gate validation", "submit for review",
		"finalize artifacts", "declare complete", "mark as complete",
		"implementation complete", "testing complete", "requirements complete",
	}
)

// promptOf is what a task or a skill call says, in lower case and with single spaces.
func promptOf(e *event.Event) string {
	words := strings.Fields(strings.ToLower(e.Text + " " + e.Description))
	return strings.Join(words, " ")
}

func isTask(e *event.Event) bool { return e.Kind == gate.Delegate }

func isSetup(prompt string) bool { return phase.ContainsPhrase(prompt, setupPhrases...) }

// taskMentions reports whether the event is a task, other than setup work, that has one of the phrases.
func taskMentions(e *event.Event, phrases ...string) bool {
	if !isTask(e) {
		return false
	}
	prompt := promptOf(e)
	return phase.ContainsPhrase(prompt, phrases...) && !isSetup(prompt)
}

// asksToAdvance reports whether the words ask for the next phase.
// A delegation may use the same words; see [unlessDelegation].
func asksToAdvance(e *event.Event) bool {
	switch e.Kind {
	case gate.Delegate:
		return strings.Contains(withoutPlugin(e.Name), "orchestrator") && taskMentions(e, advancePhrases...)
	case gate.UseSkill:
		return withoutPlugin(e.Name) == "isdlc" && skillAsksToAdvance(promptOf(e))
	}
	return false
}

func skillAsksToAdvance(arguments string) bool {
	// These two take a description, which may have any words in it.
	action := skillAction(arguments)
	if action == "analyze" || action == "add" {
		return false
	}
	return phase.ContainsPhrase(arguments, "advance", "gate") && !isSetup(arguments)
}

// skillAction is the first argument that is not a flag.
func skillAction(arguments string) string {
	for word := range strings.FieldsSeq(arguments) {
		if !strings.HasPrefix(word, "-") {
			return strings.TrimFunc(word, unicode.IsPunct)
		}
	}
	return ""
}

func asksToMoveOn(e *event.Event) bool {
	return asksToAdvance(e) || taskMentions(e, advancePhrases...) || taskMentions(e, handOffPhrases...)
}

func claimsCompletion(e *event.Event) bool {
	if !isTask(e) {
		return false
	}
	claims := slices.Clone(completionPhrases)
	// A claim may also have the phase's number, as in "phase 06 complete".
	for _, following := range strings.Split(promptOf(e), "phase ")[1:] {
		word, _, _ := strings.Cut(following, " ")
		if word != "" && len(word) <= 2 && hasOnlyDigits(word) {
			claims = append(claims, "phase "+word+" complete")
		}
	}
	slices.Sort(claims)
	return taskMentions(e, slices.Compact(claims)...)
}

func hasOnlyDigits(text string) bool { return strings.Trim(text, "0123456789") == "" }
