package rules

import (
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/source"
)

// maxCallers bounds the search from a function back to the failing test.
const maxCallers = 60

// isReachedByFailingTest follows a declaration's callers, by name, until the failing test names one.
// It looks in the edited file, in its folder, and in the files that the test's imports have led to.
func (a *editAnalysis) isReachedByFailingTest(d *source.Decl) bool {
	test := textsOfTokens(a.evidence().failingCode)
	seen := map[*source.Decl]bool{d: true}
	for queue := []placedDecl{{Decl: d, file: a.after}}; len(queue) > 0 && len(seen) < maxCallers; queue = queue[1:] {
		callee := queue[0]
		if a.isEntryPoint(callee, test) {
			return true
		}
		for _, caller := range a.callersOf(callee) {
			if !seen[caller.Decl] {
				seen[caller.Decl] = true
				queue = append(queue, caller)
			}
		}
	}
	return false
}

// placedDecl is a declaration with its file.
type placedDecl struct {
	*source.Decl
	file *source.File
}

func (a *editAnalysis) isEntryPoint(d placedDecl, test textSet) bool {
	if d.Name != "" && test[d.Name] {
		return true
	}
	// A test gives a default export a name of its own, which is most often that of the file.
	isImportedByTest := d.file == a.after && a.state() == failing
	if (isImportedByTest || test[source.Stem(d.file.Path)]) && d.file.IsDefaultExport(d.Decl) {
		return true
	}
	isUsedThroughOwner := a.language.IsConstructor(d.Decl) || d.Implicit || d.Role == source.Value
	return isUsedThroughOwner && d.Owner != "" && test[d.Owner]
}

func (a *editAnalysis) callersOf(callee placedDecl) []placedDecl {
	name := callee.Name
	if a.language.IsConstructor(callee.Decl) && callee.Owner != "" {
		name = callee.Owner
	}
	if callee.file.IsDefaultExport(callee.Decl) {
		name = source.Stem(callee.file.Path)
	}
	if name == "" {
		return nil
	}
	paths := slices.Concat(a.project.siblingPaths(), a.project.Visited())
	var callers []placedDecl
	for _, f := range append([]*source.File{a.after}, a.project.outlinesWithWord(paths, name)...) {
		if f != a.after && f.Path == a.Path {
			continue
		}
		for _, d := range f.Decls {
			if runsInProduction(d) && d.Tokens.Mentions(name) {
				callers = append(callers, placedDecl{Decl: d, file: f})
			}
		}
	}
	return callers
}
