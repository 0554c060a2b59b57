package source

import (
	"slices"
	"strings"
)

// ImportPath is what an import names, split into its parts. A relative one begins with "." or "..".
type ImportPath []string

// ImportPaths lists what a file imports, sorted and without repeats.
func (f *File) ImportPaths() []ImportPath {
	var paths []ImportPath
	for _, text := range f.Tokens.stringsAfter(f.imports.beforePath) {
		paths = append(paths, strings.Split(text, "/"))
	}
	if f.imports.otherPaths != nil {
		paths = append(paths, f.imports.otherPaths(f)...)
	}
	slices.SortFunc(paths, slices.Compare)
	return slices.CompactFunc(paths, slices.Equal)
}

// ImportsAtTop reads a file's imports without the rest of it. Only Go allows that, as its imports come before any function.
func ImportsAtTop(file, text string) ([]ImportPath, bool) {
	if LanguageOf(file) != golang {
		return nil, false
	}
	top, _, _ := strings.Cut(text, "\nfunc ")
	// A cut inside a comment or a string leaves it open, which is an error.
	outline, err := Outline(file, top)
	if err != nil {
		return nil, false
	}
	return outline.ImportPaths(), true
}

// stringsAfter returns the strings that follow one of some words, as in require "a" and require("a").
func (ts Tokens) stringsAfter(words string) []string {
	var texts []string
	for i, t := range ts {
		if t.Kind != String {
			continue
		}
		previous := ts.At(i - 1)
		if previous.Is("(") {
			previous = ts.At(i - 2)
		}
		if previous.Is(words) {
			texts = append(texts, t.Text)
		}
	}
	return texts
}

// autoloadedClasses treats each capitalised name as an import, for a language that loads a class when it is used.
func autoloadedClasses(f *File) []ImportPath {
	var paths []ImportPath
	for _, t := range f.Tokens {
		if t.IsCapitalised() {
			paths = append(paths, ImportPath{t.Text})
		}
	}
	return paths
}

// isImport recognises a statement that only brings names in or hands them on. at is past the modifiers.
func (s *importSyntax) isImport(statement Tokens, at int) bool {
	isPragma := len(statement) <= 2 && statement[0].Kind == String // such as "use strict";
	if statement.At(at).Is(s.keywords) || isPragma {
		return true
	}
	if s.isSpecial != nil && s.isSpecial(statement, at) {
		return true
	}
	return s.isImportByAssignment(statement, at)
}

// isImportByAssignment recognises const x = require("x") and module.exports = { x }.
func (s *importSyntax) isImportByAssignment(statement Tokens, at int) bool {
	valueStart := statement.find(at, "=") + 1
	value := statement[valueStart:]
	loads := s.isLoaderCall(value, 0)
	exports := statement[:valueStart].Has(s.exportLists)
	if !loads && !exports {
		return false
	}
	rest := s.withoutLoaderCalls(value)
	runsCode := rest.Has("( =>")
	if runsCode {
		return false
	}
	onlyListsNames := value.At(0).Is("[") || !slices.ContainsFunc(rest, Token.IsLiteral)
	return loads || onlyListsNames
}

func (s *importSyntax) isLoaderCall(tokens Tokens, at int) bool {
	return tokens.At(at).Is(s.loaders) && tokens.At(at+1).Is("(")
}

func (s *importSyntax) withoutLoaderCalls(tokens Tokens) Tokens {
	var rest Tokens
	for i := 0; i < len(tokens); {
		if s.isLoaderCall(tokens, i) {
			i = tokens.after(i + 1)
			continue
		}
		rest = append(rest, tokens[i])
		i++
	}
	return rest
}

// KeyWithoutImports returns a string that is equal for bodies that differ only in what they import.
func (l *Language) KeyWithoutImports(body Tokens) string {
	var key strings.Builder
	for _, statement := range l.Statements(body) {
		isImport := statement[0].Is(l.imports.localKeywords) && statement.At(1).Kind != Punct
		if !isImport {
			key.WriteString(statement.Key())
		}
	}
	return key.String()
}
