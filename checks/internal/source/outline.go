package source

import (
	"slices"
	"strings"
)

// addMembers outlines a file, or the body of a class or module.
func (f *File) addMembers(body Tokens, owner *Decl) {
	inPrivateSection := false
	for _, statement := range f.Statements(body) {
		d := &Decl{Tokens: statement, Public: !inPrivateSection}
		if owner != nil {
			d.Owner = owner.Name
			d.ForTests = owner.ForTests
		}
		members := f.readDeclaration(d, owner != nil)
		if f.declarations.describe != nil {
			f.declarations.describe(f, d, owner)
		}
		if d.Name == "main" {
			d.Implicit = true
		}
		if len(statement) == 1 && statement[0].Is(f.declarations.privateSections) {
			inPrivateSection = true
		}
		f.Decls = append(f.Decls, d)
		f.addMembers(members, d)
	}
}

// readDeclaration finds a declaration's role and parts. For a class or module, it returns the body.
func (f *File) readDeclaration(d *Decl, isMember bool) Tokens {
	syntax := &f.declarations
	statement := d.Tokens
	at := statement.afterAttributes(0)
	if statement[0].Is("@") {
		d.Extras = slices.Clone(statement[:at])
	}
	for at < len(statement) && syntax.isModifier(statement, at) {
		at = statement.after(at)
	}
	keyword := statement.At(at)
	next := statement.At(at + 1)
	block := statement.lastBlock()
	d.Name = next.Text

	// A member may be named like a keyword, as in type = "a".
	isMemberName := isMember && next.Is("( = :")
	isType := keyword.Is(syntax.types) && !isMemberName
	isContainer := keyword.Is(syntax.containers) && !isMemberName && !next.Is(";")
	switch {
	case isContainer && block > at:
		d.Role = Type
		d.Name = syntax.containerName(statement[at:block])
		d.Tokens = statement[:block]
		return statement.inside(block)
	case f.imports.isImport(statement, at):
		d.Role = Import
		d.Name = ""
	case isType || isContainer:
		d.Role = Type
	case keyword.Is(syntax.functions):
		syntax.readFunction(d, statement[at+1:])
	case isMember && syntax.startsBareMethod(keyword, next):
		syntax.readFunction(d, statement[at:])
	default:
		syntax.readAssignment(d, statement[at:], isMember)
	}
	return nil
}

// startsBareMethod recognises total() and map<T>().
func (s *declarationSyntax) startsBareMethod(name, next Token) bool {
	return s.methodsWithoutKeyword && name.Kind == Word && next.Is("( <")
}

// isModifier tells a word such as static from a member of that name.
func (s *declarationSyntax) isModifier(statement Tokens, at int) bool {
	if s.isSpecialModifier != nil && s.isSpecialModifier(statement, at) {
		return true
	}
	t := statement.At(at)
	next := statement.At(at + 1)
	isScope := t.Is("(") && statement.At(at-1).Is(s.scopedModifiers)
	hasScope := t.Is(s.scopedModifiers) && next.Is("(")
	if isScope || hasScope {
		return true
	}
	isName := at+1 >= len(statement) || next.Is("= : (")
	return t.Is(s.modifiers) && !isName
}

// containerName returns Cart for "class Cart" and "class Shop::Cart".
func (s *declarationSyntax) containerName(header Tokens) string {
	name := 1
	if s.containerNameAt != nil {
		name = s.containerNameAt(header)
	}
	for header.At(name+1).leadsTo == nameInScope {
		name += 2
	}
	return header.At(name).Text
}

// readFunction reads what follows a function's keyword: a name, parameters and a body.
func (s *declarationSyntax) readFunction(d *Decl, tokens Tokens) {
	d.Role = Function
	if name, found := functionName(tokens); found {
		d.Name = name
	}
	open := tokens.find(0, "(")
	block := tokens.lastBlock()
	hasBlock := block >= 0
	if open >= 0 && (!hasBlock || open < block) {
		s.readParameters(d, tokens.inside(open))
	}
	sign := tokens.findInCode(open, s.inlineBodySigns)
	hasInsertedBlock := tokens.At(block).Kind == Block || tokens.At(sign+1).Kind == Block
	switch {
	case sign >= 0 && !hasInsertedBlock:
		d.Body = tokens[sign+1:]
	case hasBlock && !tokens[block].inAnnotation:
		d.Body = tokens.inside(block)
	default:
		// A signature without a body is only a type.
		d.Role = Type
	}
}

