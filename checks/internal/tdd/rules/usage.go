package rules

import (
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/source"
)

// isNamedByTests reports whether a failure or a test names a declaration.
func (a *editAnalysis) isNamedByTests(d *source.Decl) bool {
	if a.testsMention(d.Name) {
		return true
	}
	// A test uses these by naming their class.
	isUsedThroughOwner := a.language.IsConstructor(d) || d.Implicit || d.Role == source.Value
	return isUsedThroughOwner && a.testsMention(d.Owner)
}

func (a *editAnalysis) testsMention(name string) bool {
	if name == "" {
		return false
	}
	found := a.evidence()
	if hasWord(found.messages, name) || found.failingCode.Mentions(name) || mentions(a.after, name, isTestCode) {
		return true
	}
	return anyMentions(a.project.filesWithWord(name), name, isTestCode)
}

// awaitsCaller reports whether a change adds a function that neither its own file nor a failing test calls.
func (a *editAnalysis) awaitsCaller(c change) bool {
	d := c.after
	switch {
	case !c.isAddition(), d.Role != source.Function:
		return false
	case d.Implicit, a.language.IsConstructor(d):
		return false // String() and constructor() are called without their names
	}
	return !isCalledIn(a.after, d, isProduction) && !a.evidence().failingCode.Mentions(d.Name)
}

func isCalledIn(f *source.File, d *source.Decl, callers declFilter) bool {
	return slices.ContainsFunc(f.Decls, func(other *source.Decl) bool {
		switch {
		case other == d:
			return false // it only calls itself
		case isImport(other):
			return false // module.exports = { add }
		}
		return callers(other) && refersTo(f.Language, other.Tokens, d)
	})
}

func refersTo(language *source.Language, code source.Tokens, d *source.Decl) bool {
	for i, t := range code {
		if t.Mentions(d.Name) && (d.Owner != "" || language.IsPlainName(code, i)) {
			return true
		}
	}
	return false
}
