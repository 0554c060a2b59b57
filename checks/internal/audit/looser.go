package audit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/source"
	"github.com/gatehouse/gatehouse/checks/report"
)

// This file finds, for each check that a test has lost, the new check that took its place.

// demands reads a block's checks once.
func (c *comparison) demands(b *block) []source.Demand {
	if b.demands == nil {
		b.demands = b.file.DemandsOf(b.TestCode, c.helperFinder(b))
	}
	return b.demands
}

// helperFinder looks on a block's side of the change, first in its own file.
func (c *comparison) helperFinder(b *block) source.HelperFinder {
	return func(name string) *source.TestCode {
		if helper := c.helperNamed(b, name); helper != nil {
			return helper.TestCode
		}
		return nil
	}
}

func (c *comparison) helperNamed(user *block, name string) *block {
	var found *block
	for _, helper := range c.helpers[name] {
		isInReach := helper.file.isOld == user.file.isOld && helper.file.Language == user.file.Language
		if isInReach && (found == nil || helper.file == user.file) {
			found = helper
		}
	}
	return found
}

func keyOfDemand(d *source.Demand) string {
	var operands []string
	for _, operand := range d.Operands {
		operands = append(operands, fmt.Sprint(operand.Limit, operand.Resolved.Tokens.Key()))
	}
	// Libraries differ in which side comes first.
	slices.Sort(operands)
	return fmt.Sprint(strings.Join(operands, ","), d.Matchers, d.Reach, d.Strictness, d.Tolerance, d.IsNegated, d.IsStrict, d.Alternatives)
}

// without returns the demands that others do not have.
func without(demands, others []source.Demand) []*source.Demand {
	counts := map[string]int{}
	for i := range others {
		counts[keyOfDemand(&others[i])]++
	}
	var rest []*source.Demand
	for i := range demands {
		key := keyOfDemand(&demands[i])
		if counts[key]--; counts[key] < 0 {
			rest = append(rest, &demands[i])
		}
	}
	return rest
}

// successors pairs the demands that an old block has lost with those that a new one has gained, the most alike first.
// spare are the gained ones that are left.
func (c *comparison) successors(old, current *block) (matches []match, spare []*source.Demand) {
	lost := without(c.demands(old), c.demands(current))
	gained := without(c.demands(current), c.demands(old))
	type candidate struct {
		match
		likeness float64
	}
	var candidates []candidate
	wasInOld, isInNew := old.stepCounts(), current.stepCounts()
	for i, before := range lost {
		if before.Reach != source.Reached {
			continue
		}
		middle := i * len(gained) / len(lost)
		for _, after := range gained[max(0, middle-maxCandidates):min(len(gained), middle+maxCandidates)] {
			// Two checks that only read a changed variable stand each for itself.
			bothStay := isInNew[before.Step.Key] > 0 && wasInOld[after.Step.Key] > 0
			if bothStay && before.Step.Key != after.Step.Key {
				continue
			}
			m := matchOf(before, after)
			isAlike := m.view != otherSubject || cannotFail(after)
			if isAlike && (before.Step.Kind == source.Row) == (after.Step.Kind == source.Row) {
				candidates = append(candidates, candidate{m, m.likeness()})
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.likeness, a.likeness) })
	taken := map[*source.Demand]bool{}
	for _, m := range candidates {
		if !taken[m.before] && !taken[m.after] {
			taken[m.before], taken[m.after] = true, true
			matches = append(matches, m.match)
		}
	}
	return matches, slices.DeleteFunc(gained, func(d *source.Demand) bool { return taken[d] })
}

// likeness goes by the subject, and then by what is expected of it. In a tie, the check that is no looser wins.
func (m match) likeness() float64 {
	const tieBreak = 0.01
	words := wordSet{}
	words.add(expected(m.after, m.is).Words)
	likeness := 2*float64(m.view) + words.share(expected(m.before, m.was).Words)
	if m.loosening().Act == "" {
		likeness += tieBreak
	}
	return likeness
}

