package source

import (
	"fmt"
	"slices"
	"strings"
)

// These are far above what people write, and bound the work on what they do not.
const (
	nestingLimit = 100
	tokenLimit   = 250_000
)

var signs = []string{"===", "!==", "...", "||=", "=>", "==", "!=", "<=", ">=", "&&", "||", "->", "::", ":=", "+=", "-=", "*=", "/=", "?.", "??", "++", "--", "**"}

type scanner struct {
	*Language
	text   string
	at     int
	tokens Tokens
	// next has the place and the flags of the token to come.
	next Token
	err  error
}

// Scan returns a file's tokens. It fails if a string, a comment or a bracket is left open.
func (l *Language) Scan(text string) (Tokens, error) {
	s := scanner{Language: l, text: text, tokens: make(Tokens, 0, min(len(text)/4, tokenLimit+1)), next: Token{Line: 1, startsLine: true}}
	for s.at < len(text) && s.err == nil {
		if s.step(); len(s.tokens) > tokenLimit {
			s.fail(fmt.Sprint("the file passes the limit of ", tokenLimit, " tokens"))
		}
	}
	if s.err == nil && l.layout != nil {
		s.tokens, s.err = l.layout(s.tokens)
	}
	if s.err != nil {
		return nil, s.err
	}
	if err := matchBrackets(s.tokens); err != nil {
		return nil, err
	}
	if l.annotates {
		l.markAnnotations(s.tokens)
	}
	return s.tokens, nil
}

func (s *scanner) step() {
	rest := s.text[s.at:]
	switch c := rest[0]; {
	case c == '\n':
		s.next.startsLine = true
		s.skip(1)
	case c == ' ' || c == '\t' || c == '\r':
		s.at, s.next.spaced = s.at+1, true
	case strings.HasPrefix(rest, "\\\n") || strings.HasPrefix(rest, "\\\r\n"):
		s.skip(strings.IndexByte(rest, '\n') + 1)
	case s.literal != nil && s.literal(s):
	case c >= '0' && c <= '9':
		size := s.wordSize(rest)
		if size+1 < len(rest) && rest[size] == '.' && rest[size+1] >= '0' && rest[size+1] <= '9' {
			size += 1 + s.wordSize(rest[size+1:])
		}
		s.emit(Number, strings.ReplaceAll(rest[:size], "_", ""), size)
	case s.inWord(c):
		size := s.wordSize(rest)
		s.emit(Word, rest[:size], size)
	case slices.ContainsFunc(s.lineComments, func(start string) bool { return strings.HasPrefix(rest, start) }):
		s.skip(lineSize(rest))
	case s.blockComments && strings.HasPrefix(rest, "/*"):
		size := s.sizeUpTo(2, "*/")
		s.next.marked = strings.Contains(rest[:size], "@test")
		s.skip(size)
	case strings.IndexByte(s.quotes, c) >= 0:
		s.quoted(0, rest[:1], "")
	default:
		size := 1
		for _, sign := range signs {
			if sign[0] == c && strings.HasPrefix(rest, sign) {
				size = len(sign)
				break
			}
		}
		s.emit(Punct, rest[:size], size)
	}
}

func (s *scanner) inWord(c byte) bool {
	return c|0x20 >= 'a' && c|0x20 <= 'z' || c >= '0' && c <= '9' || c == '_' || c >= 0x80 || strings.IndexByte(s.wordRunes, c) >= 0
}

func (s *scanner) wordSize(text string) (size int) {
	for size < len(text) && s.inWord(text[size]) {
		size++
	}
	return size
}

func lineSize(text string) int {
	line, _, _ := strings.Cut(text, "\n")
	return len(line)
}

func (s *scanner) rest() string { return s.text[s.at:] }

func (s *scanner) last() Token { return s.tokens.At(len(s.tokens) - 1) }

func (s *scanner) skip(size int) {
	s.next.Line += int32(strings.Count(s.text[s.at:s.at+size], "\n"))
	s.at, s.next.spaced = s.at+size, true
}

func (s *scanner) emit(kind Kind, text string, size int) {
	token := s.next
	token.Kind, token.Text, token.offset = kind, text, int32(s.at)
	if kind == String || kind == Template {
		token.Text = strings.ReplaceAll(strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), `\'`, "'"), `\"`, `"`)
		s.next.Line += int32(strings.Count(s.text[s.at:s.at+size], "\n"))
	}
	s.tokens, s.at, s.next = append(s.tokens, token), s.at+size, Token{Line: s.next.Line}
}

