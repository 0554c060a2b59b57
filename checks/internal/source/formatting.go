package source

import (
	"go/format"
	"slices"
	"strings"
	"unicode"
)

// DiffersOnlyInLayout reports whether two texts of a file differ in nothing but layout, quote style and plain comments.
// In doubt they differ, so the comparison is stricter than that of [Tokens.Key].
func DiffersOnlyInLayout(file, before, after string) bool {
	language := LanguageOf(file)
	if language == nil || !language.haveSameWords(before, after) {
		return false
	}
	if language == golang {
		return isSameGo(before, after)
	}
	return language.isSameCode(before, after)
}

// isSameGo also allows what else gofmt does, such as sorting imports. A line break can be a syntax error.
func isSameGo(before, after string) bool {
	if golang.isSameCode(before, after) {
		return golang.validate(before) == nil && golang.validate(after) == nil
	}
	formatted := [2]string{before, after}
	for i, text := range formatted {
		result, err := format.Source([]byte(text))
		if err != nil {
			return false
		}
		formatted[i] = string(result)
	}
	return golang.isSameCode(formatted[0], formatted[1])
}

// haveSameWords is a quick way to tell most edits from formatting: it reads only up to the first word that differs.
func (l *Language) haveSameWords(before, after string) bool {
	first := l.scanFromFixedWords(before)
	second := l.scanFromFixedWords(after)
	for {
		word := first.nextWord()
		if word != second.nextWord() {
			return false
		}
		if word == "" {
			return true
		}
	}
}

// scanFromFixedWords passes over the imports of Go, which gofmt sorts.
func (l *Language) scanFromFixedWords(text string) *scanner {
	s := &scanner{lexicon: &l.lexicon, text: text, next: Token{Line: 1, startsLine: true}}
	for word := s.nextWord(); l == golang && word != "" && word != "func"; {
		word = s.nextWord()
	}
	return s
}

// nextWord returns "" at the end of the text, and at a fault in it.
func (s *scanner) nextWord() string {
	for s.position < len(s.text) && s.err == nil {
		// The scanner looks back only one token.
		s.tokens = append(s.tokens[:0], s.tokens[max(0, len(s.tokens)-1):]...)
		count := len(s.tokens)
		s.step()
		if len(s.tokens) > count && s.tokens[count].Kind == Word {
			return s.tokens[count].Text
		}
	}
	return ""
}

func (l *Language) isSameCode(before, after string) bool {
	first, firstErr := l.withoutLayout(before)
	second, secondErr := l.withoutLayout(after)
	return firstErr == nil && secondErr == nil && slices.Equal(first, second)
}

// withoutLayout lists a file's tokens and directives in a form that no formatter changes.
func (l *Language) withoutLayout(text string) ([]string, error) {
	tokens, directives, err := l.scanExactly(strings.ReplaceAll(text, "\r\n", "\n"))
	if err == nil && l == python {
		tokens, err = bracesFromIndentation(tokens)
	}
	if err == nil {
		err = matchBrackets(tokens)
	}
	if err != nil {
		return nil, err
	}
	l.markOptionalSigns(tokens)
	var parts []string
	for i, t := range tokens {
		if t.Kind != Block {
			parts = append(parts, l.gapBefore(tokens, i)...)
			parts = append(parts, directives[0]...)
			directives = directives[1:]
		}
		switch {
		case t.isFormatting:
		case l == python && isDocstring(tokens, i):
			parts = append(parts, `"`+strings.Join(strings.Fields(t.Text[1:]), " "))
		case l == python && continuesString(tokens, i):
			_, text, _ := strings.Cut(t.Text, `"`)
			parts[len(parts)-1] += text
		default:
			parts = append(parts, t.Text)
		}
	}
	return append(parts, directives[0]...), nil
}

