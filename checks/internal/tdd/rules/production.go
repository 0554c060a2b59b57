package rules

import (
	"fmt"
	"slices"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/source"
)

// maxChanges bounds the work on a generated file, because each change may search all of it.
const maxChanges = 200

// What to do after a block.
const (
	writeTestFirst = "Write one test for this behaviour, run it and see it fail on an assertion; then make this edit."
	runAnyTests    = writeTestFirst + " If a failing test exists, or this is a refactoring, just run the tests first."
	runOwnTests    = writeTestFirst + " If this file has tests, run those first."
	addTestAlone   = "Add the test alone, with a stub if it needs one. Run it and see it fail; then add the logic."
	writeStubFirst = "Write only a stub (an empty body, a literal, or a not-implemented error) and run the tests. " +
		"When one fails on its assertion, add the logic."
)

// ruleOnProduction rules on each change to production code, up to the first block.
func (a *editAnalysis) ruleOnProduction() []Ruling {
	var rulings []Ruling
	importsDiffer := false
	for _, c := range a.changes {
		if a.onlyChangesImports(c) {
			importsDiffer = true
			continue
		}
		if len(rulings) >= maxChanges && !c.isRemoval() {
			return append(rulings, undecided(OtherChange, "the edit changes too many declarations for the rules to read"))
		}
		ruling := a.ruleOnChange(c)
		rulings = append(rulings, ruling)
		if ruling.Outcome == gate.Block {
			return rulings
		}
	}
	// This comes last, so that it is the reason only when nothing else changes.
	if importsDiffer {
		rulings = append(rulings, pass(OnlyImports, "only imports differ"))
	}
	return rulings
}

func (a *editAnalysis) onlyChangesImports(c change) bool {
	if c.isAddition() || c.isRemoval() || c.after.Role != source.Function {
		return isImport(c.decl())
	}
	keepsSignature := c.before.Name == c.after.Name && slices.Equal(c.before.Params, c.after.Params)
	if !keepsSignature || !c.keepsExtras() || c.keepsBody() {
		return false
	}
	return a.language.KeyWithoutImports(c.before.Body) == a.language.KeyWithoutImports(c.after.Body)
}

// ruleOnChange tries the rules that allow before those that block.
func (a *editAnalysis) ruleOnChange(c change) Ruling {
	d := c.decl()
	name := displayName(d)
	switch {
	case c.isRemoval() && d.Role == source.Statement:
		return undecided(Removal, "a statement is removed")
	case c.isRemoval():
		return pass(Removal, name+" is removed whole")
	case d.IsDefinition() && a.wasRemovedEarlier(d):
		return pass(MovedCode, name+" is moved or put back as it was")
	case a.isRename(c):
		return a.passIfState(Rename, name+" only has other names", passing, unresolved, broken)
	case d.Role == source.Type && c.replacesLiteral():
		return undecided(OtherChange, "a value in "+name+" changes")
	case d.Role == source.Type, c.isAddition() && a.language.IsConstant(d):
		return a.ruleOnTypeOrConstant(d)
	case c.onlyChangesSignature():
		reason := "only the signature of " + name + " changes"
		return a.passIfState(SignatureChange, reason, passing, unresolved, failing, broken)
	case a.state() == unresolved && a.onlyPadsResult(c):
		return pass(SignatureChange, name+" is only fitted to the failing call")
	case a.state() == unresolved && a.addsInnerStub(c):
		return pass(Stub, name+" gets a stub for a test")
	case a.isRepair(c):
		return pass(BeforeAssertion, "the error in "+name+" is repaired")
	case a.isExtraction(c):
		return a.ruleOnExistingCode(d)
	}
	if ruling, ok := a.ruleOnCopy(c, a.project.siblingsWithWord); ok {
		return ruling
	}
	if ruling, ok := a.ruleOnStub(c); ok {
		return ruling
	}
	if c.onlyRemovesCode() && !a.mayServeFailingTest(c) {
		return undecided(Removal, "part of "+name+" is removed")
	}
	if c.onlyAddsBraces() {
		return undecided(SameCode, "only braces are added to "+name)
	}
	ruling := a.ruleOnLogic(c)
	if ruling.Outcome != gate.Block || !c.isAddition() {
		return ruling
	}
	// Only a block is worth a search of the whole project.
	if ruling, ok := a.ruleOnCopy(c, a.project.filesWithWord); ok {
		return ruling
	}
	if a.mayBeTakenFromNearby(d) {
		return undecided(MovedCode, name+" may be taken from code that is there already")
	}
	return ruling
}