func (s *scanner) fail(problem string) { s.err = fmt.Errorf("line %d: %s", s.next.Line, problem) }

// sizeUpTo returns the size of what ends with closing, looking from an offset.
func (s *scanner) sizeUpTo(from int, closing string) int {
	end := strings.Index(s.rest()[from:], closing)
	if end < 0 {
		s.fail("a string or comment is not closed")
		return len(s.rest())
	}
	return from + end + len(closing)
}

// quoted reads a string whose quote comes after a prefix. Code in it begins with hole, which ends in a brace.
func (s *scanner) quoted(prefix int, quote, hole string) {
	rest, kind, depth := s.rest(), String, 0
	start := prefix + len(quote)
	for i := start; i < len(rest); i++ {
		switch {
		case rest[i] == '\\':
			i++
		case depth == 0 && strings.HasPrefix(rest[i:], quote):
			s.emit(kind, rest[start:i], i+len(quote))
			return
		case depth == 0 && hole != "" && strings.HasPrefix(rest[i:], hole):
			kind, depth, i = Template, 1, i+len(hole)-1
		case depth > 0 && rest[i] == '{':
			depth++
		case depth > 0 && rest[i] == '}':
			depth--
		}
	}
	s.fail("a string is not closed")
}

// closesOnLine returns the size of what the first byte opens, or 0 if this line does not close it.
func closesOnLine(text string) int {
	const longest = 4 << 10
	inClass := false
	for i := 1; i < min(len(text), longest) && text[i] != '\n'; i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == text[0] && !inClass:
			return i + 1
		case text[0] == '/' && (c == '[' || c == ']'):
			inClass = c == '['
		}
	}
	return 0
}

// expectsValue reports whether what comes next cannot be an operator.
func (s *scanner) expectsValue() bool {
	last := s.last()
	return last.Kind == Punct && !last.Is(") ] } < ++ --") || last.Is("return typeof case when if elsif unless while and or")
}

// regexp reads a literal between slashes, from the first.
func (s *scanner) regexp() bool {
	rest := s.rest()
	if strings.HasPrefix(rest, "//") || strings.HasPrefix(rest, "/*") {
		return false
	}
	size := closesOnLine(rest)
	if size > 0 {
		s.emit(Template, rest[:size], size)
	}
	return size > 0
}

// heredoc reads the lines up to one that begins with a label. They stand where the label was opened.
func (s *scanner) heredoc(opening int) bool {
	rest := s.rest()
	label := strings.TrimLeft(rest[opening:], `'"`)
	if label = label[:s.wordSize(label)]; label == "" {
		return false
	}
	size := lineSize(rest)
	for line := range strings.Lines(rest[min(size+1, len(rest)):]) {
		if trimmed := strings.TrimSpace(line); trimmed[:s.wordSize(trimmed)] == label {
			end := size + 1 + strings.Index(line, label) + len(label)
			// What follows the label on its first line is code, and may close a bracket.
			tail := strings.TrimLeft(rest[opening+strings.Index(rest[opening:], label)+len(label):lineSize(rest)], `'"`)
			s.emit(String, rest[lineSize(rest):end], end)
			for _, c := range strings.Split(tail, "#")[0] {
				if strings.ContainsRune("()[]{}", c) {
					s.emit(Punct, string(c), 0)
				}
			}
			return true
		}
		size += len(line)
	}
	s.fail("a here-document is not closed")
	return true
}

func matchBrackets(ts Tokens) error {
	var open []int
	for i, t := range ts {
		if t.Kind != Punct && t.Kind != Block {
			continue
		}
		if strings.Contains("([{", t.Text) {
			if open = append(open, i); len(open) > nestingLimit {
				return fmt.Errorf("line %d: it nests deeper than the limit of %d", t.Line, nestingLimit)
			}
		} else if at := strings.Index(")]}", t.Text); at >= 0 {
			if len(open) == 0 || ts[open[len(open)-1]].Text[0] != "([{"[at] {
				return fmt.Errorf("line %d: a bracket or block is closed that is not open", t.Line)
			}
			ts[open[len(open)-1]].Span, open = int32(i-open[len(open)-1]), open[:len(open)-1]
		}
	}
	if len(open) > 0 {
		return fmt.Errorf("line %d: a bracket or block is not closed", ts[open[0]].Line)
	}
	return nil
}
