package source

import (
	"slices"
	"strings"
)

// isImport covers whatever only brings names in or hands them on. at is past the modifiers.
func (f *File) isImport(ts Tokens, at int) bool {
	first := ts.At(at)
	isPragma := ts[0].Is("#") && ts.At(1).Is("!") || len(ts) <= 2 && ts[0].Kind == String
	listsNames := first.Is("{ *") || first.Is("type") && ts.At(at+1).Is("{") || at+2 >= len(ts) && first.Kind == Word
	if first.Is(f.imports) || isPragma || ts[0].Is("export") && listsNames {
		return true
	}
	// What is left are const x = require("x") and module.exports = { x }.
	value := ts[ts.find(at, "=")+1:]
	requires, exports := value.At(0).Is("require") && value.At(1).Is("("), ts[:len(ts)-len(value)].Has("exports __all__")
	if !requires && !exports {
		return false
	}
	rest := withoutRequires(value)
	return !rest.Has("( =>") && (requires || value.At(0).Is("[") || !slices.ContainsFunc(rest, Token.IsLiteral))
}

func withoutRequires(ts Tokens) (rest Tokens) {
	for i := 0; i < len(ts); i++ {
		if ts[i].Is("require") && ts.At(i+1).Is("(") {
			i = ts.after(i+1) - 1
		} else {
			rest = append(rest, ts[i])
		}
	}
	return rest
}

// KeyWithoutImports is equal for bodies that differ only in what they import.
func (f *File) KeyWithoutImports(body Tokens) string {
	var key strings.Builder
	for _, statement := range f.Statements(body) {
		if !statement[0].Is("import from use require require_relative") || !statement[0].Is(f.imports) || statement.At(1).Kind == Punct {
			key.WriteString(statement.Key())
		}
	}
	return key.String()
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
		case f.Autoloads && isCapitalised(t):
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
