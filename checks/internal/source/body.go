package source

import (
	"slices"
	"strings"
)

// BodyKind is how much a body does. A greater kind does more.
type BodyKind int

// The kinds of body.
const (
	// Placeholder is empty, or only says that it is not implemented.
	Placeholder BodyKind = iota
	// Literal is a constant, or returns one.
	Literal
	// PassThrough only stores or hands on what it is given.
	PassThrough
	// Logic computes, calls or branches.
	Logic
)

// BodyKind tells a stub from logic. A body has the kind of the statement that does most.
func (l *Language) BodyKind(d *Decl) BodyKind {
	syntax := &l.bodies
	kind := Placeholder
	zeroVariables := map[string]bool{}
	for _, statement := range l.Statements(d.Body) {
		code := statement.Code()
		if syntax.hasBranch(code) {
			return Logic
		}
		if syntax.isPlaceholder(code) {
			continue
		}
		if code[0].Is(syntax.zeroValueKeyword) && !code.Has("=") {
			zeroVariables[code.At(1).Text] = true
			continue
		}
		kind = max(kind, Literal)
		for i, t := range code {
			isZeroVariable := t.Kind == Word && zeroVariables[t.Text]
			if !isZeroVariable {
				kind = max(kind, l.kindOfToken(code, i))
			}
		}
	}
	return kind
}

// ChangedCode returns the part of a new body from its first change to its last, and the kind of that part.
func (l *Language) ChangedCode(before, after *Decl) (Tokens, BodyKind) {
	oldCode := before.Body.Code()
	code := after.Body.Code()
	start := 0
	for start < min(len(oldCode), len(code)) && oldCode[start].Text == code[start].Text {
		start++
	}
	oldEnd := len(oldCode)
	end := len(code)
	for min(oldEnd, end) > start && oldCode[oldEnd-1].Text == code[end-1].Text {
		oldEnd--
		end--
	}
	changed := code[start:end]
	if l.CountBranches(changed) > 0 {
		return changed, Logic
	}
	kind := Placeholder
	for i := start; i < end; i++ {
		kind = max(kind, l.kindOfToken(code, i))
	}
	return changed, kind
}

// isPlaceholder recognises a statement that does nothing, or says that the code is missing.
func (s *bodySyntax) isPlaceholder(code Tokens) bool {
	if len(code) == 0 {
		return true
	}
	doesNothing := len(code) == 1 && (code[0].Is("return") || code[0].Is(s.emptyStatements))
	if doesNothing || code[0].Is(s.notImplemented) || s.onlyDiscards(code) {
		return true
	}
	return s.isSpecialPlaceholder != nil && s.isSpecialPlaceholder(code)
}

// onlyDiscards recognises what only silences a warning about an unused name: _ = n, let _ = n or void n.
func (s *bodySyntax) onlyDiscards(code Tokens) bool {
	if code[0].Is(s.variableKeywords) {
		code = code[1:]
	}
	if !code.At(0).Is(s.discards) {
		return false
	}
	return !slices.ContainsFunc(code[1:], func(t Token) bool { return t.Kind != Word && !t.Is("= , &") })
}

// kindOfToken returns the least kind of body that can have a token at its place in a statement.
func (l *Language) kindOfToken(code Tokens, i int) BodyKind {
	s := &l.bodies
	t := code[i]
	switch {
	case t.Kind == Template || t.Kind == Directive:
		return Logic
	case t.IsLiteral() || l.IsConstantWord(t):
		return Literal
	case t.Is("return") || t.Is(s.literalHelpers):
		return Literal // return new Cart()
	case s.isSpecialLiteralHelper != nil && s.isSpecialLiteralHelper(code, i):
		return Literal
	case t.Kind != Word:
		return kindOfSign(code.At(i-1), t, code.At(i+1))
	case code.At(i + 1).Is(":"):
		return Literal // { total: 0 }
	case isTypeOrConstant(code, i):
		return Literal
	case s.isCall(code, i):
		return Logic
	}
	return PassThrough
}

func kindOfSign(previous, sign, next Token) BodyKind {
	startsValue := previous.Kind == Punct || previous.Is("return")
	switch {
	case sign.Is("="):
		return PassThrough
	case sign.Is("[") && previous.Kind == Word && !startsValue:
		return PassThrough // items[0]
	case sign.Is("-") && next.Kind == Number && startsValue:
		return Literal // return -1
	case sign.Is("( ) [ ] { } , : . :: -> => & #"):
		return Literal
	}
	return Logic
}

