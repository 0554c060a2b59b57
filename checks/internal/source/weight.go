package source

import (
	"slices"
	"strings"
)

// Weight is how much a body does.
type Weight int

// The weights, lightest first.
const (
	// Placeholder is empty, or only says that it is not implemented.
	Placeholder Weight = iota
	// Literal returns or is a constant.
	Literal
	// Slight only stores or hands on what it is given.
	Slight
	Logic
)

const (
	// Branches are the words and signs that choose or repeat.
	Branches   = "if elif elsif elseif unless for foreach while until loop case when match catch except rescue ? && || ?? and or"
	constants  = "nil null None true false True False undefined NULL Self"
	scaffolds  = "return new default from to_string into to_owned vec array list dict set tuple make map int string bool float64 byte error Promise resolve errors"
	giveUp     = "throw raise panic todo unimplemented fail"
	plainSigns = "( ) [ ] { } , : . :: -> => & # ="
)

// Weight tells a stub from logic.
func (f *File) Weight(d *Decl) Weight {
	body := d.Body.Code()
	if len(body) == 0 || len(body) == 1 && body[0].Is("pass ... return") || body[0].Is(giveUp) && len(f.Statements(d.Body)) == 1 && !body.Has(Branches) {
		return Placeholder
	}
	weight := Literal
	for i, t := range body {
		before, next := body.At(i-1), body.At(i+1)
		isType := t.Kind == Word && (t.Text[0] >= 'A' && t.Text[0] <= 'Z' && !before.Is(".") || before.Is(".") && body.At(i-2).Is("errors") && t.Text == "New")
		switch {
		case t.Kind == Template || t.Kind == Directive || t.Is(Branches):
			return Logic
		case t.IsLiteral(), t.Is("-") && next.Kind == Number && (before.Kind == Punct || before.Is("return")), t.Is("!") && before.Is("vec"):
		case t.Is("=") || t.Is("[") && before.Kind == Word && !before.Is("return map"):
			weight = Slight
		case t.Kind != Word:
			if !t.Is(plainSigns) {
				return Logic
			}
		case t.Is(constants), t.Is(scaffolds) && (!before.Is(".") || !t.Is("map set from")), next.Is(":"), isType && (next.Is("( { :: . }") || before.Is("new ]")):
		case next.Is("(") && !t.Is("super __init__ __construct"), before.Kind == Word && !before.Is("return new let const var mut"):
			return Logic
		case f.Autoloads && f.newlines && before.Is("."):
			// Ruby calls a method without parentheses.
			return Logic
		default:
			weight = Slight
		}
	}
	return weight
}

// IsConstructor reports whether a function only serves to make its owner.
func (d *Decl) IsConstructor() bool {
	return among("constructor __init__ __construct initialize new default", d.Name) || strings.HasPrefix(d.Name, "New")
}

// Specifiers lists what a file imports, each as the parts of a path. A relative one begins with . or ..
func (f *File) Specifiers() (all [][]string) {
	for i, t := range f.Tokens {
		before := f.Tokens.At(i - 1)
		if before.Is("(") {
			before = f.Tokens.At(i - 2)
		}
		switch {
		case t.Kind == String && before.Is("require_relative"):
			all = append(all, strings.Split("./"+t.Text, "/"))
		case t.Kind == String && before.Is("from import require mock"):
			all = append(all, strings.Split(t.Text, "/"))
		case t.Kind == Word && f.Autoloads && t.Text[0] >= 'A' && t.Text[0] <= 'Z':
			all = append(all, []string{t.Text})
		case t.Is("import from") && t.startsLine && f.layout != nil && !f.Autoloads:
			all = append(all, pythonImports(f.Tokens[i:])...)
		}
	}
	for _, d := range f.Decls {
		for _, t := range d.Tokens {
			if d.Role == Import && f.Unit == Package && t.Kind == String {
				all = append(all, strings.Split(t.Text, "/"))
			}
		}
	}
	slices.SortFunc(all, slices.Compare)
	return slices.CompactFunc(all, slices.Equal)
}
