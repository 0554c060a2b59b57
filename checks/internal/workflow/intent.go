package workflow

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
)

var (
	setupWords       = []string{"discover", "constitution", "init", "setup", "configure", "new project", "install", "status"}
	advancementWords = []string{"advance", "gate", "next phase", "proceed", "move to phase", "progress to"}
)

// text is what a delegation or a skill call says, in lower case and with single spaces.
type text string

func textOf(e *event.Event) text {
	return text(strings.Join(strings.Fields(strings.ToLower(e.Text+" "+e.Description)), " "))
}

// says matches whole words, so that "investigate" is not "gate".
func (t text) says(phrases ...string) bool {
	inWord := func(r rune, _ int) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' }
	return slices.ContainsFunc(phrases, func(phrase string) bool {
		for from := 0; phrase != ""; from++ {
			at := strings.Index(string(t[from:]), phrase)
			if at < 0 {
				break
			}
			from += at
			if !inWord(utf8.DecodeLastRuneInString(string(t[:from]))) && !inWord(utf8.DecodeRuneInString(string(t[from+len(phrase):]))) {
				return true
			}
		}
		return false
	})
}

// unqualified drops the plugin from the name of an agent or a skill.
func unqualified(name string) string {
	return strings.ToLower(strings.Trim(name[strings.LastIndex(name, ":")+1:], "/ "))
}

// seemsToAdvance reports whether the words ask for the next phase. A delegation
// that uses them still does not, which only the manifest can tell.
func seemsToAdvance(e *event.Event) bool {
	switch e.Kind {
	case gate.Delegate:
		return strings.Contains(unqualified(e.Name), "orchestrator") && taskSays(e, advancementWords...)
	case gate.UseSkill:
		said := textOf(e)
		words := slices.DeleteFunc(strings.Fields(string(said)), func(word string) bool { return word[0] == '-' })
		return unqualified(e.Name) == "isdlc" && said.says("advance", "gate") && !said.says(setupWords...) &&
			(len(words) == 0 || !slices.Contains([]string{"analyze", "add"}, strings.TrimFunc(words[0], unicode.IsPunct)))
	}
	return false
}

// taskSays reports whether a task that is no setup work says one of the phrases.
func taskSays(e *event.Event, phrases ...string) bool {
	if e.Kind != gate.Delegate {
		return false
	}
	said := textOf(e)
	return said.says(phrases...) && !said.says(setupWords...)
}
