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
	switch {
	case code.IsMember(i):
		return false // cart.total = 0
	case l.IsVariableKeyword(previous), previous.Is(l.bodies.binders):
		return true // let total, for item
	case next.Is(":= =>"):
		return true // total := 0, item => 0
	case next.Is("="):
		return !previous.Is("( ,") // total = 0, but not add(price=1)
	case next.Is(",") && code.At(i+3).Is(":= ="):
		return true // total, count = 0, 0
	}
	return l.bodies.bindsSpecial != nil && l.bodies.bindsSpecial(code, i)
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
	return tokens.At(i - 2).Is(l.bodies.receivers)
}

// IsPlainName reports whether a word may name something that is no member. split in text.split does not.
func (l *Language) IsPlainName(code Tokens, i int) bool {
	return !code.IsMember(i) || code.At(i-2).Is(l.declarations.memberObjects)
}

// Defines reports whether a file gives a name to a function or a value, at any depth.
func (f *File) Defines(name string) bool {
	for i, t := range f.Tokens {
		if t.Kind == Word && t.Text == name && (f.Tokens.At(i-1).Is(f.declarations.functions) || f.bindsName(f.Tokens, i)) {
			return true
		}
	}
	return false
}
