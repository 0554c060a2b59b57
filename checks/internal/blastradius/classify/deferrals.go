package classify

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Deferrals maps each path that is marked deferred to its reason, which may be blank.
type Deferrals map[string]string

// ReasonFor finds an item's deferral under any of its names.
func (d Deferrals) ReasonFor(it Item) (string, bool) {
	for _, name := range it.Names() {
		if reason, ok := d[name]; ok {
			return reason, true
		}
	}
	return "", false
}

var placeholderReasons = []string{
	"todo", "to do", "tbd", "tba", "wip", "fixme", "n a", "na", "none", "null", "nil", "undefined", "unknown",
	"no", "ok", "test", "later", "skip", "skipped", "defer", "deferred", "because", "placeholder",
	"reason", "no reason", "some reason", "your reason", "reason here", "your reason here",
	"rationale", "rationale for deferral", "why", "why it can wait", "lorem ipsum", "asdf", "foo",
}

// IsPlaceholderReason reports whether text fills the space for a reason without giving one.
func IsPlaceholderReason(reason string) bool {
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	words := strings.Join(strings.FieldsFunc(strings.ToLower(reason), isSeparator), " ")
	first, _ := utf8.DecodeRuneInString(words)

	isOneRepeatedLetter := strings.Trim(words, string(first)+" ") == ""
	isTemplate := strings.HasPrefix(reason, "<") && strings.Index(reason, ">") == len(reason)-1
	return isOneRepeatedLetter || isTemplate || slices.Contains(placeholderReasons, words)
}
