package source

import (
	"slices"
	"strings"
)

// Statements splits a body or a file.
func (l *Language) Statements(ts Tokens) (all []Tokens) {
	start, prefix := 0, ts.afterAttributes(0)
	for i := 0; i < len(ts); {
		if i = ts.after(i); i < len(ts) && (i <= prefix || !l.ends(ts[i-1], ts[i])) {
			continue
		}
		if !ts[start].Is(";") {
			all = append(all, ts[start:min(i, len(ts))])
		}
		start, prefix = i, ts.afterAttributes(i)
	}
	return all
}

func (l *Language) ends(last, next Token) bool {
	switch {
	case last.Kind == Directive || next.Kind == Directive:
		return true
	case last.Is(";"):
		// Go's own semicolons are within an if or a for.
		return l.outline == nil
	case next.Is("else elif elseif except finally catch {") || last.Is("else"):
		return false
	case last.Is("}") && (next.Kind == Word && !next.Is("from as satisfies while in of if unless") || next.Is("# @")):
		return true
	}
	return l.newlines && next.startsLine && (last.Kind != Punct || last.Is(") ] } > ++ -- ! * ... |")) && !next.Is(". ?. ? : && || ?? + | & = =>")
}

// afterAttributes steps over decorators and attributes.
func (ts Tokens) afterAttributes(i int) int {
	for {
		switch {
		case ts.At(i).Is("#") && ts.At(i+1).Is("["):
			i = ts.after(i + 1)
		case ts.At(i).Is("@") && ts.At(i+1).Kind == Word:
			for i += 2; ts.At(i).Is(".") && i+1 < len(ts); {
				i += 2
			}
			if ts.At(i).Is("(") {
				i = ts.after(i)
			}
		default:
			return i
		}
	}
}

// members outlines a file, or the body of a class or module.
func (f *File) members(ts Tokens, owner *Decl) {
	private := false
	for _, statement := range f.Statements(ts) {
		d := &Decl{Tokens: statement, Public: !private}
		if owner != nil {
			d.Owner, d.ForTests = owner.Name, owner.ForTests
		}
		inner := f.classify(d, owner)
		if f.describe(d, owner); d.Name == "main" {
			d.Implicit = true
		}
		private = private || len(statement) == 1 && statement[0].Is("private protected")
		if f.Decls = append(f.Decls, d); inner != nil {
			f.members(inner, d)
		}
	}
}

// classify finds a declaration's role and parts. It returns the members of a class or module.
func (f *File) classify(d *Decl, owner *Decl) (members Tokens) {
	ts := d.Tokens
	at := ts.afterAttributes(0)
	if ts[0].Is("@") {
		d.Extras = slices.Clone(ts[:at])
	}
	for f.isModifier(ts, at) {
		at = ts.after(at)
	}
	first, block := ts.At(at), ts.lastBlock()
	d.Name = ts.At(at + 1).Text
	switch {
	case first.Is(f.containers) && block > at:
		d.Role, d.Name, d.Tokens = Type, containerName(ts[at:block]), ts[:block]
		return ts.inside(block)
	case f.isImport(ts, at):
		d.Role, d.Name = Import, ""
	case first.Is(f.types) && (owner == nil || !ts.At(at+1).Is("( = :")), first.Is(f.containers):
		d.Role = Type
	case first.Is(f.functions):
		f.function(d, ts[at+1:])
	case first.Kind == Word && owner != nil && f.casts && ts.At(at+1).Is("( <"):
		f.function(d, ts[at:])
	default:
		f.assignment(d, ts[at:], owner != nil)
	}
	return nil
}

// isModifier tells a word such as static from a member of that name.
func (f *File) isModifier(ts Tokens, at int) bool {
	t, next := ts.At(at), ts.At(at+1)
	if t.Is("const") && next.Is("fn enum") || t.Is("(") && ts.At(at-1).Is("pub") {
		return true
	}
	isName := at+1 >= len(ts) || next.Is("= :") || next.Is("(") && !t.Is("pub default async")
	return t.Is(f.modifiers) && !isName
}

// containerName is the type that is declared or, in Rust, implemented.
func containerName(head Tokens) string {
	at := 1
	if i := head.find(0, "for"); i > 0 {
		at = i + 1
	} else if head.At(1).Is("<") {
		at = head.find(1, ">") + 1
	}
	for head.At(at + 1).Is("::") {
		at += 2
	}
	return head.At(at).Text
}

