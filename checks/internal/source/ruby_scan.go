package source

import "strings"

// rubyBeforeValue are the keywords that a value follows, and never an operator.
const rubyBeforeValue = "return case when if elsif unless while until and or not then else"

// scanRuby reads Ruby's special names and its many kinds of literal.
func scanRuby(s *scanner) bool {
	rest := s.rest()
	if s.isNameCharacter(rest[0]) {
		return scanRubyName(s)
	}
	switch rest[0] {
	case '"', '`':
		isMethodName := rest[0] == '`' && s.previous().Is("def . :")
		if !isMethodName {
			s.scanString(0, rest[:1], "#{")
		}
		return !isMethodName
	case '?':
		return scanRubyCharacter(s)
	case ':':
		return scanRubySymbol(s)
	case '=':
		isComment := s.next.startsLine && strings.HasPrefix(rest, "=begin")
		if isComment {
			s.skip(s.sizeThrough(0, "\n=end"))
		}
		return isComment
	case '<':
		return scanRubyHeredoc(s)
	case '%':
		return scanPercentLiteral(s)
	case '/':
		return scanRubyRegexp(s)
	}
	return false
}

// scanRubyName reads the names that end in a sign, such as $! and empty?.
func scanRubyName(s *scanner) bool {
	rest := s.rest()
	size := s.wordSize(rest)
	if size == len(rest) {
		return false
	}
	isSpecialVariable := rest[:size] == "$"
	isNumberOrGlobal := isDigit(rest[0]) || rest[0] == '$'
	hasSuffix := rest[size] == '?' || rest[size] == '!'
	isOperator := strings.HasPrefix(rest[size+1:], "=") // as in a!=b
	isMethodName := hasSuffix && !isOperator && !isNumberOrGlobal
	if !isSpecialVariable && !isMethodName {
		return false
	}
	s.emit(Word, rest[:size+1], size+1)
	return true
}

// scanRubyCharacter reads a literal such as ?( whose character would otherwise open or close something.
func scanRubyCharacter(s *scanner) bool {
	rest := s.rest()
	if len(rest) < 2 || !s.expectsValue(rubyBeforeValue) || !strings.Contains("()[]{}'\"#/`", rest[1:2]) {
		return false
	}
	s.emit(String, rest[1:2], 2)
	return true
}

// scanRubySymbol reads :name as a string.
func scanRubySymbol(s *scanner) bool {
	rest := s.rest()
	nameSize := s.wordSize(rest[1:])
	mayStartValue := s.next.afterSpace || s.expectsValue(rubyBeforeValue)
	if nameSize == 0 || !mayStartValue {
		return false
	}
	afterSymbol := strings.TrimLeft(rest[1+nameSize:], "?!")
	isSetter := strings.HasPrefix(afterSymbol, "=") && !hasAnyPrefix(afterSymbol, []string{"=>", "==", "=~"})
	if isSetter {
		afterSymbol = afterSymbol[1:]
	}
	size := len(rest) - len(afterSymbol)
	s.emit(String, rest[1:size], size)
	return true
}

// scanRubyHeredoc reads <<~TEXT, <<-TEXT and <<TEXT. Before a word in lower case, << is an operator.
func scanRubyHeredoc(s *scanner) bool {
	rest := s.rest()
	isEnd := func(line, label string) bool { return line == label }
	if strings.HasPrefix(rest, "<<~") || strings.HasPrefix(rest, "<<-") {
		return s.scanHeredoc(len("<<~"), isEnd)
	}
	afterMarker, hasMarker := strings.CutPrefix(rest, "<<")
	label := strings.TrimLeft(afterMarker, `'"`)
	if !hasMarker || label == "" {
		return false
	}
	return isUpper(label[0]) && s.scanHeredoc(len("<<"), isEnd)
}

// scanRubyRegexp reads a regular expression. Where a slash cannot be a division, it may span lines and hold code.
func scanRubyRegexp(s *scanner) bool {
	isMethodName := s.previous().Is(". :") && !s.next.afterSpace
	if isMethodName {
		return false
	}
	if !s.next.startsLine && !s.expectsValue(rubyBeforeValue) {
		return isRegexpArgument(s) && s.scanRegexp()
	}
	s.scanString(0, "/", "#{")
	if s.err == nil {
		regexp := &s.tokens[len(s.tokens)-1]
		regexp.Kind = Template
		regexp.Text = "/" + regexp.Text + "/"
	}
	return true
}

// isRegexpArgument tells the slash in "split /,/" from a division.
func isRegexpArgument(s *scanner) bool {
	rest := s.rest()
	previous := s.previous()
	followsMethod := s.next.afterSpace && previous.Kind == Word && !previous.Is("def alias")
	touchesOperand := len(rest) > 1 && rest[1] != ' ' && rest[1] != '='
	return followsMethod && touchesOperand
}

