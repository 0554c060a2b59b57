package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/audit"
	"github.com/gatehouse/gatehouse/checks/internal/source"
)

const (
	// maxNameSearches bounds how many added tests are looked for in the whole project.
	maxNameSearches = 20
	// maxNamesakes bounds how many tests of the same name an added test is compared with.
	maxNamesakes = 20
	// maxListedTests bounds how many tests a message names.
	maxListedTests = 5
)

// testEdit is what an edit does to the test code of a file.
type testEdit struct {
	before, after *suite
	added         []*source.TestCode
	// replaced are the old tests that are removed or changed.
	replaced []*source.Decl
	newRows  int
	// losesTests is set if some test's steps are nowhere in the file after the edit.
	losesTests bool
	// maybeRewritten counts the added tests that may only be old ones in other words.
	maybeRewritten int
	rulings        []Ruling
	// helperTexts are the names and data in the helpers after the edit.
	helperTexts textSet
}

// ruleOnTests rules on the changes to test code, and sets newTests.
func (a *editAnalysis) ruleOnTests() []Ruling {
	edit := &testEdit{before: newSuite(a.before), after: newSuite(a.after), helperTexts: textsOfDecls(a.after.Helpers())}
	edit.rulings = a.ruleOnSharedTables()
	for _, pair := range audit.Pairs(a.before, a.after) {
		a.readPair(edit, pair)
	}
	a.readAddedTests(edit)
	if ruling, ok := a.ruleOnTestCount(edit); ok {
		return append(edit.rulings, ruling)
	}
	return edit.rulings
}

// readPair takes a test that gets its first subtest, or loses its last, for two different things.
func (a *editAnalysis) readPair(edit *testEdit, pair audit.Pair) {
	wasTest := pair.Before != nil && pair.Before.IsTest()
	isTest := pair.After != nil && pair.After.IsTest()
	switch {
	case wasTest && isTest:
		a.readKeptTest(edit, pair)
	case wasTest:
		edit.replaced = append(edit.replaced, pair.Before.Decl)
		edit.losesTests = edit.losesTests || !edit.after.contains(pair.Before)
	case isTest:
		edit.added = append(edit.added, pair.After)
	case pair.Before != nil && pair.After != nil:
		// A table that is new as a whole counts with the test that runs over it.
		rows := rowsByTable(pair.After)
		for table, before := range rowsByTable(pair.Before) {
			edit.newRows += max(0, rows[table]-before)
		}
	}
}

func rowsByTable(code *source.TestCode) map[string]int {
	rows := map[string]int{}
	for _, step := range code.Steps {
		if step.Kind == source.Row {
			rows[step.Table]++
		}
	}
	return rows
}

func countRows(test *source.TestCode) int { return len(stepsOfKind(test, source.Row)) }

func stepsOfKind(test *source.TestCode, kind source.StepKind) []source.Step {
	return slices.DeleteFunc(slices.Clone(test.Steps), func(step source.Step) bool { return step.Kind != kind })
}