// function reads a name, parameters and a body.
func (f *File) function(d *Decl, ts Tokens) {
	open, block := ts.find(0, "("), ts.lastBlock()
	for i := 0; ts.At(i).Is("* & . self") || ts.At(i).Kind == Word && d.Role != Function; i++ {
		if ts[i].Kind == Word && !ts.At(i+1).Is(".") {
			d.Role, d.Name = Function, ts[i].Text
		}
	}
	if d.Role = Function; open >= 0 && (block < 0 || open < block) {
		f.parameters(d, ts.inside(open))
	}
	colon := -1
	for i := ts.find(open, ": ="); i >= 0 && colon < 0; i = ts.find(i+1, ": =") {
		if !ts[i].annotation && f.layout != nil {
			colon = i
		}
	}
	switch {
	case colon >= 0 && ts.At(colon+1).Kind != Block && (block < 0 || ts[block].Kind != Block):
		d.Body = ts[colon+1:]
	case block >= 0 && !ts[block].annotation:
		d.Body = ts.inside(block)
	default:
		d.Role = Type
	}
}

func (f *File) parameters(d *Decl, list Tokens) {
	list = slices.Clone(list)
	for i := range list {
		// A comma within a type parts no parameters.
		if list[i].annotation && list[i].Text == "," {
			list[i].Text = "|"
		}
	}
	for _, parameter := range list.elements() {
		if value := parameter.find(0, "= :"); value >= 0 && parameter.find(value, "=") >= 0 {
			value = parameter.find(value, "=")
			parameter, d.Extras = parameter[:value], append(d.Extras, parameter[value:]...)
		}
		for _, t := range parameter {
			if t.Kind == Word && !t.annotation && !t.Is(f.modifiers) && !t.Is("mut") && (!f.Autoloads || f.newlines || t.Text[0] == '$') {
				d.Params = append(d.Params, t.Text)
			}
		}
	}
}

// assignment reads a variable, a field, or a function that is given a name by one.
func (f *File) assignment(d *Decl, ts Tokens, isMember bool) {
	equals, declared := ts.find(0, "="), ts.At(0).Is(f.values)
	for equals >= 0 && ts[equals].annotation {
		equals = ts.find(equals+1, "=")
	}
	target := ts
	if equals >= 0 {
		target, d.Body = ts[:equals], ts[equals+1:]
	}
	if colon := target.find(0, ":"); colon > 0 {
		target = target[:colon]
	}
	target = slices.DeleteFunc(slices.Clone(target), func(t Token) bool { return t.Is("; ? !") })
	isName := len(target) > 0 && !target.Has("( [ {") && (len(target) == 1 || declared || target.Has("exports prototype") || isMember && !f.newlines)
	if !isName || equals < 0 && !isMember && !declared && !ts.At(1).annotation {
		d.Name, d.Body = "", d.Tokens
		return
	}
	d.Role, d.Name = Value, target[len(target)-1].Text
	value := d.Body
	if value.At(0).Is("async") {
		value = value[1:]
	}
	switch arrow := value.find(0, "=>"); {
	case value.At(0).Is(f.functions):
		name := d.Name
		f.function(d, value[1:])
		d.Name = name
	case arrow > 0 && f.annotates && (arrow == 1 || value[0].Is("( <")):
		if d.Role = Function; arrow == 1 {
			d.Params = []string{value[0].Text}
		} else {
			f.parameters(d, value.inside(value.find(0, "(")))
		}
		if d.Body = append(Tokens{{Kind: Word, Text: "return"}}, value[arrow+1:]...); value.At(arrow + 1).Is("{") {
			d.Body = value.inside(arrow + 1)
		}
	}
}

// head returns the tokens before a declaration's name.
func (d *Decl) head() Tokens {
	from := d.Tokens.afterAttributes(0)
	end := slices.IndexFunc(d.Tokens[from:], func(t Token) bool { return t.Text == d.Name || t.Is("( {") && !d.Tokens.At(from).Is("pub") })
	return d.Tokens[:from+max(end, 0)]
}

func (d *Decl) attributes() Tokens { return d.Tokens[:d.Tokens.afterAttributes(0)] }

func isUnderscored(name string) bool { return strings.HasPrefix(name, "_") }
