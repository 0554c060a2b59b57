package source

// Statements splits a body or a file into its statements.
func (l *Language) Statements(tokens Tokens) []Tokens {
	var statements []Tokens
	for start := 0; start < len(tokens); {
		end := l.statements.endOf(tokens, start)
		if !tokens[start].Is(";") {
			statements = append(statements, tokens[start:end])
		}
		start = end
	}
	return statements
}

// endOf returns the index after the statement that begins at start. Its attributes are part of it.
func (s *statementSyntax) endOf(tokens Tokens, start int) int {
	if isInnerAttribute(tokens[start:], 0) {
		return tokens.after(start + 2)
	}
	afterAttributes := tokens.afterAttributes(start)
	for end := tokens.after(start); end < len(tokens); end = tokens.after(end) {
		if !s.endAtSemicolon && tokens[end-1].Is(";") && !isInHeader(tokens[start:end]) {
			return end
		}
		if end > afterAttributes && s.endsBetween(tokens[end-1], tokens[end]) {
			return end
		}
	}
	return len(tokens)
}

// isInHeader reports whether the semicolon that ends some tokens is inside a header, as in Go's "if err := f();".
func isInHeader(soFar Tokens) bool {
	return soFar[0].Is("if for switch") && !soFar.At(len(soFar)-2).Is("}")
}

func (s *statementSyntax) endsBetween(last, next Token) bool {
	if last.Kind == Directive || next.Kind == Directive {
		return true
	}
	if last.Is(";") {
		return s.endAtSemicolon
	}
	if next.Is(s.clauses) || next.Is("{") || last.Is("else") {
		return false
	}
	if last.Is("}") {
		startsWithWord := next.Kind == Word && !next.Is(s.afterBrace)
		startsWithAttribute := next.Is("# @")
		startsWithTypeParameters := next.Is("<") && next.inAnnotation
		if startsWithWord || startsWithAttribute || startsWithTypeParameters {
			return true
		}
	}
	if !s.endAtNewline || !next.startsLine {
		return false
	}
	lineIsComplete := last.Kind != Punct || last.Is(") ] } > ++ -- ! * ... |")
	nextLineContinues := next.Is(". ?. ? : && || ?? + | & = =>")
	return lineIsComplete && !nextLineContinues
}

// afterAttributes returns the index after any attributes, as in #[test], and decorators, as in @app.get("/").
func (ts Tokens) afterAttributes(i int) int {
	for {
		switch {
		case ts.At(i).Is("#") && ts.At(i+1).Is("["):
			i = ts.after(i + 1)
		case ts.At(i).Is("@") && ts.At(i+1).Kind == Word:
			i = ts.afterDecorator(i)
		default:
			return i
		}
	}
}

func (ts Tokens) afterDecorator(start int) int {
	i := start + 2
	for ts.At(i).Is(".") && i+1 < len(ts) {
		i += 2
	}
	if ts.At(i).Is("(") {
		return ts.after(i)
	}
	return min(i, len(ts))
}
