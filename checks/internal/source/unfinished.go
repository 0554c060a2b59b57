package source

import (
	"slices"
	"strings"
)

// unfinishedSyntax has the words for code that is missing, or that tools are told to overlook.
type unfinishedSyntax struct {
	// words say by themselves that a function is not implemented.
	words string
	// abstract, in the header of a method or of its type, leaves the method to other types.
	abstract string
	// suppressions switch off a type checker or a linter.
	suppressions []string
}

// Stubs lists the functions that only say that they are not implemented. textOf gives a function's lines, with their comments.
func (f *File) Stubs(textOf func(*Decl) string) []*Decl {
	headers := f.headersOfTypes()
	isAbstract := func(d *Decl) bool {
		isMarked := headerOf(d).Has(f.unfinished.abstract) || headers[d.Owner].Has(f.unfinished.abstract)
		return isMarked || containsAny(d.Owner, []string{"Base", "Abstract", "Interface"})
	}
	var stubs []*Decl
	for _, d := range f.Decls {
		isProductionCode := d.Role == Function && !d.ForTests
		if isProductionCode && f.isUnfinished(d, textOf(d)) && !isAbstract(d) {
			stubs = append(stubs, d)
		}
	}
	return stubs
}

func (f *File) isUnfinished(d *Decl, text string) bool {
	lower := strings.ToLower(text)
	statements := f.Statements(d.Body)
	onlyFails := len(statements) == 1 && f.HasErrorPath(d.Body) && !f.bodies.hasBranch(d.Body)
	saysMissing := containsAny(lower, []string{"not implemented", "not yet implemented", "unimplemented", "implement me", "todo: implement"})
	saysToDo := containsAny(text, []string{"TODO", "FIXME"})
	switch kind := f.BodyKind(d); {
	case containsAny(lower, []string{"not support", "unsupported ", "platform", "subclass", "overridden"}) && !saysToDo:
		return false // it is meant to stay as it is
	case kind == Placeholder:
		return saysMissing || saysToDo || d.Body.Has(f.unfinished.words)
	default:
		return saysMissing && (kind == Literal || onlyFails)
	}
}

// Overrides lists the methods that a file's types may replace, each as Parent.method.
func (f *File) Overrides() []string {
	headers := f.headersOfTypes()
	var methods []string
	for _, d := range f.Decls {
		for _, t := range headers[d.Owner] {
			if t.IsCapitalised() && t.Text != d.Owner {
				methods = append(methods, t.Text+"."+d.Name)
			}
		}
	}
	return methods
}

func (f *File) headersOfTypes() map[string]Tokens {
	headers := map[string]Tokens{}
	for _, d := range f.Decls {
		if d.Role == Type {
			headers[d.Name] = headerOf(d)
		}
	}
	return headers
}

func headerOf(d *Decl) Tokens {
	if open := d.Tokens.find(0, "{"); open >= 0 {
		return d.Tokens[:open]
	}
	return d.Tokens
}

// SuppressionIn returns the mark by which a line switches off a type checker or a linter, or "".
func (l *Language) SuppressionIn(line string) string {
	for _, mark := range l.unfinished.suppressions {
		before, _, found := strings.Cut(line, mark)
		isQuoted := slices.ContainsFunc([]string{`"`, "'", "`"}, func(quote string) bool { return strings.Count(before, quote)%2 == 1 })
		if found && !isQuoted {
			return strings.Trim(mark, "/#![( ")
		}
	}
	return ""
}
