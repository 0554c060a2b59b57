package audit

import (
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/source"
	"github.com/gatehouse/gatehouse/checks/report"
)

// TestRewritten is a test that checks or passes in something else than it did. That is everyday work
// unless the test was failing, so only [FindingsAbout] reports it.
const TestRewritten report.FindingKind = "test_rewritten"

// FindingsAbout returns what a change did to one test: the one at a line of the text before it.
// others are the rest of the work, which shows whether the test only moved, or went with its code.
func FindingsAbout(line int, own Change, others []Change) []report.WorkFinding {
	c := newComparison(append(slices.Clone(others), own))
	test := c.testAt(own, line)
	if test == nil {
		return nil
	}
	c.concerns = func(kind report.FindingKind, b *block) bool {
		if kind == report.TestFocused {
			return b.file.Path == own.Path && test.partner != nil && !test.partner.isFocused()
		}
		return affects(b, test) || affects(b.partner, test)
	}
	c.findAll()
	for _, finding := range Exclusions([]Change{own}) {
		if finding.Test == "" || finding.Test == test.Name {
			c.findings = append(c.findings, finding)
		}
	}
	if len(c.findings) == 0 {
		c.findEarlyReturn(test)
	}
	if len(c.findings) == 0 {
		c.findRewritten(test)
	}
	if len(c.findings) == 0 {
		c.findings = newMocks(test, own)
	}
	return c.findings
}

// testAt returns the innermost test of the old text that a line belongs to, or nil.
func (c *comparison) testAt(own Change, line int) *block {
	for _, b := range slices.Backward(c.before) {
		if b.file.Path == own.Path && b.Kind == source.TestBlock && b.Decl.ContainsLine(line) {
			return b
		}
	}
	return nil
}

// affects reports whether a block is a test, is around it or inside it, or is a helper that it uses.
func affects(b, test *block) bool {
	return b != nil && (b.contains(test) || test.runs(b))
}

// runs reports whether other is the block itself, is inside it, or is a helper of its file that it uses.
func (b *block) runs(other *block) bool {
	if b.contains(other) {
		return true
	}
	return other.file == b.file && other.Kind == source.HelperBlock && b.uses(other.Name)
}

func (b *block) contains(other *block) bool {
	for ; other != nil; other = other.parent {
		if other == b {
			return true
		}
	}
	return false
}

func (b *block) uses(name string) bool {
	return slices.ContainsFunc(b.Steps, func(step source.Step) bool { return step.Tokens.Mentions(name) })
}

func (b *block) isFocused() bool {
	return b != nil && (b.FocusLine > 0 || b.parent.isFocused())
}

// findEarlyReturn is for a test whose checks are in a helper that cannot be seen, so that any step may be one.
func (c *comparison) findEarlyReturn(test *block) {
	for _, steps := range test.kept {
		before, after := steps[0], steps[1]
		if before.Reach == source.Reached && after.Reach == source.AfterReturn {
			c.report(report.TestWeakened, test.partner, after.Line, causeOfReach(after.Reach))
			return
		}
	}
}

// findRewritten reports a test that has lost a check, a row or a piece of data, whatever took its place.
func (c *comparison) findRewritten(test *block) {
	if test.partner == nil || isPlaceholder(test) {
		return
	}
	for _, b := range c.before {
		if b.partner == nil || !test.runs(b) {
			continue
		}
		if losesData(b) || changedExpectation(b) != nil {
			c.report(TestRewritten, test.partner, test.partner.Line, report.Cause{Act: report.Rewritten})
			return
		}
	}
}

// isPlaceholder recognises a test that fails whatever the code does, as with "assert False" or t.Fatal("todo").
func isPlaceholder(test *block) bool {
	if len(test.Steps) != 1 || len(test.children) > 0 {
		return false
	}
	step := &test.Steps[0]
	isAboutCode := func(name string) bool { return !isOneOf(name, "pytest fail Fatal Fatalf Error Errorf Fail FailNow") }
	return step.Conditions == 0 && !slices.ContainsFunc(test.file.ClaimOf(step).Names, isAboutCode)
}

// losesData is false for a block that only gains steps, or calls things by other names.
func losesData(old *block) bool {
	gained := map[string]int{}
	for _, step := range old.partner.unmatched {
		for _, value := range valuesIn(old.file.Language, step) {
			gained[value]++
		}
	}
	for _, step := range old.unmatched {
		if old.file.OnlyLogs(step) {
			continue
		}
		for _, value := range valuesIn(old.file.Language, step) {
			if gained[value] == 0 {
				return true
			}
			gained[value]--
		}
	}
	return false
}

// valuesIn lists the data of a step. For a check, whether it is negated counts too.
func valuesIn(language *source.Language, step *source.Step) []string {
	var values []string
	isNegated := false
	for i, t := range step.Tokens {
		if language.IsTestData(step.Tokens, i) || language.IsConstantWord(t) {
			values = append(values, t.Text)
		}
		isOpposite := t.Kind == source.Word && mentionsAny(t.Text, "Not", "not_", "False", "false", "refute")
		if t.Is("! != !== not") || isOpposite {
			isNegated = !isNegated
		}
	}
	if step.Kind == source.Check && isNegated {
		return append(values, "\x00negated")
	}
	if step.Kind == source.Check {
		return append(values, "\x00affirmed")
	}
	return values
}
