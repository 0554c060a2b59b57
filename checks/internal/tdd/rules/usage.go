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
	if !c.isAddition() || d.Role != source.Function || d.Implicit || a.language.IsConstructor(d) {
		return false
	}
	return !isCalledIn(a.after, d, isProduction) && !a.evidence().failingCode.Mentions(d.Name)
}

func isCalledIn(f *source.File, d *source.Decl, callers declFilter) bool {
	return slices.ContainsFunc(f.Decls, func(other *source.Decl) bool {
		// A list of exports has the role of an import.
		return other != d && !isImport(other) && callers(other) && refersTo(other.Tokens, d)
	})
}

// refersTo reports whether some code uses a declaration. text.split is not a use of a plain function split.
func refersTo(code source.Tokens, d *source.Decl) bool {
	for i, t := range code {
		if !t.Mentions(d.Name) {
			continue
		}
		isMember := code.At(i-1).Is(".") && !code.At(i-2).Is("exports")
		if d.Owner != "" || !isMember {
			return true
		}
	}
	return false
}
