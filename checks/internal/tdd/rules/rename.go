package rules

import "github.com/gatehouse/gatehouse/checks/internal/source"

// isRename reports whether a change only gives new names, one to one, to names that the file declares.
func (a *editAnalysis) isRename(c change) bool {
	if c.isAddition() {
		return false
	}
	before := c.before.Tokens
	after := c.after.Tokens
	if c.before.Role == source.Test {
		// A test's own name may be a string, and does not matter.
		before = c.before.Body
		after = c.after.Body
	}
	before = a.language.SplitInterpolations(before.Code())
	after = a.language.SplitInterpolations(after.Code())
	newNames, ok := mapNames(before, after)
	if !ok {
		return false
	}
	if a.namesBefore == nil {
		a.namesBefore = a.before.DeclaredNames()
		a.namesAfter = a.after.DeclaredNames()
	}
	locals := a.language.LocalNames(c.before)
	usedBefore := textsOfTokens(before)
	for oldName, newName := range newNames {
		if oldName == newName || locals[oldName] {
			continue
		}
		// To switch to something else that exists is not a rename.
		bothExist := a.namesBefore[newName] && a.namesAfter[oldName]
		if !a.namesBefore[oldName] || usedBefore[newName] || bothExist {
			return false
		}
	}
	return true
}

// mapNames maps each name in before to the name in its place in after.
// It fails if anything else differs, or if the mapping is not one to one.
func mapNames(before, after source.Tokens) (map[string]string, bool) {
	if len(before) != len(after) {
		return nil, false
	}
	newNames := map[string]string{}
	oldNames := map[string]string{}
	for i, from := range before {
		to := after[i]
		isName := from.Kind == source.Word
		isSame := from.Text == to.Text
		if from.Kind != to.Kind || (!isName && !isSame) {
			return nil, false
		}
		// A field may keep its name while a variable of the same name gets another.
		if !isName || (isSame && isField(before, i)) {
			continue
		}
		if !assignOnce(newNames, from.Text, to.Text) || !assignOnce(oldNames, to.Text, from.Text) {
			return nil, false
		}
	}
	return newNames, true
}

// assignOnce sets a key, and reports false if it has another value already.
func assignOnce(names map[string]string, key, value string) bool {
	if existing, ok := names[key]; ok {
		return existing == value
	}
	names[key] = value
	return true
}

// isField recognises total in cart.total and in { total: 1 }.
func isField(code source.Tokens, i int) bool {
	previous := code.At(i - 1)
	isKey := previous.Is("{ ,") && code.At(i+1).Is(":")
	return isKey || code.IsMember(i)
}
