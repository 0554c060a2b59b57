package shell

import (
	"strings"

	"github.com/gatehouse/gatehouse/checks/hostpath"
	"mvdan.cc/sh/v3/syntax"
)

// The characters that a backslash escapes, in each kind of text.
const (
	escapesAnything       = ""
	escapesInDoubleQuotes = "$`\"\\"
	escapesInHereDocument = "$`\\"
)

// maxBraceItems is the length of the longest list, as in {a,b}, that is expanded.
const maxBraceItems = 32

// expandToFields expands a word into arguments. An unquoted variable or a list in braces can give several.
func (s *scope) expandToFields(word *syntax.Word) []string {
	text := s.expand(word)
	_, startsWithVariable := word.Parts[0].(*syntax.ParamExp)
	if startsWithVariable && len(word.Parts) == 1 {
		return strings.Fields(text)
	}
	if list, ok := firstBraceList(word); ok && len(text) <= maxPathBytes {
		return expandBraceList(text, list)
	}
	return []string{text}
}

// firstBraceList returns the "a,b" of an unquoted {a,b}. Nested and escaped lists are left as they are.
func firstBraceList(word *syntax.Word) (string, bool) {
	for _, part := range word.Parts {
		unquoted, ok := part.(*syntax.Lit)
		if !ok {
			continue
		}
		_, afterBrace, _ := strings.Cut(unquoted.Value, "{")
		list, _, closed := strings.Cut(afterBrace, "}")
		items := strings.Count(list, ",") + 1
		if !closed || strings.ContainsAny(list, `{\`) {
			continue
		}
		if items > 1 && items <= maxBraceItems {
			return list, true
		}
	}
	return "", false
}

func expandBraceList(text, list string) []string {
	before, after, _ := strings.Cut(text, "{"+list+"}")
	var words []string
	for item := range strings.SplitSeq(list, ",") {
		words = append(words, before+item+after)
	}
	return words
}

// expand removes a word's quotes and fills in its variables and a leading ~.
func (s *scope) expand(word *syntax.Word) string {
	text := s.expandParts(word.Parts, escapesAnything)
	if startsWithHome(word) {
		return hostpath.ExpandHome(text)
	}
	return text
}

func startsWithHome(word *syntax.Word) bool {
	first, ok := word.Parts[0].(*syntax.Lit)
	return ok && (first.Value == "~" || strings.HasPrefix(first.Value, "~/"))
}

func (s *scope) expandParts(parts []syntax.WordPart, escapes string) string {
	var text strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			text.WriteString(unescape(part.Value, escapes))
		case *syntax.SglQuoted:
			text.WriteString(part.Value)
		case *syntax.DblQuoted:
			text.WriteString(s.expandParts(part.Parts, escapesInDoubleQuotes))
		case *syntax.ParamExp:
			text.WriteString(s.valueOf(part))
		default:
			text.WriteString(Unknown)
		}
	}
	return text.String()
}

// unescape removes each backslash that comes before one of the characters in escapes.
func unescape(text, escapes string) string {
	isEscapable := func(char byte) bool {
		return escapes == escapesAnything || strings.IndexByte(escapes, char) >= 0
	}
	var plain strings.Builder
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) && isEscapable(text[i+1]) {
			i++
		}
		plain.WriteByte(text[i])
	}
	return plain.String()
}
