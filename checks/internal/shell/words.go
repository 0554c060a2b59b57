package shell

import (
	"os"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Unknown stands for text that only running the shell could tell. It is a
// private-use character, so that it survives being parsed again by an inner shell.
const Unknown = "\ue000"

// fields expands a word, splitting it where it is one unquoted variable or has a list in braces.
func (s *scope) fields(word *syntax.Word) []string {
	if _, bare := word.Parts[0].(*syntax.ParamExp); bare && len(word.Parts) == 1 {
		return strings.Fields(s.expand(word))
	}
	text := s.expand(word)
	for _, part := range word.Parts {
		if plain, ok := part.(*syntax.Lit); ok && len(text) <= longestPath {
			_, rest, _ := strings.Cut(plain.Value, "{")
			if list, _, closed := strings.Cut(rest, "}"); closed && isShortList(list) {
				return alternatives(text, list)
			}
		}
	}
	return []string{text}
}

func isShortList(list string) bool {
	const mostItems = 32
	commas := strings.Count(list, ",")
	return commas > 0 && commas < mostItems && !strings.ContainsAny(list, `{\`)
}

func alternatives(text, list string) (words []string) {
	before, after, _ := strings.Cut(text, "{"+list+"}")
	for item := range strings.SplitSeq(list, ",") {
		words = append(words, before+item+after)
	}
	return words
}

func (s *scope) expand(word *syntax.Word) string {
	text := s.join(word.Parts, "")
	if first, ok := word.Parts[0].(*syntax.Lit); ok && (first.Value == "~" || strings.HasPrefix(first.Value, "~/")) {
		home, _ := os.UserHomeDir()
		return home + text[1:]
	}
	return text
}

// join concatenates parts. A backslash escapes the characters in escapable or, if that is empty, any.
func (s *scope) join(parts []syntax.WordPart, escapable string) string {
	var text strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			text.WriteString(unescape(part.Value, escapable))
		case *syntax.SglQuoted:
			text.WriteString(part.Value)
		case *syntax.DblQuoted:
			text.WriteString(s.join(part.Parts, "$`\"\\"))
		case *syntax.ParamExp:
			text.WriteString(s.variable(part))
		default:
			text.WriteString(Unknown)
		}
	}
	return text.String()
}

func (s *scope) variable(use *syntax.ParamExp) string {
	if use.Param == nil || use.Exp != nil || use.Repl != nil || use.Slice != nil || use.Index != nil || use.Length || use.Excl {
		return Unknown
	}
	value, known := s.variables[use.Param.Value]
	if !known && use.Param.Value == "PWD" {
		value, known = s.dir, s.dir != ""
	}
	if *s.expanded += len(value); !known || *s.expanded > expansionLimit {
		return Unknown
	}
	return value
}

func unescape(text, escapable string) string {
	var plain strings.Builder
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) && (escapable == "" || strings.IndexByte(escapable, text[i+1]) >= 0) {
			i++
		}
		plain.WriteByte(text[i])
	}
	return plain.String()
}

// input returns what a here-document or here-string feeds to a statement.
func (s *scope) input(statement *syntax.Stmt) string {
	for _, redirect := range statement.Redirs {
		switch {
		case redirect.Op == syntax.WordHdoc:
			return s.expand(redirect.Word) + "\n"
		case redirect.Hdoc == nil:
		case redirect.Word.Lit() == "" || strings.Contains(redirect.Word.Lit(), `\`):
			// A quoted delimiter keeps the body as it is.
			return redirect.Hdoc.Lit()
		default:
			return s.join(redirect.Hdoc.Parts, "$`\\")
		}
	}
	return ""
}

// Quote makes one shell word of any text, for a command that a message suggests.
func Quote(text string) string {
	quoted, err := syntax.Quote(text, syntax.LangBash)
	if err != nil {
		return "''"
	}
	return quoted
}