// isCall reports whether a word is called, or is the operand of a keyword.
func (s *bodySyntax) isCall(code Tokens, i int) bool {
	t := code[i]
	previous := code.At(i - 1)
	if code.At(i+1).Is("(") && !t.Is(s.superCalls) {
		return true
	}
	if s.callsWithoutParentheses && previous.Is(".") {
		return true
	}
	// Two words in a row, as in "await job" or "puts name".
	followsWord := previous.Kind == Word && !t.startsLine
	if !followsWord || previous.Is("return") {
		return false
	}
	return !previous.Is(s.typeKeywords) && !previous.Is(s.variableKeywords)
}

// isTypeOrConstant recognises Item, Kind.Large and time.Time{}, but not the field in item.Name.
func isTypeOrConstant(code Tokens, i int) bool {
	next := code.At(i + 1)
	isPackageOfType := next.Is(".") && code.At(i+2).IsCapitalised() && code.At(i+3).Is("{")
	if isPackageOfType {
		return true
	}
	if !code[i].IsCapitalised() {
		return false
	}
	isMember := code.At(i - 1).Is(".")
	isConstantOfType := code.At(i-2).IsCapitalised() && !next.Is("(")
	return !isMember || next.Is("{") || isConstantOfType
}

// CountBranches counts the places where some code chooses or repeats.
func (l *Language) CountBranches(code Tokens) int {
	count := code.count(l.bodies.matchArms)
	for _, t := range code {
		if l.bodies.isBranch(t) {
			count++
		}
	}
	return count
}

func (s *bodySyntax) isBranch(t Token) bool { return t.Is(s.branches) && !t.isName && !t.inAnnotation }

func (s *bodySyntax) hasBranch(code Tokens) bool { return slices.ContainsFunc(code, s.isBranch) }

// markNames marks the words that are spelled like a branch, but name a member or a variable.
func (s *bodySyntax) markNames(tokens Tokens) {
	for i := range tokens {
		t := &tokens[i]
		if t.Kind != Word || !t.Is(s.branches) {
			continue
		}
		isMember := tokens.IsQualified(i) && !t.afterSpace && !t.Is(s.branchMethods)
		isVariable := tokens.At(i + 1).Is("= . , )")
		t.isName = isMember || isVariable
	}
}

// HasErrorPath reports whether some code raises or returns an error.
func (l *Language) HasErrorPath(code Tokens) bool { return code.Has(l.bodies.errorPaths) }

// OnlyPads reports whether some tokens can do no more than pad a result or a call, as in Ok(n) or "n, nil".
func (l *Language) OnlyPads(code Tokens) bool {
	for _, t := range code {
		isConstant := t.IsLiteral() || l.IsConstantWord(t)
		isWrapper := t.Is("( ) , return") || t.Is(l.bodies.resultWrappers)
		if !isConstant && !isWrapper {
			return false
		}
	}
	return true
}

// IsOperator reports whether a token computes or compares, so that a new one can change a result.
func (l *Language) IsOperator(t Token) bool {
	return t.Is("+ - * / % < > <= >= == != === !== ! += -= *= /= ++ -- ** ^") || t.Is(l.statements.not)
}

// IsConstantWord reports whether a token is a built-in value, such as true or nil.
func (l *Language) IsConstantWord(t Token) bool {
	return t.Is(l.constants.nils) || t.Is(l.constants.trues) || t.Is(l.constants.falses)
}

// IsConstructor reports whether a function only serves to make an object.
func (l *Language) IsConstructor(d *Decl) bool {
	prefix := l.bodies.constructorPrefix
	hasPrefix := prefix != "" && strings.HasPrefix(d.Name, prefix)
	hasNameOfClass := l.bodies.constructorHasNameOfClass && d.Name == d.Owner
	return hasPrefix || hasNameOfClass || inList(l.bodies.constructors, d.Name)
}

// IsConstant reports whether a declaration is a value that calls nothing. It may be a sum, as in 5 * time.Second.
func (l *Language) IsConstant(d *Decl) bool {
	if d.Role != Value {
		return false
	}
	if l.BodyKind(d) <= Literal {
		return true
	}
	mayRunCode := d.Body.Has("( { => |") || d.Body.Has(l.bodies.closures)
	return !mayRunCode && !l.bodies.hasBranch(d.Body)
}

// IsSimpleValue reports whether a declaration is a value with no branch, block or function in it. It may have calls.
func (l *Language) IsSimpleValue(d *Decl) bool {
	if d.Role != Value {
		return false
	}
	return !l.bodies.hasBranch(d.Body) && !d.Body.Has(l.bodies.closures) && !d.Body.Has("{")
}
