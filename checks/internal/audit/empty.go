package audit

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/source"
	"github.com/gatehouse/gatehouse/checks/report"
)

// findEmpty reports the new tests that cannot fail.
func (c *comparison) findEmpty() {
	for _, b := range c.after {
		isNew := b.partner == nil && b.IsTest() && b.Name != ""
		if !isNew || b.IsSubtest() || b.neverRuns() || c.mayFail(b) {
			continue
		}
		switch {
		case slices.ContainsFunc(b.Steps, isCheckStep):
			c.report(report.TestEmpty, b, b.Line, report.Cause{Act: report.OnlyConstantChecks})
		case !b.saysItOnlyRuns():
			c.report(report.TestEmpty, b, b.Line, report.Cause{Act: report.NoCheck})
		}
	}
}

func isCheckStep(step source.Step) bool { return step.Kind == source.Check }

// mayFail reports whether a test has a check that is about the code, or hands that work to something else.
func (c *comparison) mayFail(test *block) bool {
	if test.file.IsJudgedByRunner(test.TestCode) {
		return true
	}
	isJudged := false
	test.walk(func(b *block) {
		for i := range b.Steps {
			step := &b.Steps[i]
			isJudged = isJudged || (step.Reach == source.Reached && c.mayJudge(b, step))
		}
	})
	return isJudged || c.isJudgedFromOutside(test)
}

// isJudgedFromOutside recognises a test whose decorator or fixture checks.
func (c *comparison) isJudgedFromOutside(test *block) bool {
	if test.Decl == nil {
		return false
	}
	isJudge := func(name string) bool { return c.isJudgingHelper(test, name) }
	return slices.ContainsFunc(test.Decl.Params, isJudge) || slices.ContainsFunc(test.Decl.Extras, func(t source.Token) bool { return isJudge(t.Text) })
}

func (c *comparison) mayJudge(b *block, step *source.Step) bool {
	if helper := c.helperNamed(b, b.file.CalledName(step.Tokens)); helper != nil {
		return c.isJudgingHelper(b, helper.Name)
	}
	if step.Kind == source.Check {
		return b.file.ClaimOf(step).Strictness != source.Vacuous
	}
	return b.file.MayFailTest(step) || slices.ContainsFunc(step.Tokens, func(t source.Token) bool { return c.isJudgingHelper(b, t.Text) })
}

// isJudgingHelper is false only for a name that is no helper, and for a helper that calls no other and cannot fail.
func (c *comparison) isJudgingHelper(user *block, name string) bool {
	helper := c.helperNamed(user, name)
	if helper == nil {
		return false
	}
	mayFail := func(step source.Step) bool {
		callsHelper := c.helperNamed(helper, helper.file.CalledName(step.Tokens)) != nil
		return isCheckStep(step) || callsHelper || helper.file.MayFailTest(&step)
	}
	isJudging := false
	helper.walk(func(b *block) { isJudging = isJudging || slices.ContainsFunc(b.Steps, mayFail) })
	return isJudging
}

// saysItOnlyRuns recognises a test that runs some code, and whose name or comments say that to get through is the point.
func (b *block) saysItOnlyRuns() bool {
	runsCode := slices.ContainsFunc(b.Steps, func(step source.Step) bool { return len(step.Tokens) > 1 && !b.file.OnlyLogs(&step) })
	if !runsCode {
		return false
	}
	var text strings.Builder
	for line := b.Line; b.Decl.ContainsLine(line-1) || line == b.Line; line++ {
		text.WriteString(b.file.line(line) + "\n")
	}
	const failure = `(raise|throw|panic|crash|error|exception|fail|hang|block|deadlock)`
	const harmless = `(?i)(not|n't|no|without|never)[ _]?(\w+[ _]){0,2}?` + failure + `|smoke|no[ _-]?op|accept|allow|valid|safe|idempotent|race|concurren|compile|import`
	return regexp.MustCompile(harmless).MatchString(text.String())
}

// callsIdleHelper recognises a step that only calls a helper which cannot fail, and only returns something.
func (c *comparison) callsIdleHelper(b *block, step *source.Step) bool {
	helper := c.helperNamed(b, b.file.CalledName(step.Tokens))
	return helper != nil && !step.IsCondition && !c.isJudgingHelper(b, helper.Name) && helper.Decl.Body.At(0).Is("return pass")
}
