package rules

import (
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/source"
)

// ruleOnStub rules on a declaration that does too little to be logic. It reports false for any other.
func (a *editAnalysis) ruleOnStub(c change) (Ruling, bool) {
	d := c.after
	if d.Role == source.Statement {
		return Ruling{}, false
	}
	kindBefore := source.Placeholder
	if !c.isAddition() {
		kindBefore = a.language.BodyKind(c.before)
	}
	if kindBefore != source.Placeholder && !a.mayReshapeStub(c) {
		return Ruling{}, false
	}
	kind := a.language.BodyKind(d)
	if a.state() == failing && kind != source.Placeholder && a.mayServeFailingTest(c) {
		// However small, this is the implementation that the test asks for.
		return Ruling{}, false
	}
	onlySetsFields := kind == source.PassThrough && a.language.IsConstructor(d)
	isStub := kind <= source.Literal || onlySetsFields
	if isStub && kindBefore != source.Logic && a.isNamedByTests(d) {
		return pass(Stub, displayName(d)+" is a stub for a test"), true
	}
	if kind != source.Logic || a.language.IsSimpleValue(d) {
		return undecided(Stub, displayName(d)+" does little, but no rule ties it to a test"), true
	}
	return Ruling{}, false
}

// mayReshapeStub lets a stub that is there already change until the test can reach its assertion.
func (a *editAnalysis) mayReshapeStub(c change) bool {
	return a.state() == unresolved && c.after.Role != source.Value && c.keepsExtras()
}

// addsInnerStub recognises a stub inside a declaration, such as the method that an object lacks.
func (a *editAnalysis) addsInnerStub(c change) bool {
	if !c.onlyAddsCode() {
		return false
	}
	added, kind := a.language.ChangedCode(c.before, c.after)
	if kind > source.Literal {
		return false
	}
	// The missing name comes first, or after a comma.
	return slices.ContainsFunc(firstN(added, 2), func(t source.Token) bool {
		return t.Kind == source.Word && hasWord(a.evidence().messages, t.Text)
	})
}

// onlyPadsResult recognises a function that keeps its logic, and returns or passes on one more constant.
func (a *editAnalysis) onlyPadsResult(c change) bool {
	return c.after.Role == source.Function && c.onlyAddsCode() && a.language.OnlyPads(c.addedCode())
}

// skipsStub reports whether a change brings logic where the test first needs a stub.
func (a *editAnalysis) skipsStub(c change) bool {
	if c.isAddition() {
		return true
	}
	if !a.isNamedByTests(c.after) {
		return false
	}
	_, kind := a.language.ChangedCode(c.before, c.after)
	return kind == source.Logic
}
