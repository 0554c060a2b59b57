package source

import "strings"

// maxLookahead bounds the search for the end of something that may not be a literal at all.
const maxLookahead = 4 << 10

// scanString reads a string whose quote comes after prefixSize bytes.
// interpolation, such as "${", starts code within it. It is empty if the string can have none.
func (s *scanner) scanString(prefixSize int, quote, interpolation string) {
	rest := s.rest()
	start := prefixSize + len(quote)
	kind := String
	depth := 0
	for i := start; i < len(rest); i++ {
		inCode := depth > 0
		switch {
		case rest[i] == '\\':
			i++
		case !inCode && strings.HasPrefix(rest[i:], quote):
			s.emit(kind, rest[start:i], i+len(quote))
			return
		case !inCode && interpolation != "" && strings.HasPrefix(rest[i:], interpolation):
			kind = Template
			depth = 1
			i += len(interpolation) - 1
		case inCode && rest[i] == '{':
			depth++
		case inCode && rest[i] == '}':
			depth--
		}
	}
	s.fail("a string is not closed")
}

// markTemplateIfContains makes a template of the string that was just read, if it has a sign.
func (s *scanner) markTemplateIfContains(sign string) {
	if s.err == nil && strings.Contains(s.previous().Text, sign) {
		s.tokens[len(s.tokens)-1].Kind = Template
	}
}

// sizeOnLine returns the size of the string or regular expression that starts a text,
// or 0 if it is not closed on the same line.
func sizeOnLine(text string) int {
	delimiter := text[0]
	isRegexp := delimiter == '/'
	inClass := false
	for i := 1; i < min(len(text), maxLookahead) && text[i] != '\n'; i++ {
		switch {
		case text[i] == '\\':
			i++
		case text[i] == delimiter && !inClass:
			return i + 1
		case isRegexp && text[i] == '[':
			inClass = true
		case isRegexp && text[i] == ']':
			inClass = false
		}
	}
	return 0
}

// expectsValue reports whether the next token must be a value, because it follows an operator or one of some keywords.
func (s *scanner) expectsValue(keywords string) bool {
	previous := s.previous()
	isOperator := previous.Kind == Punct && !previous.Is(") ] } < ++ --")
	return isOperator || previous.Is(keywords)
}

// scanRegexp reads a literal between slashes, and reports whether there was one.
func (s *scanner) scanRegexp() bool {
	rest := s.rest()
	if strings.HasPrefix(rest, "//") || strings.HasPrefix(rest, "/*") {
		return false
	}
	size := sizeOnLine(rest)
	if size == 0 {
		return false
	}
	s.emit(Template, rest[:size], size)
	return true
}

// scanHeredoc reads a here-document as one string, and reports whether there was one.
// markerSize is the size of the sign before its label. isEnd recognises the last line, given without its indentation.
func (s *scanner) scanHeredoc(markerSize int, isEnd func(line, label string) bool) bool {
	label, labelSize := s.heredocLabel(s.rest()[markerSize:])
	if label == "" {
		return false
	}
	// A line may start several, whose texts follow each other.
	start := max(s.position, s.heredocEnd)
	start += lineSize(s.text[start:])
	lineStart := min(start+1, len(s.text))
	for line := range strings.Lines(s.text[lineStart:]) {
		if isEnd(strings.TrimSpace(line), label) {
			s.heredocEnd = lineStart + strings.Index(line, label) + len(label)
			s.emit(String, s.text[start:s.heredocEnd], markerSize+labelSize)
			return true
		}
		lineStart += len(line)
	}
	s.fail("a here-document is not closed")
	return true
}

// heredocLabel returns the label that starts a text, and its size with any quotes.
func (s *scanner) heredocLabel(text string) (label string, size int) {
	size = s.wordSize(text)
	if size > 0 || text == "" || !strings.Contains("'\"`", text[:1]) {
		return text[:size], size
	}
	size = sizeOnLine(text)
	if size == 0 {
		return "", 0
	}
	return text[1 : size-1], size
}

// SplitInterpolations splits each template at the names in it, so that they become words.
func (l *Language) SplitInterpolations(code Tokens) Tokens {
	var all Tokens
	for _, t := range code {
		switch {
		case t.Kind == Template:
			all = append(all, l.lexicon.splitAtNames(t.Text, "{.(")...)
		case t.Kind == String && l.lexicon.placeholdersInStrings:
			all = append(all, l.lexicon.splitAtNames(t.Text, "{")...)
		default:
			all = append(all, t)
		}
	}
	return all
}

// splitAtNames treats a word as a name if it follows one of some signs.
func (l *lexicon) splitAtNames(text, signs string) Tokens {
	var parts Tokens
	for {
		sign := strings.IndexAny(text, signs)
		if sign < 0 {
			return append(parts, Token{Kind: String, Text: text})
		}
		parts = append(parts, Token{Kind: String, Text: text[:sign]}, Token{Kind: Punct, Text: text[sign : sign+1]})
		if text[sign] == '.' {
			parts[len(parts)-1].leadsTo = memberOfValue
		}
		text = text[sign+1:]
		size := l.wordSize(text)
		if size > 0 {
			parts = append(parts, Token{Kind: Word, Text: text[:size]})
			text = text[size:]
		}
	}
}
