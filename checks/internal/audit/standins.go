package audit

import (
	"path"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/source"
	"github.com/gatehouse/gatehouse/checks/report"
)

// This file finds older tests whose checks have come to observe, or to rely on, something that test code made up.

func (c *comparison) findStandIns(around Surroundings) {
	for _, b := range c.after {
		if b.Kind == source.HelperBlock && (b.partner == nil || len(b.unmatched) > 0) {
			c.findUseAsStandIn(b)
		}
	}
	for _, change := range c.changes {
		if !source.IsTestPath(change.Path) || !hasNewLine(change, mayMakeMock) {
			continue
		}
		mocks := c.newMocksIn(change.Path)
		switch {
		case len(mocks) == 0:
		case path.Base(change.Path) == "conftest.py":
			c.findMockedInSetUp(change.Path, mocks, around.TestsOf(change.Path))
		default:
			c.findMockedInFile(change.Path, mocks)
		}
	}
}

// findUseAsStandIn looks for an older test in which a new helper takes the place of the subject, or of a check.
func (c *comparison) findUseAsStandIn(helper *block) {
	isInCode := func(change Change) bool {
		return !source.IsTestPath(change.Path) && strings.Contains(change.Before, helper.Name)
	}
	isRigged := helper.file.EqualsEverything(helper.Decl) != ""
	helper.file.root.walk(func(test *block) {
		old := test.partner
		if test.Kind != source.TestBlock || old == nil {
			return
		}
		if isRigged && test.uses(helper.Decl.Owner) {
			c.report(report.TestWeakened, test, helper.Line, report.Cause{Act: report.EqualsEverything, Value: helper.Name})
		}
		hidesName := helper.partner == nil && helper.parent.contains(test) && old.uses(helper.Name)
		if !hidesName || old.file.Defines(helper.Name) {
			return
		}
		if c.helperNamed(old, helper.Name) != nil || slices.ContainsFunc(c.changes, isInCode) {
			return // it has only moved here
		}
		isItsCheck := func(step source.Step) bool {
			return isCheckStep(step) && old.file.CalledName(step.Tokens) == helper.Name
		}
		checksNothing := slices.ContainsFunc(old.Steps, isItsCheck) && !c.isJudgingHelper(test, helper.Name)
		if checksNothing || observes(c.demands(old), helper.Name) {
			c.report(report.TestWeakened, test, helper.Line, report.Cause{Act: report.Mocked, Value: helper.Name})
		}
	})
}

// observes reports whether a check's subject is the result of a function, and not only made with its help.
func observes(demands []source.Demand, function string) bool {
	for _, d := range demands {
		for _, operand := range d.Operands {
			if function != "" && operand.Resolved.Tokens.LastCall() == function {
				return true
			}
		}
	}
	return false
}

// newMocksIn returns the lines that make a mock, and that a file of tests did not have.
func (c *comparison) newMocksIn(file string) []source.Tokens {
	isOld := map[string]bool{}
	var mocks []source.Tokens
	for _, b := range slices.Concat(c.before, c.after) {
		if b.parent != nil || b.file.Path != file {
			continue
		}
		for _, line := range mockingLinesOf(b.file.File) {
			if b.file.isOld {
				isOld[line.Key()] = true
			} else if !isOld[line.Key()] {
				mocks = append(mocks, line)
			}
		}
	}
	return mocks
}

func (c *comparison) findMockedInFile(file string, mocks []source.Tokens) {
	for _, test := range c.after {
		if test.file.Path != file || test.Kind != source.TestBlock || test.partner == nil {
			continue
		}
		for _, mock := range mocks {
			if !test.isUnder(int(mock[0].Line)) {
				continue
			}
			old := test.partner
			if name := mockedSubject(old.TestCode, c.demands(old), mock); name != "" && mockedSubjectOf(old, name) {
				c.report(report.TestWeakened, test, int(mock[0].Line), report.Cause{Act: report.Mocked, Value: name})
				break
			}
		}
	}
}

// isUnder reports whether a line is in a test, or in the statements of a suite around it.
func (b *block) isUnder(line int) bool {
	isAtLine := func(step source.Step) bool {
		return step.Line <= line && line <= int(step.Tokens[len(step.Tokens)-1].Line)
	}
	for outer := b.parent; outer != nil; outer = outer.parent {
		if slices.ContainsFunc(outer.Steps, isAtLine) {
			return true
		}
	}
	return b.Decl.ContainsLine(line)
}

// mockedSubjectOf is false if the test had a mock for that name already.
func mockedSubjectOf(old *block, name string) bool {
	return !slices.ContainsFunc(mockingLinesOf(old.file.File), call{name: name}.isReplacedIn)
}

func (c *comparison) findMockedInSetUp(setUp string, mocks []source.Tokens, files []*source.File) {
	for _, file := range files {
		if slices.ContainsFunc(c.changes, func(change Change) bool { return change.Path == file.Path && !change.Existed }) {
			continue
		}
		for _, test := range file.Tests() {
			for _, mock := range mocks {
				if name := mockedSubject(test, file.DemandsOf(test, noHelpers), mock); name != "" {
					cause := report.Cause{Act: report.Mocked, Value: name}
					c.findings = append(c.findings, worded(report.WorkFinding{Kind: report.TestWeakened, Path: setUp, Line: int(mock[0].Line), Test: test.Name, Cause: cause}))
					return
				}
			}
		}
	}
}

func noHelpers(string) *source.TestCode { return nil }

// mockedSubject returns the function whose result a test checks, if a line puts a mock in its place.
func mockedSubject(test *source.TestCode, demands []source.Demand, mock source.Tokens) string {
	for _, call := range callsOf(test) {
		if call.isReplacedIn(mock) && observes(demands, call.name) {
			return call.name
		}
	}
	return ""
}