// scanExactly returns the tokens as they are written, and the directives before each of them and before the end.
func (l *Language) scanExactly(text string) (Tokens, [][]string, error) {
	s := scanner{lexicon: &l.lexicon, text: text, next: Token{Line: 1, startsLine: true}}
	var directives [][]string
	var pending []string
	// The comments after a directive may belong to it, as an example's output does.
	followsDirective := false
	// The comment above this import is C code.
	keepsComments := l == golang && strings.Contains(text, `"C"`)
	hasMarkup := l == javascript && containsAny(text, []string{"</", "/>"})
	for s.position < len(text) && s.err == nil {
		start, count := s.position, len(s.tokens)
		if hasMarkup && text[start] == '<' && s.expectsValue("return default yield") {
			// The scanner cannot tell JSX's text from code, so the rest must stay as it is.
			s.emit(Directive, s.rest(), len(s.rest()))
		} else {
			s.step()
		}
		written := text[start:min(s.position, len(text))]
		isComment := hasAnyPrefix(written, l.lexicon.lineComments) || strings.HasPrefix(written, "/*")
		switch {
		case len(s.tokens) > count:
			l.restore(&s.tokens[count], written)
			directives = append(directives, pending)
			pending = nil
			followsDirective = false
		case strings.Trim(written, " \t\n\\") == "":
		case !isComment: // a here-document's text
			pending = append(pending, written)
		case keepsComments, followsDirective, isDirective(written):
			pending = append(pending, written)
			followsDirective = true
		}
	}
	return s.tokens, append(directives, pending), s.err
}

// isDirective reports whether a program may read a comment.
func isDirective(comment string) bool {
	body := strings.TrimLeft(comment, "/#*")
	firstWord, _, _ := strings.Cut(strings.TrimSpace(body), " ")
	switch {
	case hasAnyPrefix(comment, []string{"#!", "///"}): // a shebang, Rust's doc tests and TypeScript's references
		return true
	case comment[0] == '/' && body != "" && !unicode.IsSpace(rune(body[0])): // //export Add
		return true
	case strings.Contains(firstWord, ":") && isLower(firstWord[0]): // # type: ignore, # frozen_string_literal: true
		return true
	}
	return containsAny(strings.ToLower(body), []string{
		"@", ">>>", "```", "-*-", "+build", "output:", "coding=", "noqa", "eslint-", "biome-", "istanbul ", "c8 ", "v8 ", "webpack",
	})
}

// restore gives a token the text that it was written with, less the choice of quotes where that means nothing.
func (l *Language) restore(t *Token, written string) {
	if t.Kind != String && t.Kind != Template {
		t.Text = written
		return
	}
	// As a template, a docstring is not dropped.
	t.Kind = Template
	prefix, _, _ := strings.Cut(strings.ReplaceAll(written, "'", `"`), `"`)
	if l.isQuoteStyleFree(prefix, written) {
		t.Text = prefix + `"` + t.Text
	} else {
		t.Text = written + t.Text
	}
}

// isQuoteStyleFree reports whether a string would mean the same between the other quotes.
func (l *Language) isQuoteStyleFree(prefix, written string) bool {
	switch l {
	case javascript:
		return prefix == ""
	case python:
		return !strings.ContainsAny(prefix, "rR") || !containsAny(written, []string{`\'`, `\"`})
	case ruby, php:
		return prefix == "" && !strings.ContainsAny(written, `\#$`)
	}
	return false
}

// isDocstring is false for one with a doctest.
func isDocstring(ts Tokens, i int) bool {
	startsBlock := i == 0 || ts[i-1].Kind == Block
	isAlone := ts.At(i+1).Text == "" || ts[i+1].Kind == Block || ts[i+1].startsLine
	isProse := strings.HasPrefix(ts[i].Text, `"`) && !strings.Contains(ts[i].Text, ">>>")
	return startsBlock && isAlone && isProse
}

// continuesString recognises the second half of "a" "b", which a formatter joins.
func continuesString(ts Tokens, i int) bool {
	prefix, _, _ := strings.Cut(ts[i].Text, `"`)
	followsSameKind := ts.At(i-1).Kind == Template && strings.HasPrefix(ts[i-1].Text, prefix+`"`)
	return ts[i].Kind == Template && !ts[i].startsLine && followsSameKind
}

