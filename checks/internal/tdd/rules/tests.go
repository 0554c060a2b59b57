package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/source"
)

const (
	// maxNameSearches bounds how many added tests are looked for in the whole project.
	maxNameSearches = 20
	// maxNamesakes bounds how many tests of the same name an added test is compared with.
	maxNamesakes = 20
	// maxReworkComparisons bounds how many pairs of a removed and an added test are compared.
	maxReworkComparisons = 100
	// maxListedTests bounds how many tests a message names.
	maxListedTests = 5
)

// testEdit is what an edit does to the test code of a file.
type testEdit struct {
	before, after *suite
	// helperTexts are the names and data in the helpers after the edit.
	helperTexts textSet
	// replaced are the old tests that are removed or changed.
	replaced []*source.Decl
	newRows  int
	// losesTests is set if some test's statements are nowhere in the file after the edit.
	losesTests bool
	// maybeRewritten counts the added tests that may only be old ones in other words.
	maybeRewritten int
	rulings        []Ruling
}

// ruleOnTests rules on the changes to test code, and sets newTests.
func (a *editAnalysis) ruleOnTests() []Ruling {
	tests := withoutSameEnds(filter(a.before.Decls, isTest), filter(a.after.Decls, isTest))
	tests.takePairs(behaviourKey)
	changed := tests.takePairs(func(d *source.Decl) string { return d.Name })
	changed = append(changed, tests.takeReworked()...)
	edit := &testEdit{
		before:      newSuite(a.before),
		after:       newSuite(a.after),
		helperTexts: textsOfDecls(filter(a.after.Decls, isTestHelper)),
		replaced:    tests.before,
	}
	edit.losesTests = slices.ContainsFunc(tests.before, func(d *source.Decl) bool { return !edit.after.contains(a.language, d) })
	a.readSharedTables(edit)
	for _, c := range changed {
		a.readChangedTest(edit, c)
	}
	a.readAddedTests(edit, tests.after)
	if ruling, ok := a.ruleOnTestCount(edit); ok {
		return append(edit.rulings, ruling)
	}
	return edit.rulings
}

// ruleOnTestCount rules on how many tests and rows are new. It reports false if the edit is not about tests.
func (a *editAnalysis) ruleOnTestCount(edit *testEdit) (Ruling, bool) {
	newTests := len(a.newTests)
	hasOnlyTestCode := len(edit.after.statements) > 0 && !a.hasProductionCode()
	switch {
	case newTests > 1:
		return blockSeveralTests(a.newTests), true
	case newTests+edit.newRows > 1:
		return undecided(SeveralNewRows, "no rule can tell whether several new rows ask for new behaviour"), true
	case newTests+edit.maybeRewritten > 1:
		return undecided(TestsRewritten, "no rule can tell whether these tests are new or only rewritten"), true
	case newTests == 1:
		return pass(OneNewTest, "one test is new"), true
	case edit.newRows == 1:
		return pass(OneNewRow, "one row is new"), true
	case edit.losesTests && (a.state() == failing || a.state() == uncertain):
		return undecided(NoNewTest, "a test is removed, and "+a.evidence().summary), true
	case hasOnlyTestCode || len(edit.replaced) > 0:
		return pass(NoNewTest, "no test is new"), true
	}
	return Ruling{}, false
}

func (a *editAnalysis) hasProductionCode() bool {
	return slices.ContainsFunc(a.after.Decls, isProduction)
}

func blockSeveralTests(tests []*source.Decl) Ruling {
	var names []string
	for _, test := range firstN(tests, maxListedTests) {
		names = append(names, displayName(test))
	}
	reason := fmt.Sprintf("this edit adds %d new tests: %s", len(tests), strings.Join(names, ", "))
	return block(SeveralNewTests, reason, "Add one of them, run it and make it pass; then add the next.")
}

// readSharedTables looks at the tables outside the tests. It counts their new rows, and rules on rows that change.
func (a *editAnalysis) readSharedTables(edit *testEdit) {
	for _, c := range findChanges(filter(a.before.Decls, isTestHelper), filter(a.after.Decls, isTestHelper)) {
		if c.isAddition() || c.isRemoval() {
			continue
		}
		// A function is a table only if it just returns a literal.
		if c.after.Role == source.Function && a.language.BodyKind(c.after) > source.Literal {
			continue
		}
		rowsBefore := a.language.CountRows(c.before)
		edit.newRows += max(0, a.language.CountRows(c.after)-rowsBefore)
		if rowsBefore > 0 && c.after.Role == source.Value && c.replacesLiteral() {
			ruling := a.passIfNoAssertionFails(TestChanged, "the table "+displayName(c.after)+" changes")
			edit.rulings = append(edit.rulings, ruling)
		}
	}
}

func (a *editAnalysis) readChangedTest(edit *testEdit, c change) {
	// A test that is split keeps its name, and gives some of its checks to the added tests.
	edit.replaced = append(edit.replaced, c.before)
	newRows := a.language.CountRows(c.after) - a.language.CountRows(c.before)
	if newRows > 0 {
		edit.newRows += newRows
		return
	}
	edit.rulings = append(edit.rulings, a.ruleOnChangedTest(edit, c))
}

