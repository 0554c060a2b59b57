package source

import "strings"

// IsVariableKeyword reports whether a token declares a local variable, as let does.
func (l *Language) IsVariableKeyword(t Token) bool { return t.Is(l.bodies.variableKeywords) }

// WithoutReceivers returns a statement's code with self.x as x.
func (l *Language) WithoutReceivers(statement Tokens) Tokens {
	var rest Tokens
	code := statement.Code()
	for i, t := range code {
		isReceiver := t.Is(l.bodies.receivers)
		followsReceiver := code.At(i - 1).Is(l.bodies.receivers)
		if !isReceiver && !followsReceiver {
			rest = append(rest, Token{Kind: t.Kind, Text: t.Text})
		}
	}
	return rest
}

// LocalNames returns the parameters and local variables of a declaration.
func (l *Language) LocalNames(d *Decl) map[string]bool {
	names := map[string]bool{}
	for _, name := range d.Params {
		names[name] = true
	}
	code := d.Body.Code()
	for i, t := range code {
		if t.Kind == Word && l.bindsName(code, i) {
			names[t.Text] = true
		}
	}
	return names
}

// bindsName reports whether a word is given a value at its place in some code.
func (l *Language) bindsName(code Tokens, i int) bool {
	previous := code.At(i - 1)
	next := code.At(i + 1)
	isField := previous.Is(". ->")
	if isField {
		return false
	}
	isDeclared := l.IsVariableKeyword(previous) || previous.Is(l.bodies.binders) || next.Is(":= =>")
	mayBeNamedArgument := previous.Is("( ,")
	isAssigned := next.Is("=") && !mayBeNamedArgument
	isFirstOfTwo := next.Is(",") && code.At(i+3).Is(":= = in")
	isSecondOfTwo := previous.Is(",") && next.Is("in")
	isLoopVariable := l.declarations.typeBeforeName && previous.Kind == Word && !previous.Is("case") && next.Is(":")
	return isLoopVariable || isDeclared || isAssigned || isFirstOfTwo || isSecondOfTwo || isArrowParameter(code, i)
}

// isArrowParameter recognises a and b in (a, b) => ….
func isArrowParameter(code Tokens, i int) bool {
	const maxParameters = 4
	for next := i + 1; next < i+2*maxParameters; next += 2 {
		if !code.At(next).Is(",") {
			return code.At(next).Is(")") && code.At(next+1).Is("=>")
		}
	}
	return false
}

// DeclaredNames returns the names that a file declares, with those of its fields.
func (f *File) DeclaredNames() map[string]bool {
	names := map[string]bool{}
	for _, d := range f.Decls {
		names[d.Name] = true
		for i, t := range d.Tokens {
			if f.declaresField(d, i) {
				names[t.Text] = true
			}
		}
	}
	return names
}

func (l *Language) declaresField(d *Decl, i int) bool {
	t := d.Tokens[i]
	previous := d.Tokens.At(i - 1)
	if previous.Is(l.bodies.fieldModifiers) {
		return true
	}
	if d.Role == Type {
		startsMember := previous.Line != t.Line || previous.Is("{ , ;") || previous.Is(l.bodies.fieldVisibility)
		if startsMember {
			return true
		}
	}
	isAssigned := d.Tokens.At(i + 1).Is("= :")
	return isAssigned && l.isOwnField(d.Tokens, i)
}

// isOwnField recognises total in self.total, $this->total and @total.
func (l *Language) isOwnField(tokens Tokens, i int) bool {
	prefix := l.bodies.fieldPrefix
	if prefix != "" && strings.HasPrefix(tokens[i].Text, prefix) {
		return true
	}
	receiver := tokens.At(i - 2)
	receiver.Text = strings.TrimPrefix(receiver.Text, l.declarations.variablePrefix)
	return receiver.Is(l.bodies.receivers)
}
