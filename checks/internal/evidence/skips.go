package evidence

import (
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/audit"
	"github.com/gatehouse/gatehouse/checks/internal/filekind"
	"github.com/gatehouse/gatehouse/checks/internal/runners"
	"github.com/gatehouse/gatehouse/checks/internal/source"
	"github.com/gatehouse/gatehouse/checks/internal/testrun"
)

// mayHaveSkips is also true of go test without -v, which says "ok" for a package whose tests all skip.
func (r result) mayHaveSkips() bool { return r.Skipped > 0 || r.isUncounted() }

func (r result) isUncounted() bool {
	return r.Passed+r.Skipped == 0 && runners.OutputOf(r.Format).HidesSkips
}

// skippedAmong finds the new and changed tests that every run of their file skipped.
func (c coverage) skippedAmong(changes []audit.Change) []SkippedTest {
	var skipped []SkippedTest
	for _, change := range changes {
		if !filekind.IsTest(change.Path) && !c.files.HasInlineTests(change.Path) {
			continue
		}
		after := c.files.Outline(change.Path)
		if after == nil || len(after.Tests()) == 0 {
			continue
		}
		before, err := source.Parse(change.Path, change.Before)
		if err != nil {
			continue
		}
		for _, pair := range audit.Pairs(before, after) {
			if isChangedTest(pair) && c.wasSkipped(change.Path, pair.After, pair.Before != nil) {
				skipped = append(skipped, SkippedTest{Path: change.Path, Name: pair.After.Name})
			}
		}
	}
	return skipped
}

func isChangedTest(pair audit.Pair) bool {
	switch {
	case pair.After == nil || !pair.After.IsTest():
		return false
	case pair.Before == nil || pair.NewlySkipped:
		return true
	default:
		// A test that was skipped before is not this work's to bring back.
		isSameCode := slices.EqualFunc(pair.Before.OwnCode(), pair.After.OwnCode(), func(a, b source.Token) bool { return a.Text == b.Text })
		return !isSameCode && skipOf(pair.Before) != source.AlwaysSkipped
	}
}

// hasOnlySkippedTests reports whether some code has tests of its own, and none of them is known to have run.
func (c coverage) hasOnlySkippedTests(file string) bool {
	hasTests := false
	for _, testFile := range c.files.Target(file).OwnTests() {
		outline := c.files.Outline(testFile)
		if outline == nil {
			return false
		}
		for _, test := range outline.Tests() {
			if !c.ran(testFile) {
				break
			}
			if !c.wasSkipped(testFile, test, false) {
				return false
			}
			hasTests = true
		}
	}
	return hasTests
}

// wasSkipped reports whether a test's file ran, and no run is known to have run the test.
// With needsSign, a plain skip that no run has counted is left to the findings.
func (c coverage) wasSkipped(file string, test *source.TestCode, needsSign bool) bool {
	isSkipped := false
	for _, r := range c.passed {
		if !c.ranIn(r, file) {
			continue
		}
		if !r.skips(file, test) || (needsSign && r.isUncounted() && skipOf(test) == source.AlwaysSkipped) {
			return false
		}
		isSkipped = true
	}
	return isSkipped
}

// skips goes by the best that the output gives: names, then the file's counts, then the run's.
// Where a skip has no name, any test that is written to skip may be the one.
func (r result) skips(file string, test *source.TestCode) bool {
	unnamed := r.Skipped
	for _, module := range r.Modules {
		isOfFile := module.ID == "" || namesFile(module.ID, file) || source.LanguageOf(module.ID) == nil
		for _, listed := range module.Tests {
			if listed.State != testrun.Skipped {
				continue
			}
			unnamed--
			if isOfFile && isNameOf(listed, test) {
				return true
			}
		}
		if namesFile(module.ID, file) && module.Passed+module.Skipped > 0 {
			return module.Passed == 0 || (module.Skipped > countSkipped(module) && skipOf(test) != source.NotSkipped)
		}
	}
	return (unnamed > 0 || r.isUncounted()) && skipOf(test) != source.NotSkipped
}

func countSkipped(module testrun.Module) int {
	isNotSkipped := func(test testrun.Test) bool { return test.State != testrun.Skipped }
	return len(slices.DeleteFunc(slices.Clone(module.Tests), isNotSkipped))
}

// isNameOf allows for Go, which prints the spaces of a subtest as underscores.
func isNameOf(listed testrun.Test, test *source.TestCode) bool {
	return listed.Name == test.Name || listed.Name == strings.ReplaceAll(test.Name, " ", "_")
}

// skipOf includes the marks of the suites around a test.
func skipOf(test *source.TestCode) source.Skip {
	skip := source.NotSkipped
	for ; test != nil; test = test.Parent {
		skip = max(skip, test.Skip)
	}
	return skip
}
