package audit

import (
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/source"
)

// This file recognises a lost check whose work another check does.

// wasRedundant reports whether a stricter check stood beside an old one, with no action between. That one answers for both.
func (c *comparison) wasRedundant(old *block, step *source.Step) bool {
	demands := c.demands(old)
	at := slices.IndexFunc(demands, func(d source.Demand) bool { return d.Step == step })
	if at < 0 || step.Kind != source.Check {
		return false
	}
	for i := max(0, at-maxCandidates); i < min(len(demands), at+maxCandidates); i++ {
		other := &demands[i]
		runsAsOften := other.Reach == source.Reached && other.Step.Conditions <= step.Conditions
		if runsAsOften && implies(other, &demands[at]) && !old.actsBetween(step, other.Step) {
			return true
		}
	}
	return false
}

// implies reports whether a weak check cannot fail while a strong one passes.
func implies(strong, weak *source.Demand) bool {
	m := matchOf(weak, strong)
	if m.view == otherSubject || strong.IsNegated || strong.Alternatives > 0 {
		return false
	}
	isAboutCalls := slices.ContainsFunc(strong.Matchers, func(name string) bool { return strings.Contains(name, "called") })
	isWhole := strong.Strictness == source.Exact && len(strong.Losses) == 0 && isConstant(strong, m.is)
	switch {
	case weak.OnlyPresence:
		return m.view >= derivedFromSubject && strong.Strictness >= source.Partial // cart is there, and cart.total == 3
	case m.view != sameView:
		return false
	case weak.Strictness == source.Truthy && !weak.IsNegated:
		return strong.Strictness >= source.Partial && strong.Operands[m.is].Limit == 0 // there is an error, and it says "sold out"
	case isAboutCalls, !isWhole:
		return false // what a mock was given does not say how often
	}
	isLooser := weak.Strictness < source.Exact && weak.Strictness != source.UnknownStrictness
	return isLooser || len(weak.Losses) > 0
}

func (b *block) actsBetween(one, other *source.Step) bool {
	first, last := min(one.Line, other.Line), max(one.Line, other.Line)
	return slices.ContainsFunc(b.Steps, func(step source.Step) bool {
		return step.Kind == source.Action && first < step.Line && step.Line <= last
	})
}

// movedIntoErrorCheck reports whether a check for an error now asks for the message that an old step did, as with match="sold out".
func (c *comparison) movedIntoErrorCheck(old *block, step *source.Step, errorChecks []match) bool {
	isNewIn := func(m match, operand source.Operand) bool {
		wanted := textsOf(operand.Written.Tokens)
		return hasRun(textsOf(m.after.Step.Tokens), wanted) && !hasRun(textsOf(m.before.Step.Tokens), wanted)
	}
	for _, lost := range c.demands(old) {
		if lost.Step != step {
			continue
		}
		for _, m := range errorChecks {
			if slices.ContainsFunc(lost.Operands, func(operand source.Operand) bool { return isNewIn(m, operand) }) {
				return true
			}
		}
	}
	return false
}

// changedErrorChecks returns the checks for an error that a block has in another form.
func (c *comparison) changedErrorChecks(old *block) []match {
	matches, _ := c.successors(old, old.partner)
	matches = slices.DeleteFunc(matches, func(m match) bool { return !m.after.ExpectsError })
	return matches[:min(len(matches), maxCandidates)]
}
