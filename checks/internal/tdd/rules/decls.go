package rules

import (
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/source"
)

// declFilter picks some of a file's declarations.
type declFilter func(*source.Decl) bool

func anyDecl(*source.Decl) bool        { return true }
func isImport(d *source.Decl) bool     { return d.Role == source.Import }
func isProduction(d *source.Decl) bool { return !d.ForTests }
func isTestCode(d *source.Decl) bool   { return d.ForTests }

// runsInProduction is false for an import and a type, which name things and call none.
func runsInProduction(d *source.Decl) bool {
	return isProduction(d) && !isImport(d) && d.Role != source.Type
}

func filter(decls []*source.Decl, keep declFilter) []*source.Decl {
	return slices.DeleteFunc(slices.Clone(decls), func(d *source.Decl) bool { return !keep(d) })
}

func productionCode(f *source.File) []*source.Decl { return filter(f.Decls, isProduction) }

// mentions reports whether a name is used in one of the declarations that a filter picks.
func mentions(f *source.File, name string, where declFilter) bool {
	return slices.ContainsFunc(f.Decls, func(d *source.Decl) bool { return where(d) && d.Tokens.Mentions(name) })
}

func anyMentions(files []*source.File, name string, where declFilter) bool {
	return slices.ContainsFunc(files, func(f *source.File) bool { return mentions(f, name, where) })
}

// codeOf returns the code that decides what a declaration does: its decorators, its defaults and its body.
func codeOf(d *source.Decl) source.Tokens { return slices.Concat(d.Extras.Code(), d.Body.Code()) }

// textSet is the texts of some tokens.
type textSet map[string]bool

func (s textSet) add(tokens source.Tokens) {
	for _, t := range tokens {
		s[t.Text] = true
	}
}

func textsOfTokens(tokens source.Tokens) textSet {
	texts := textSet{}
	texts.add(tokens)
	return texts
}

// textsOfDecls collects the names of some declarations, and the names and data in them.
func textsOfDecls(decls []*source.Decl) textSet {
	texts := textSet{}
	for _, d := range decls {
		texts[d.Name] = true
		texts.add(d.Extras)
		texts.add(d.Body)
	}
	return texts
}

func hasLiteral(tokens source.Tokens) bool {
	return slices.ContainsFunc(tokens, source.Token.IsLiteral)
}

// firstN returns the first n elements of a list, or all if it has fewer.
func firstN[List ~[]E, E any](list List, n int) List { return list[:min(len(list), n)] }