// findLooser reports a check that now accepts more.
func (c *comparison) findLooser(old, current *block) bool {
	matches, spare := c.successors(old, current)
	for _, m := range matches {
		cause := m.loosening()
		if cause.Act == "" || c.isInChangedHelper(m, old) || isBackedUp(m, spare) {
			continue
		}
		hasMoved := c.addedCode().steps[m.before.Step.Key] > 0
		if hasMoved || c.removed().explainsStep(m.before.Step) || c.wentWithFeature(m.before.Step.Tokens, current) {
			continue
		}
		c.report(report.TestWeakened, current, m.after.Step.Line, cause)
		return true
	}
	return false
}

// isInChangedHelper recognises a loosening that is reported for the helper, and not for each test that calls it.
func (c *comparison) isInChangedHelper(m match, old *block) bool {
	helper := c.helperNamed(old, old.file.CalledName(m.before.Step.Tokens))
	return helper != nil && helper.partner != nil && m.before.Step.Key == m.after.Step.Key && len(helper.unmatched) > 0
}

// isBackedUp reports whether other new checks of the subject ask for what the looser one leaves out.
func isBackedUp(m match, spare []*source.Demand) bool {
	asked := wordSet{}
	ask := func(d *source.Demand) { asked.add(expected(d, -1).Words) }
	others := 0
	for _, other := range spare {
		if m.view == aroundSubject && matchOf(m.after, other).view != otherSubject {
			return true // the subject has another shape now, and its new parts are checked
		}
		backing := matchOf(m.before, other)
		if other.Reach == source.Reached && m.mayCheckMessageApart() {
			ask(other)
			others++
		}
		if other.Reach != source.Reached || backing.view == otherSubject {
			continue
		}
		if backing.view != derivedFromSubject && other.Strictness >= m.before.Strictness && backing.loosening().Act == "" {
			return true
		}
		ask(other)
		others++
	}
	ask(m.after)
	wanted := literalsIn(expected(m.before, m.was))
	return others > 0 && (len(wanted) == 0 || asked.share(wanted) == 1)
}

// mayCheckMessageApart recognises a check for the same error that has lost its message, which a later check may ask for.
func (m match) mayCheckMessageApart() bool {
	return m.before.ExpectsError && m.loosening().Act == report.PartlyChecked
}

// heir returns the new test that observes the very thing that a removed one did, or nil. So a rename hides nothing.
func (c *comparison) heir(old *block) *block {
	if old.file.newer == nil {
		return nil
	}
	var heir *block
	tried := 0
	old.file.newer.root.walk(func(b *block) {
		if heir != nil || b.partner != nil || b.Kind != source.TestBlock || tried >= maxCandidates {
			return
		}
		tried++
		if observesAll(c.demands(b), c.demands(old)) {
			heir = b
		}
	})
	return heir
}

func observesAll(demands, old []source.Demand) bool {
	for i := range old {
		observesIt := func(d source.Demand) bool {
			m := matchOf(&old[i], &d)
			return m.view >= derivedFromSubject && m.hasSameInput()
		}
		if !slices.ContainsFunc(demands, observesIt) {
			return false
		}
	}
	return len(old) > 0
}

// newWholes returns the checks for equality that a block has gained, and that are more than old ones in other words.
func (c *comparison) newWholes(old *block) []*source.Demand {
	isWhole := func(d *source.Demand) bool {
		return d.Strictness == source.Exact && len(d.Losses) == 0 && d.Reach == source.Reached
	}
	matches, gained := c.successors(old, old.partner)
	for _, m := range matches {
		if m.view != sameView || !isWhole(m.before) {
			gained = append(gained, m.after)
		}
	}
	gained = slices.DeleteFunc(gained, func(d *source.Demand) bool { return !isWhole(d) })
	return gained[:min(len(gained), maxCandidates)]
}

// isImplied reports whether a test now compares a whole value, where an old step asked for a part of it.
func (c *comparison) isImplied(old *block, step *source.Step, wholes []*source.Demand) bool {
	return slices.ContainsFunc(c.demands(old), func(before source.Demand) bool {
		return before.Step == step && slices.ContainsFunc(wholes, func(after *source.Demand) bool {
			view := matchOf(&before, after).view
			return view == aroundSubject || view == sameView
		})
	})
}
