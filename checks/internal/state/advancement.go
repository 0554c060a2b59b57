package state

import (
	"slices"
	"strings"
	"unicode"

	"github.com/gatehouse/gatehouse/checks/gate"
)

// AsksToAdvance reports whether an action asks iSDLC to move to the next phase.
func AsksToAdvance(action gate.Action) bool {
	switch action.Kind {
	case gate.Delegate:
		return strings.Contains(strings.ToLower(action.Name), "orchestrator") &&
			says(action.Text, "advance", "gate", "next phase", "proceed", "move to phase", "progress to")
	case gate.UseSkill:
		words := slices.DeleteFunc(strings.Fields(strings.ToLower(action.Text)), func(word string) bool { return word[0] == '-' })
		return strings.EqualFold(action.Name, "isdlc") && says(action.Text, "advance", "gate") &&
			(len(words) == 0 || words[0] != "analyze" && words[0] != "add")
	}
	return false
}

// says matches whole words, so that "investigate" is not "gate".
func says(text string, phrases ...string) bool {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	spaced := " " + strings.Join(words, " ") + " "
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(spaced, " "+phrase+" ") })
}
