package audit

import (
	"slices"
	"strconv"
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

// expectsOtherValue reports whether no value can pass both demands.
func (m match) expectsOtherValue() bool {
	before, after := m.before, m.after
	if m.view != sameView || before.Operands[m.was].Resolved.Tokens.Key() != after.Operands[m.is].Resolved.Tokens.Key() {
		return false
	}
	old, current := literalsIn(expected(before, m.was)), literalsIn(expected(after, m.is))
	switch {
	case before.ExpectsError != after.ExpectsError:
		return !before.IsNegated && !after.IsNegated
	case before.IsNegated != after.IsNegated:
		return before.Strictness == after.Strictness && slices.Equal(old, current) && len(before.Operands) < 3
	}
	isEquality := func(d *source.Demand, subject int) bool {
		return (d.Strictness >= source.Approximate || d.ExpectsNil) && !d.IsNegated && isConstant(d, subject)
	}
	if !isEquality(before, m.was) || !isEquality(after, m.is) || len(before.Losses) != len(after.Losses) {
		return false
	}
	return !slices.EqualFunc(firstExpected(before, m.was), firstExpected(after, m.is), isSameValue)
}

// firstExpected returns the words of the value that a subject must equal, without a tolerance that follows it.
func firstExpected(d *source.Demand, subject int) []string {
	for i, operand := range d.Operands {
		if i != subject && !d.ExpectsNil {
			return operand.Resolved.Words
		}
	}
	return nil
}

// isSameValue is true of 3 and 3.0.
func isSameValue(a, b string) bool {
	x, xErr := strconv.ParseFloat(a, 64)
	y, yErr := strconv.ParseFloat(b, 64)
	return a == b || (xErr == nil && yErr == nil && x == y)
}
