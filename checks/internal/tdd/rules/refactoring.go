package rules

import (
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/source"
)

// onlyRestructures reports whether the edit, taken as a whole, puts other code in the place of some,
// and adds nothing that could stand for a new case: no branch, literal, constant or operator.
func (a *editAnalysis) onlyRestructures() bool {
	if a.isRefactoring == nil {
		a.isRefactoring = new(a.findWhetherRefactoring())
	}
	return *a.isRefactoring
}

func (a *editAnalysis) findWhetherRefactoring() bool {
	var before, after source.Tokens
	for _, c := range a.changes {
		if a.onlyChangesImports(c) || c.decl().Role == source.Type {
			continue
		}
		if !c.isAddition() {
			before = append(before, codeOf(c.before)...)
		}
		if !c.isRemoval() {
			after = append(after, codeOf(c.after)...)
		}
		if c.isAddition() || c.isRemoval() {
			continue
		}
		if !a.isRename(c) && !c.reshapesCode() {
			return false
		}
	}
	added := subtract(after, before)
	return len(before) > 0 && a.language.CountBranches(added) == 0 && !slices.ContainsFunc(added, a.mayBeNewCase)
}

func (a *editAnalysis) mayBeNewCase(t source.Token) bool {
	switch t.Kind {
	case source.Number, source.String, source.Template:
		return true // 5, "free", `${n} items`
	}
	return a.language.IsOperator(t) || a.language.IsConstantWord(t) // +, true
}

// reshapesCode is false where code is only added, only removed, or has one name in the place of another,
// as in min for max or less(b, a) for less(a, b). Those change what it does. So does code that moves into or out of a block.
func (c change) reshapesCode() bool {
	return !c.onlyAddsCode() && !c.onlyRemovesCode() && shapeKey(c.before) != shapeKey(c.after) && !c.onlyMovesBraces()
}

// onlyMovesBraces recognises a statement that is indented into the branch above it, or out of it.
func (c change) onlyMovesBraces() bool {
	withoutBraces := func(d *source.Decl) string {
		return slices.DeleteFunc(d.Body.Code(), func(t source.Token) bool { return t.Is("{ }") }).Key()
	}
	return !c.keepsBody() && withoutBraces(c.before) == withoutBraces(c.after)
}