// functionName passes over what may come before the name, as in *next, &item and self.build.
func functionName(tokens Tokens) (string, bool) {
	for i, t := range tokens {
		if t.Kind == Word && !tokens.At(i+1).Is(".") {
			return t.Text, true
		}
		if t.Kind != Word && !t.Is("* & .") {
			break
		}
	}
	return "", false
}

// readParameters adds the names to Params, and the default values to Extras.
func (s *declarationSyntax) readParameters(d *Decl, list Tokens) {
	list = slices.Clone(list)
	for i := range list {
		// A comma inside a type does not separate parameters.
		if list[i].inAnnotation && list[i].Text == "," {
			list[i].Text = "|"
		}
	}
	for _, parameter := range list.splitAtCommas() {
		equals := parameter.find(0, "=")
		if equals >= 0 {
			d.Extras = append(d.Extras, parameter[equals:]...)
			parameter = parameter[:equals]
		}
		if s.typeBeforeName {
			parameter = parameter.lastWord()
		}
		for _, t := range parameter {
			if s.isParameterName(t) {
				d.Params = append(d.Params, t.Text)
			}
		}
	}
}

// lastWord returns the last word alone, or nothing.
func (ts Tokens) lastWord() Tokens {
	for i, t := range slices.Backward(ts) {
		if t.Kind == Word {
			return ts[i : i+1]
		}
	}
	return nil
}

func (s *declarationSyntax) isParameterName(t Token) bool {
	switch {
	case t.Kind != Word, t.inAnnotation:
		return false // the dots and the type in ...items: Item[]
	case t.Is(s.modifiers), t.Is(s.parameterModifiers):
		return false // private store, mut item
	}
	return strings.HasPrefix(t.Text, s.variablePrefix)
}

// readAssignment reads a variable, a field, or a function that is assigned to one. Anything else is a statement.
func (s *declarationSyntax) readAssignment(d *Decl, tokens Tokens, isMember bool) {
	target := tokens
	equals := tokens.findInCode(0, "=")
	if equals >= 0 {
		target = tokens[:equals]
		d.Body = tokens[equals+1:]
	}
	target = withoutType(target)
	isGivenValueOrType := equals >= 0 || tokens.At(1).inAnnotation
	if !s.declaresName(target, isMember, isGivenValueOrType) {
		d.Name = ""
		d.Body = d.Tokens
		return
	}
	d.Role = Value
	d.Name = target.last().Text
	s.readAssignedFunction(d, d.Body)
}

// declaresName is given the left side of an assignment, or a whole statement.
func (s *declarationSyntax) declaresName(target Tokens, isMember, isGivenValueOrType bool) bool {
	switch {
	case len(target) == 0, target.Has("( [ {"):
		return false // start(), items[0] = 1
	case target[0].Is(s.values):
		return true // let total
	case isMember && s.fieldsWithoutKeyword:
		return true // int total
	case len(target) == 1, target.Has(s.memberObjects):
		return isMember || isGivenValueOrType // total = 0, exports.total = 0
	}
	return false // cart.total = 0
}

// readAssignedFunction turns a variable into a function if its value starts with the keyword of one.
func (s *declarationSyntax) readAssignedFunction(d *Decl, value Tokens) {
	if value.At(0).Is(s.functions) {
		variable := d.Name
		s.readFunction(d, value[1:])
		d.Name = variable
	}
}

// withoutType returns the left side of an assignment without its type and the signs after its name.
func withoutType(target Tokens) Tokens {
	colon := target.find(0, ":")
	if colon > 0 {
		target = target[:colon]
	}
	return slices.DeleteFunc(slices.Clone(target), func(t Token) bool { return t.Is("; ? !") })
}

// beforeName returns a declaration's attributes, modifiers and keyword.
func (f *File) beforeName(d *Decl) Tokens {
	start := d.Tokens.afterAttributes(0)
	mayHaveScope := d.Tokens.At(start).Is(f.declarations.scopedModifiers)
	for i := start; i < len(d.Tokens); i++ {
		isPastName := d.Tokens[i].Is("( {") && !mayHaveScope
		if d.Tokens[i].Text == d.Name || isPastName {
			return d.Tokens[:i]
		}
	}
	return d.Tokens[:start]
}

func (d *Decl) attributes() Tokens { return d.Tokens[:d.Tokens.afterAttributes(0)] }

// headerHas reports whether the header of a class or module has one of some words. It is false for nil.
func headerHas(container *Decl, list string) bool {
	return container != nil && container.Tokens.Has(list)
}

func isUnderscored(name string) bool { return strings.HasPrefix(name, "_") }