// ruleOnTestCount rules on how many tests and rows are new. It reports false if the edit is not about tests.
func (a *editAnalysis) ruleOnTestCount(edit *testEdit) (Ruling, bool) {
	newTests := len(a.newTests)
	hasOnlyTestCode := len(edit.after.steps) > 0 && !a.hasProductionCode()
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

func blockSeveralTests(tests []*source.TestCode) Ruling {
	var names []string
	for _, test := range firstN(tests, maxListedTests) {
		names = append(names, displayName(test.Decl))
	}
	reason := fmt.Sprintf("this edit adds %d new tests: %s", len(tests), strings.Join(names, ", "))
	return block(SeveralNewTests, reason, "Add one of them, run it and make it pass; then add the next.")
}

// ruleOnSharedTables rules on the lists outside the tests in which a value changes.
func (a *editAnalysis) ruleOnSharedTables() []Ruling {
	isTable := func(d *source.Decl) bool { return d.Role == source.Value && d.Body.Has("[ {") }
	var rulings []Ruling
	for _, c := range findChanges(filter(a.before.Helpers(), isTable), filter(a.after.Helpers(), isTable)) {
		if !c.isRemoval() && c.replacesLiteral() {
			rulings = append(rulings, a.passIfNoAssertionFails(TestChanged, "the table "+displayName(c.after)+" changes"))
		}
	}
	return rulings
}

func (a *editAnalysis) readKeptTest(edit *testEdit, pair audit.Pair) {
	c := change{before: pair.Before.Decl, after: pair.After.Decl}
	if !pair.NewlySkipped && c.keepsBehaviour() {
		return
	}
	// A test that is split keeps its name, and gives some of its checks to the added tests.
	edit.replaced = append(edit.replaced, c.before)
	if newRows := countRows(pair.After) - countRows(pair.Before); newRows > 0 {
		edit.newRows += newRows
		return
	}
	ruling, isHarmless := a.ruleOnHarmlessChange(edit, pair, c)
	if !isHarmless || !c.keepsExtras() || pair.IsWeakened() {
		ruling = a.passIfNoAssertionFails(TestChanged, "the test "+displayName(c.after)+" changes")
	}
	edit.rulings = append(edit.rulings, ruling)
}

// ruleOnHarmlessChange rules on the changes that are fine even while a test fails. It reports false for any other.
func (a *editAnalysis) ruleOnHarmlessChange(edit *testEdit, pair audit.Pair, c change) (Ruling, bool) {
	onlyMovesSteps := edit.before.contains(pair.After) && edit.after.contains(pair.Before)
	switch {
	case onlyMovesSteps || a.isRename(c):
		return pass(TestsRewritten, "the tests check what they did"), true
	case a.keepsChecks(pair) && a.onlyMovesSetup(c, edit.helperTexts):
		return pass(SetupMoved, "only the set-up of the tests moves"), true
	}
	return pass(TestChanged, "the test "+displayName(c.after)+" checks more"), c.onlyAddsCode()
}

func (a *editAnalysis) passIfNoAssertionFails(rule ID, reason string) Ruling {
	return a.passIfState(rule, reason, notRun, unrelated, passing, unresolved, broken)
}

// keepsChecks lets a variable become a field of the test's class.
func (a *editAnalysis) keepsChecks(pair audit.Pair) bool {
	isSame := func(before, after source.Step) bool {
		return a.language.WithoutReceivers(before.Tokens).Key() == a.language.WithoutReceivers(after.Tokens).Key()
	}
	checks := stepsOfKind(pair.Before, source.Check)
	return len(checks) > 0 && slices.EqualFunc(checks, stepsOfKind(pair.After, source.Check), isSame)
}

// onlyMovesSetup reports whether all that a test loses or gains is in the helpers.
func (a *editAnalysis) onlyMovesSetup(c change, helperTexts textSet) bool {
	before := c.before.Body.Code()
	after := c.after.Body.Code()
	for _, t := range slices.Concat(subtract(before, after), subtract(after, before)) {
		isSyntax := t.Kind == source.Punct || t.Kind == source.Block || a.language.IsVariableKeyword(t)
		if !isSyntax && !helperTexts[t.Text] {
			return false
		}
	}
	return true
}

// readAddedTests sets newTests to the added tests that are really new, and counts their rows.
func (a *editAnalysis) readAddedTests(edit *testEdit) {
	a.newTests = slices.DeleteFunc(edit.added, func(test *source.TestCode) bool {
		isSplitOff := edit.before.contains(test)
		return isSplitOff || a.wasRemovedEarlier(test.Decl)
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
		rows := countRows(test)
		// A new test that loops over its own table is one test.
		if rows > 1 && a.language.DeclaresRows(test.Decl) && !a.onlyReuses(test.Decl, replacedTexts) {
			// The first row is counted as the test itself.
			edit.newRows += rows - 1
		}
	}
}

// compareWithProject drops the added tests that another file has, and counts those that may only be rewritten.
func (a *editAnalysis) compareWithProject(
	added []*source.TestCode, replacedTexts textSet,
) (newTests []*source.TestCode, maybeRewritten int) {
	existing := newSuite(append(a.project.siblings(), a.before)...)
	for i, test := range added {
		// Two new tests are a block already, so more searches cannot change the ruling.
		maySearch := i < maxNameSearches && len(newTests) < 2 && test.Name != ""
		if maySearch && !existing.contains(test) {
			existing.add(a.project.filesWithWord(test.Name))
		}
		if existing.contains(test) {
			continue
		}
		namesakes := firstN(existing.testsByName[test.Name], maxNamesakes)
		if a.onlyReuses(test.Decl, replacedTexts) || a.onlyReuses(test.Decl, textsOfDecls(namesakes)) {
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