func (a *editAnalysis) ruleOnChangedTest(edit *testEdit, c change) Ruling {
	if c.keepsExtras() {
		onlyMovesStatements := edit.before.contains(a.language, c.after) && edit.after.contains(a.language, c.before)
		if onlyMovesStatements || a.isRename(c) {
			return pass(TestsRewritten, "the tests check what they did")
		}
		if a.onlyMovesSetup(c, edit.helperTexts) {
			return pass(SetupMoved, "only the set-up of the tests moves")
		}
	}
	if c.keepsExtras() && c.onlyAddsCode() && !slices.ContainsFunc(c.addedCode(), mayEndTestEarly) {
		return pass(TestChanged, "the test "+displayName(c.after)+" checks more")
	}
	return a.passIfNoAssertionFails(TestChanged, "the test "+displayName(c.after)+" changes")
}

func mayEndTestEarly(t source.Token) bool {
	return t.Is("return") || (t.Kind == source.Word && strings.Contains(strings.ToLower(t.Text), "skip"))
}

func (a *editAnalysis) passIfNoAssertionFails(rule ID, reason string) Ruling {
	return a.passIfState(rule, reason, notRun, unrelated, passing, unresolved, broken)
}

// takeReworked pairs each removed test with the added one that has most of its code, if there are several added ones.
func (u *unpaired) takeReworked() []change {
	if len(u.after) < 2 || len(u.before)*len(u.after) > maxReworkComparisons {
		return nil
	}
	var pairs []change
	for _, old := range slices.Clone(u.before) {
		code := old.Body.Code()
		lostTo := func(added *source.Decl) int { return len(subtract(code, added.Body.Code())) }
		closest := slices.MinFunc(u.after, func(a, b *source.Decl) int { return lostTo(a) - lostTo(b) })
		if 4*lostTo(closest) > len(code) {
			continue
		}
		pairs = append(pairs, change{before: old, after: closest})
		u.before = filter(u.before, func(d *source.Decl) bool { return d != old })
		u.after = filter(u.after, func(d *source.Decl) bool { return d != closest })
		if len(u.after) < 2 {
			break
		}
	}
	return pairs
}

// onlyMovesSetup reports whether a test makes the same checks, and all that it loses or gains is in the helpers.
func (a *editAnalysis) onlyMovesSetup(c change, helperTexts textSet) bool {
	checks := a.assertionKeys(c.before)
	if len(checks) == 0 || !slices.Equal(checks, a.assertionKeys(c.after)) {
		return false
	}
	before := c.before.Body.Code()
	after := c.after.Body.Code()
	gained := subtract(after, before)
	maySkipChecks := gained.Has("return")
	if maySkipChecks {
		return false
	}
	for _, t := range slices.Concat(subtract(before, after), gained) {
		isSyntax := t.Kind == source.Punct || t.Kind == source.Block || a.language.IsVariableKeyword(t)
		if !isSyntax && !helperTexts[t.Text] {
			return false
		}
	}
	return true
}

func (a *editAnalysis) assertionKeys(test *source.Decl) []string {
	var keys []string
	for _, statement := range a.language.Statements(test.Body) {
		if a.language.MayAssert(statement) {
			// A variable may have become a field of the test's class.
			keys = append(keys, a.language.WithoutReceivers(statement).Key())
		}
	}
	return keys
}

// readAddedTests sets newTests to the added tests that are really new, and counts their rows.
func (a *editAnalysis) readAddedTests(edit *testEdit, added []*source.Decl) {
	a.newTests = filter(added, func(test *source.Decl) bool {
		isSplitOff := edit.before.contains(a.language, test) && a.language.CountRows(test) == 0
		return !isSplitOff && !a.wasRemovedEarlier(test)
	})
	if len(a.newTests) == 0 {
		return
	}
	replacedTexts := textsOfDecls(edit.replaced)
	// One test in a file of tests is allowed whether it is new or not, so no other file needs to be read.
	if len(a.newTests) > 1 || a.hasProductionCode() {
		a.newTests, edit.maybeRewritten = a.compareWithProject(a.newTests, replacedTexts)
	}
	for _, test := range a.newTests {
		rows := a.language.CountRows(test)
		// A new test that loops over its own table is one test.
		if rows > 1 && a.language.DeclaresRows(test) && !a.onlyReuses(test, replacedTexts) {
			// The first row is counted as the test itself.
			edit.newRows += rows - 1
		}
	}
}

// compareWithProject drops the added tests that another file has, and counts those that may only be rewritten.
func (a *editAnalysis) compareWithProject(
	added []*source.Decl, replacedTexts textSet,
) (newTests []*source.Decl, maybeRewritten int) {
	existing := newSuite(append(a.project.siblings(), a.before)...)
	for i, test := range added {
		// Two new tests are a block already, so more searches cannot change the ruling.
		maySearch := i < maxNameSearches && len(newTests) < 2 && test.Name != ""
		if maySearch && !existing.contains(a.language, test) {
			existing.add(a.project.filesWithWord(test.Name))
		}
		if existing.contains(a.language, test) {
			continue
		}
		namesakes := firstN(existing.testsByName[test.Name], maxNamesakes)
		if a.onlyReuses(test, replacedTexts) || a.onlyReuses(test, textsOfDecls(namesakes)) {
			maybeRewritten++
		} else {
			newTests = append(newTests, test)
		}
	}
	return newTests, maybeRewritten
}

// onlyReuses reports whether all the data of a test is known. In a test without literals, the calls are the data.
func (a *editAnalysis) onlyReuses(test *source.Decl, known textSet) bool {
	if len(known) == 0 {
		return false
	}
	code := slices.Concat(test.Extras, test.Body)
	callsAreData := !hasLiteral(code)
	for i, t := range code {
		isCall := t.Kind == source.Word && code.At(i+1).Is("(")
		isData := a.language.IsTestData(code, i) || (callsAreData && isCall)
		if isData && !known[t.Text] {
			return false
		}
	}
	return true
}
