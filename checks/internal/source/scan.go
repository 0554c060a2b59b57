package source

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// These limits are far above what people write. They bound the work on generated files.
const (
	maxNesting = 100
	maxTokens  = 250_000
)

// longSigns are the signs of more than one character, longest first.
var longSigns = []string{
	"===", "!==", "...", "||=",
	"=>", "==", "!=", "<=", ">=", "&&", "||", "->", "::", ":=", "+=", "-=", "*=", "/=", "?.", "??", "++", "--", "**",
}

type scanner struct {
	*lexicon
	text     string
	position int
	tokens   Tokens
	// next has the line and the flags of the token to come.
	next Token
	// heredocEnd is where the last here-document ends. Its text is skipped at the end of the line that starts it.
	heredocEnd int
	err        error
}

// scan returns a file's tokens. It fails if a string, a comment or a bracket is left open.
func (l *Language) scan(text string) (Tokens, error) {
	tokens, err := l.lexicon.tokenise(text)
	if err != nil {
		return nil, err
	}
	if l.lexicon.insertBraces != nil {
		tokens, err = l.lexicon.insertBraces(tokens)
		if err != nil {
			return nil, err
		}
	}
	if err := matchBrackets(tokens); err != nil {
		return nil, err
	}
	l.markAnnotations(tokens)
	l.markSigns(tokens)
	l.bodies.markNames(tokens)
	return tokens, nil
}

func (l *lexicon) tokenise(text string) (Tokens, error) {
	s := scanner{
		lexicon: l,
		text:    text,
		tokens:  make(Tokens, 0, min(len(text)/4, maxTokens+1)),
		next:    Token{Line: 1, startsLine: true},
	}
	for s.position < len(text) && s.err == nil {
		s.step()
		if len(s.tokens) > maxTokens {
			s.fail(fmt.Sprint("the file passes the limit of ", maxTokens, " tokens"))
		}
	}
	return s.tokens, s.err
}

// step reads one token, blank or comment.
func (s *scanner) step() {
	rest := s.rest()
	if s.skipBlank(rest) {
		return
	}
	if s.scanSpecial != nil && s.scanSpecial(s) {
		return
	}
	first := rest[0]
	switch {
	case isDigit(first):
		s.scanNumber(rest)
	case s.isNameCharacter(first):
		size := s.wordSize(rest)
		s.emit(Word, rest[:size], size)
	case hasAnyPrefix(rest, s.lineComments):
		s.skip(lineSize(rest))
	case s.blockComments && strings.HasPrefix(rest, "/*"):
		size := s.sizeThrough(len("/*"), "*/")
		s.next.afterTestTag = s.testTag != "" && strings.Contains(rest[:size], s.testTag)
		s.skip(size)
	case strings.IndexByte(s.quotes, first) >= 0:
		s.scanString(0, rest[:1], "")
	default:
		size := signSize(rest)
		s.emit(Punct, rest[:size], size)
	}
}

// skipBlank reports whether it skipped a blank, a line break, or a backslash that joins two lines.
func (s *scanner) skipBlank(rest string) bool {
	switch rest[0] {
	case '\n':
		s.next.startsLine = true
		s.skip(max(1, s.heredocEnd-s.position))
		return true
	case ' ', '\t', '\r':
		s.position++
		s.next.afterSpace = true
		return true
	case '\\':
		joinsLines := strings.HasPrefix(rest, "\\\n") || strings.HasPrefix(rest, "\\\r\n")
		if joinsLines {
			s.skip(lineSize(rest) + 1)
		}
		return joinsLines
	}
	return false
}

func (s *scanner) scanNumber(rest string) {
	size := s.wordSize(rest)
	hasFraction := size+1 < len(rest) && rest[size] == '.' && isDigit(rest[size+1])
	if hasFraction {
		size += 1 + s.wordSize(rest[size+1:])
	}
	s.emit(Number, strings.ReplaceAll(rest[:size], "_", ""), size)
}

