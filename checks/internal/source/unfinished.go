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

// IsStub reports whether a function only says that it is not implemented. text is its lines, with their comments.
func (f *File) IsStub(d *Decl, text string) bool {
	if d.Role != Function || d.ForTests || f.isAbstract(d) {
		return false
	}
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

func (f *File) isAbstract(method *Decl) bool {
	isMarked := headerOf(method).Has(f.unfinished.abstract) || f.headerOfOwner(method).Has(f.unfinished.abstract)
	return isMarked || containsAny(method.Owner, []string{"Base", "Abstract", "Interface"})
}

// Overrides reports whether a file has a type that inherits a method and replaces it.
func (f *File) Overrides(method *Decl) bool {
	return slices.ContainsFunc(f.Decls, func(d *Decl) bool {
		return d.Name == method.Name && d.Owner != method.Owner && f.headerOfOwner(d).Mentions(method.Owner)
	})
}

func (f *File) headerOfOwner(method *Decl) Tokens {
	for _, d := range f.Decls {
		if d.Role == Type && d.Name == method.Owner {
			return headerOf(d)
		}
	}
	return nil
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