// gapBefore returns what the blanks before a token, or their absence, stand for.
func (l *Language) gapBefore(ts Tokens, i int) []string {
	t, previous := ts[i], ts.At(i-1)
	switch {
	case i == 0, t.Is(") ] }"):
		return nil
	case l == javascript && endsJavaScriptStatement(ts, i):
		return []string{";"}
	case l == golang && t.startsLine && endsValue(previous):
		return []string{";"}
	case t.startsLine && (l == python || l == ruby):
		return []string{"\n"}
	case t.afterSpace && l == ruby: // f (1), and a -1
		return []string{" "}
	case !t.afterSpace && previous.Is("< > & | ^ % * / . ?") && t.Is("< > = >= <= * / . ^"): // << is scanned as two signs
		return []string{""}
	}
	return nil
}

// endsJavaScriptStatement reports whether the line break before a token stands for a semicolon.
func endsJavaScriptStatement(ts Tokens, i int) bool {
	t, previous := ts[i], ts[i-1]
	switch {
	case !t.startsLine:
		return false
	case previous.Is("return throw break continue yield async"):
		return true
	case previous.Is("else do extends"), previous.Is("}") && t.Is("else catch finally"):
		return false
	case previous.Is(")") && ts.At(ts.opener(i-1)-1).Is("if for while await"):
		return false
	}
	return endsValue(previous) && (t.Kind == Word || t.Is("++ -- @ #"))
}

func endsValue(t Token) bool { return t.Kind != Punct || t.Is(") ] } ++ --") }

// opener returns the index of the bracket that a closing one belongs to.
func (ts Tokens) opener(closer int) int {
	open := closer - 1
	for open > 0 && open+int(ts[open].Span) != closer {
		open--
	}
	return open
}

// markOptionalSigns is stricter than markSigns: a program must mean the same without them.
func (l *Language) markOptionalSigns(ts Tokens) {
	for i, t := range ts {
		if t.Kind != Punct {
			continue
		}
		switch {
		case t.Text == ";" && l == javascript:
			ts[i].isFormatting = ts.At(i+1).Is("}") || i == len(ts)-1
		case t.Text == "," && ts.At(i+1).Is(") ] }") && ts[i+1].Kind == Punct:
			ts[i].isFormatting = l.isOptionalComma(ts, i)
		case t.Text == "(" && l.isOptionalParenthesis(ts, i):
			ts[i].isFormatting = true
			ts[ts.after(i)-1].isFormatting = true
		}
	}
}

// isOptionalComma is for one before a closing bracket.
func (l *Language) isOptionalComma(ts Tokens, comma int) bool {
	open := ts.opener(comma + 1)
	before := ts.At(open - 1)
	isName := before.Kind == Word && !before.Is("return yield assert if elif else while for in is not and or let mut match case")
	followsValue := !ts[open].startsLine && (isName || before.Is(") ]"))
	switch {
	case ts[comma-1].Is(", [ ( {"): // [a, ,] has a hole
		return false
	case l == java:
		return ts[open].Is("{")
	case l != python && l != rust, ts[open:comma].find(1, ",") >= 0:
		return true
	case ts[open].Is("("): // (a,) is a tuple
		return followsValue
	}
	return l != python || !ts[open].Is("[") || !followsValue // and so is the index of x[a,]
}

func (l *Language) isOptionalParenthesis(ts Tokens, open int) bool {
	switch {
	case l != python && l != javascript:
		return false
	case ts.At(open - 1).Is("import"):
		return l == python
	case ts.At(ts.after(open)).Is("=>"):
		return ts[open].Span == 2
	case ts[open+1].Is("{"), ts.inside(open).find(0, "for :=") >= 0: // () => ({a}), and a generator
		return false
	}
	return l.isRedundantParenthesis(ts, open)
}