func signSize(text string) int {
	// Most signs are these, which begin no longer one.
	if strings.IndexByte("(){}[],;", text[0]) >= 0 {
		return 1
	}
	for _, sign := range longSigns {
		if sign[0] == text[0] && strings.HasPrefix(text, sign) {
			return len(sign)
		}
	}
	return 1
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }
func isLower(c byte) bool { return c >= 'a' && c <= 'z' }
func isUpper(c byte) bool { return c >= 'A' && c <= 'Z' }

// isLetter takes every byte outside ASCII for part of a letter.
func isLetter(c byte) bool { return isLower(c) || isUpper(c) || c >= utf8.RuneSelf }

func (l *lexicon) isNameCharacter(c byte) bool {
	if isLetter(c) || isDigit(c) || c == '_' {
		return true
	}
	return strings.IndexByte(l.nameCharacters, c) >= 0
}

// wordSize returns the size of the word at the start of a text, or 0.
func (l *lexicon) wordSize(text string) int {
	size := 0
	for size < len(text) && l.isNameCharacter(text[size]) {
		size++
	}
	return size
}

// lineSize returns the size of the first line, without its line break.
func lineSize(text string) int {
	line, _, _ := strings.Cut(text, "\n")
	return len(line)
}

func (s *scanner) rest() string { return s.text[s.position:] }

func (s *scanner) previous() Token { return s.tokens.last() }

func (s *scanner) countLines(size int) {
	s.next.Line += int32(strings.Count(s.rest()[:size], "\n"))
}

// skip passes over text that is not a token.
func (s *scanner) skip(size int) {
	s.countLines(size)
	s.position += size
	s.next.afterSpace = true
}

// emit adds a token that takes up size bytes of the file.
func (s *scanner) emit(kind Kind, text string, size int) {
	token := s.next
	token.Kind = kind
	token.Text = text
	token.start, token.end = int32(s.position), int32(s.position+size)
	if kind == String || kind == Template {
		token.Text = normaliseString(text)
		s.countLines(size)
	}
	s.tokens = append(s.tokens, token)
	s.position += size
	s.next = Token{Line: s.next.Line}
}

// normaliseString gives a string the same text whatever its quotes and line endings are.
func normaliseString(text string) string {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	text = strings.ReplaceAll(text, `\'`, "'")
	return strings.ReplaceAll(text, `\"`, `"`)
}

func (s *scanner) fail(problem string) {
	s.err = fmt.Errorf("line %d: %s", s.next.Line, problem)
}

// sizeThrough returns the size of the text up to the end of closing, which it looks for from an offset.
func (s *scanner) sizeThrough(from int, closing string) int {
	end := strings.Index(s.rest()[from:], closing)
	if end < 0 {
		s.fail("a string or comment is not closed")
		return len(s.rest())
	}
	return from + end + len(closing)
}

// matchBrackets sets the Span of each opening bracket.
func matchBrackets(tokens Tokens) error {
	const openers, closers = "([{", ")]}"
	var stack []int
	for i, t := range tokens {
		if t.Kind != Punct && t.Kind != Block {
			continue
		}
		if strings.Contains(openers, t.Text) {
			stack = append(stack, i)
			if len(stack) > maxNesting {
				return fmt.Errorf("line %d: it nests deeper than the limit of %d", t.Line, maxNesting)
			}
			continue
		}
		shape := strings.Index(closers, t.Text)
		if shape < 0 {
			continue
		}
		top := len(stack) - 1
		if top < 0 || tokens[stack[top]].Text[0] != openers[shape] {
			return fmt.Errorf("line %d: a bracket or block is closed that is not open", t.Line)
		}
		open := stack[top]
		tokens[open].Span = int32(i - open)
		stack = stack[:top]
	}
	if len(stack) > 0 {
		return fmt.Errorf("line %d: a bracket or block is not closed", tokens[stack[0]].Line)
	}
	return nil
}
