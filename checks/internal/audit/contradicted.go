package audit

import (
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/source"
	"github.com/gatehouse/gatehouse/checks/report"
)

// Contradictions is for work that changed nothing but files of tests. If a test then expects another result of the
// very same call, both versions cannot pass on that code, so it takes no run to know that it was changed to pass.
func Contradictions(changes []Change) []report.WorkFinding {
	c := newComparison(changes)
	if slices.ContainsFunc(c.before, changesSetUp) {
		return nil
	}
	for _, old := range c.before {
		if old.Kind != source.TestBlock || old.neverRuns() {
			continue
		}
		current := old.partner
		if current == nil {
			current = c.heir(old)
		}
		if current != nil && old.mayAskForOtherThings() && c.hasSameActions(old, current) {
			c.findContradiction(old, current)
		}
	}
	return c.findings
}

// changesSetUp recognises a helper or suite that has lost a step, which may give any test other input.
func changesSetUp(old *block) bool {
	isAction := func(step *source.Step) bool { return step.Kind == source.Action && !step.HoldsExpectation() }
	return old.Kind != source.TestBlock && old.partner != nil && slices.ContainsFunc(old.unmatched, isAction)
}

// hasSameActions reports whether two tests set up the same, leaving aside what their checks observe.
func (c *comparison) hasSameActions(old, current *block) bool {
	actionsOf := func(b *block) []uint64 {
		var keys []uint64
		for i := range b.Steps {
			step := &b.Steps[i]
			isSetUp := step.Kind == source.Action && !step.HoldsExpectation() && len(step.Tokens) > 1
			if isSetUp && !observes(c.demands(b), step.Tokens.LastCall()) && c.helperNamed(b, b.file.CalledName(step.Tokens)) == nil {
				keys = append(keys, step.Key)
			}
		}
		return keys
	}
	return slices.Equal(actionsOf(old), actionsOf(current))
}

func (c *comparison) findContradiction(old, current *block) {
	matches, _ := c.successors(old, current)
	for _, m := range matches {
		if !m.expectsOtherValue() || !m.before.Operands[m.was].HasFixedInput || m.loosening().Act != "" {
			continue
		}
		cause := report.Cause{Act: report.Contradicted}
		before, after := m.before.Step, m.after.Step
		first := sharedStart(textsOf(before.Tokens), textsOf(after.Tokens))
		_, oldText := old.file.textFrom(before, first)
		line, text := current.file.textFrom(after, first)
		if before.Key == after.Key {
			// The value is in a variable.
			oldText, text = strings.Join(expected(m.before, m.was).Words, " "), strings.Join(expected(m.after, m.is).Words, " ")
		}
		cause.Before, cause.After = contrast(oldText, text)
		c.report(report.TestChangedToPass, current, line, cause)
		return
	}
}
