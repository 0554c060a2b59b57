package phase

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// ContainsPhrase reports whether text has one of the phrases as whole words, so that "investigate" is not "gate".
func ContainsPhrase(text string, phrases ...string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool { return containsWhole(text, phrase) })
}

func containsWhole(text, phrase string) bool {
	if phrase == "" {
		return false
	}
	for start := 0; ; start++ {
		offset := strings.Index(text[start:], phrase)
		if offset < 0 {
			return false
		}
		start += offset
		before, _ := utf8.DecodeLastRuneInString(text[:start])
		after, _ := utf8.DecodeRuneInString(text[start+len(phrase):])
		if !isWordRune(before) && !isWordRune(after) {
			return true
		}
	}
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' }
