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
		if tokens[end-1].Is(";") && s.isInHeader(tokens[start:end]) {
			continue
		}
		if end > afterAttributes && s.endsBetween(tokens[end-1], tokens[end]) {
			return end
		}
	}
	return len(tokens)
}

// isInHeader reports whether the semicolon that ends some tokens is inside a header, as in Go's "if err := f();".
func (s *statementSyntax) isInHeader(soFar Tokens) bool {
	return soFar[0].Is(s.headersWithSemicolon) && !soFar.At(len(soFar)-2).Is("}")
}

func (s *statementSyntax) endsBetween(last, next Token) bool {
	switch {
	case last.Kind == Directive, next.Kind == Directive, last.Is(";"):
		return true
	case last.Is("else"):
		return false
	case last.Is("}") && s.startsAfterBrace(next):
		return true
	case !next.startsLine, s.endLine == "", s.startsClause(next):
		return false
	}
	lineIsComplete := last.Kind != Punct || last.Is(s.endLine)
	return lineIsComplete && !next.Is(s.continueLine)
}

func (s *statementSyntax) startsAfterBrace(t Token) bool {
	switch {
	case t.Kind == Word:
		return !t.Is(s.afterBrace) && !s.startsClause(t)
	case t.Is("<"):
		return t.inAnnotation // the type parameters of the next method
	}
	return t.Is("# @") // an attribute
}

// startsClause recognises a later part of the same statement.
func (s *statementSyntax) startsClause(t Token) bool {
	if t.Is("else") || t.Is(s.elseIf) {
		return true
	}
	return s.try != "" && (t.Is(s.handler) || t.Is(s.cleanUp))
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

func (ts Tokens) withoutSemicolon() Tokens {
	if ts.last().Is(";") {
		return ts[:len(ts)-1]
	}
	return ts
}