// scanPercentLiteral reads %w[…] and the like, whose brackets may nest.
func scanPercentLiteral(s *scanner) bool {
	const openers, closers = `([{<|!/%'"`, `)]}>|!/%'"`
	rest := s.rest()
	open := len(rest) - len(strings.TrimLeft(rest[1:], "wWiIqQrx"))
	isMethodName := s.previous().Is("def .")
	if open > len("%w") || open == len(rest) || isMethodName {
		return false
	}
	shape := strings.IndexByte(openers, rest[open])
	if shape < 0 {
		return false
	}
	depth := 1
	for i := open + 1; i < len(rest); i++ {
		switch rest[i] {
		case '\\':
			i++
		case closers[shape]:
			depth--
			if depth == 0 {
				s.emit(String, rest[open+1:i], i+1)
				return true
			}
		case openers[shape]:
			depth++
		}
	}
	s.fail("a string is not closed")
	return true
}

// noHeader is the value of keywordBlocks.header outside a header.
const noHeader = -1

// keywordBlocks copies tokens from in to out, and adds the braces that keywords stand for.
type keywordBlocks struct {
	in, out Tokens
	// header is the index of the def, class or module whose body has not begun.
	header int
	// openParentheses counts those in the header.
	openParentheses int
	// loopLine is the line of the last loop. A "do" on that line opens no second block.
	loopLine int32
}

// bracesFromKeywords puts braces where a keyword opens a block and where end closes it.
func bracesFromKeywords(tokens Tokens) (Tokens, error) {
	blocks := keywordBlocks{in: tokens, out: make(Tokens, 0, len(tokens)+len(tokens)/8), header: noHeader}
	for i := range tokens {
		blocks.endHeaderBefore(i)
		blocks.copyToken(i)
	}
	return blocks.out, nil
}

func (b *keywordBlocks) openBlock(line int32) {
	b.out = append(b.out, Token{Kind: Block, Text: "{", Line: line, afterSpace: true})
}

// endHeaderBefore opens the body of a def, class or module, if it begins at a token.
func (b *keywordBlocks) endHeaderBefore(i int) {
	if b.header == noHeader || b.openParentheses != 0 || i <= b.header+1 {
		return
	}
	t := b.in[i]
	previous := b.in[i-1]
	if t.Is("=") && t.afterSpace && b.followsSignature(i) {
		// "def area = w * h" has no block.
		b.header = noHeader
		return
	}
	startsOtherLine := t.startsLine && !previous.Is(",")
	endsSignature := previous.Is(")") && b.in[b.header].Is("def")
	if startsOtherLine || endsSignature || t.Is("; end") {
		b.openBlock(t.Line)
		b.header = noHeader
	}
}

// followsSignature is true after "def area", "def self.area" and "def area(w)". After a bare parameter, = gives its default.
func (b *keywordBlocks) followsSignature(i int) bool {
	return i == b.header+2 || b.in[i-2].Is(".") || b.in[i-1].Is(")")
}

func (b *keywordBlocks) copyToken(i int) {
	t := b.in[i]
	if b.header != noHeader {
		if t.Is("(") {
			b.openParentheses++
		} else if t.Is(")") {
			b.openParentheses--
		}
	}
	continuesLoopHeader := b.in.At(i-1).Line == b.loopLine && b.in.At(i-1).Is("&& || and or ,")
	if continuesLoopHeader {
		b.loopLine = t.Line
	}
	if !b.mayBeKeyword(i) {
		b.out = append(b.out, t)
		return
	}
	switch t.Text {
	case "do":
		if t.Line != b.loopLine {
			b.openBlock(t.Line)
		}
		return
	case "end":
		t.Kind = Block
		t.Text = "}"
	case "def", "class", "module":
		b.header = i
	}
	b.out = append(b.out, t)
	if b.opensControlBlock(i) {
		b.openBlock(t.Line)
		if t.Is("while until for") {
			b.loopLine = t.Line
		}
	}
}

// mayBeKeyword is false for a method's name, as in range.end, and for a key, as in if: true.
func (b *keywordBlocks) mayBeKeyword(i int) bool {
	if b.in[i].Kind != Word {
		return false
	}
	next := b.in.At(i + 1)
	isMethodName := b.in.At(i - 1).Is(". def alias")
	isKey := next.Is(":") && !next.afterSpace
	return !isMethodName && !isKey
}

// opensControlBlock is false for a keyword that follows its statement, as in "return if done".
func (b *keywordBlocks) opensControlBlock(i int) bool {
	t := b.in[i]
	if !t.Is("if unless while until for") {
		return t.Is("begin case")
	}
	isAfterSymbol := b.in.At(i-2).Is(":") && !b.in.At(i-1).afterSpace // as in "send :+ if ready"
	if isAfterSymbol && !t.startsLine {
		return false
	}
	return t.startsLine || b.in.At(i-1).Is("= ||= += ( ; < , || && => + - * / [ { | ? : == then else")
}