func (a *editAnalysis) ruleOnTypeOrConstant(d *source.Decl) Ruling {
	if !a.state().mayReachFile() && a.isNamedByTests(d) {
		return pass(Stub, displayName(d)+" is declared for a test")
	}
	reason := displayName(d) + " is a type or a constant"
	return a.passIfState(TypeOrConstant, reason, unrelated, passing, unresolved, failing, broken)
}

// ruleOnLogic rules on a change that adds or alters real logic.
func (a *editAnalysis) ruleOnLogic(c change) Ruling {
	d := c.after
	name := displayName(d)
	state := a.state()
	summary := a.evidence().summary
	hasNewLogic := name + " has new logic, and " + summary
	if a.specialCase(c) != nil {
		a.doubts = append(a.doubts, Doubt{Path: a.Path, Name: d.Name, KnowsInput: true})
		return undecided(MoreThanMinimal, name+" gives a constant for the failing test's own input")
	}
	if a.mayServeFailingTest(c) {
		return pass(MinimalChange, name+" gets what a failing test needs")
	}
	if a.isForNewTest(c) && state != uncertain && state != broken {
		reason := fmt.Sprintf("the test %s and the logic in %s come in one edit", displayName(a.newTests[0].Decl), name)
		return block(TestWithLogic, reason, addTestAlone)
	}
	if a.awaitsCaller(c) && state != notRun && state != unresolved {
		a.doubts = append(a.doubts, Doubt{Path: a.Path, Name: d.Name})
		return a.ruleOnHelper(d)
	}
	switch {
	case state == uncertain || state == broken:
		return undecided(NoRelevantRun, hasNewLogic)
	case state == failing:
		return undecided(MoreThanMinimal, "no rule can tell whether the failing test needs all of "+name)
	case state == notRun:
		return block(NoTestRun, hasNewLogic, runAnyTests)
	case state == unrelated && a.isNewCode():
		return undecided(UnusedWhilePassing, name+" is new, and may be for a caller that is still to be written")
	case state == unrelated:
		return block(NoRelevantRun, hasNewLogic, runOwnTests)
	case state == unresolved && a.skipsStub(c):
		return block(BeforeAssertion, name+" has real logic, and "+summary, writeStubFirst)
	case state == passing && a.onlyRestructures():
		return pass(OtherChange, name+" is refactored, with no new branch, literal or operator")
	}
	return undecided(OtherChange, "no rule can tell whether "+name+" is a refactoring or new behaviour")
}

// ruleOnHelper rules on a new function whose caller may come in a later edit.
func (a *editAnalysis) ruleOnHelper(d *source.Decl) Ruling {
	reason := displayName(d) + " may be a helper whose caller is still to be written"
	if a.state() != failing {
		return undecided(UnusedWhilePassing, reason)
	}
	if d.Public {
		return undecided(UnusedWhileFailing, reason)
	}
	return pass(UnusedWhileFailing, reason)
}

// isNewCode reports whether the edit only adds declarations, so that nothing that runs today does anything else.
func (a *editAnalysis) isNewCode() bool {
	return !slices.ContainsFunc(a.changes, func(c change) bool { return !c.isAddition() && !a.onlyChangesImports(c) })
}

// isForNewTest reports whether logic comes with a test in the same edit, and is not for one that fails.
func (a *editAnalysis) isForNewTest(c change) bool {
	if len(a.newTests) == 0 {
		return false
	}
	if a.state() != failing {
		return true
	}
	name := c.after.Name
	return a.awaitsCaller(c) && a.newTests[0].Decl.Body.Mentions(name) && !mentions(a.before, name, anyDecl)
}
