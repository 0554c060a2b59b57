package rules

import (
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/source"
)

// operators compute or compare, so a new one can change a result.
const operators = "+ - * / % < > <= >= == != === !== ! += -= *= /= ++ -- << >> ^ ** // not"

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
		if !c.isAddition() && !c.isRemoval() && !a.isRename(c) && !c.reshapesCode() {
			return false
		}
	}
	added := subtract(after, before)
	isNewCase := func(t source.Token) bool {
		return t.IsLiteral() || t.Kind == source.Template || t.Is(operators) || a.language.IsConstantWord(t)
	}
	return len(before) > 0 && a.language.CountBranches(added) == 0 && !slices.ContainsFunc(added, isNewCase)
}

// reshapesCode is false where code is only added, only removed, or has one name in the place of another,
// as in min for max or less(b, a) for less(a, b). Those change what it does.
func (c change) reshapesCode() bool {
	return !c.onlyAddsCode() && !c.onlyRemovesCode() && shapeKey(c.before) != shapeKey(c.after)
}
