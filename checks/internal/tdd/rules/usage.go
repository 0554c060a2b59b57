package rules

import "github.com/gatehouse/gatehouse/checks/internal/source"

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

// isUnused reports whether a function is public, and it is certain that none of the callers refers to it.
func (a *editAnalysis) isUnused(d *source.Decl, callers declFilter) bool {
	if d.Role != source.Function || d.Implicit {
		return false
	}
	// A list of exports has the role of an import.
	isExported := d.Public || mentions(a.after, d.Name, isImport)
	if !isExported {
		return false
	}
	for _, other := range a.after.Decls {
		if other != d && !isImport(other) && callers(other) && refersTo(other.Tokens, d) {
			return false
		}
	}
	files := a.project.filesWithWord(d.Name)
	// A file that could not be read may hold a caller.
	return a.project.complete && !anyMentions(files, d.Name, callers)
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
