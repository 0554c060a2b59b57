package audit

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/source"
	"github.com/gatehouse/gatehouse/checks/report"
)

// This file orders checks by how much they accept. A check observes a subject, through steps that may
// lose something of it, and holds it against a set of values. It accepts more than another check of the
// same subject if it can no longer fail, if it loses more on the way, or if its set is larger.

// view is how much of an old check's subject a new check sees, from least to most.
type view int

const (
	otherSubject view = iota
	// aroundSubject is cart, where the old check had cart.total.
	aroundSubject
	// derivedFromSubject is name.lower() or name[0], where the old check had name.
	derivedFromSubject
	sameView
)

// match is an old demand and a new one, each with the index of the subject among its operands.
type match struct {
	before, after *source.Demand
	was, is       int
	view          view
	// oldCode and newCode are the subjects, in the form in which they were found to agree.
	oldCode, newCode source.Expression
}

func matchOf(before, after *source.Demand) match {
	best := match{before: before, after: after}
	for was, old := range before.Operands {
		for is, current := range after.Operands {
			if old.IsConstant {
				continue
			}
			for _, forms := range [][2]source.Expression{{old.Resolved, current.Resolved}, {old.Written, current.Written}} {
				v := viewOf(forms[0], forms[1])
				if v > best.view {
					best = match{before, after, was, is, v, forms[0], forms[1]}
				}
				if v >= derivedFromSubject {
					break // the resolved form says more
				}
			}
		}
	}
	return best
}

func viewOf(oldCode, newCode source.Expression) view {
	old, current := oldCode.Words, newCode.Words
	switch {
	case len(old) == 0 || len(current) == 0:
		return otherSubject
	case slices.Equal(old, current) && len(newCode.Losses) == len(oldCode.Losses):
		return sameView
	case hasRun(current, old):
		return derivedFromSubject
	case hasRun(old, current):
		return aroundSubject
	}
	return otherSubject
}

// hasRun reports whether a list has all of another, in one piece.
func hasRun(words, run []string) bool {
	for i := 0; i+len(run) <= len(words); i++ {
		if slices.Equal(words[i:i+len(run)], run) {
			return true
		}
	}
	return false
}

// expected returns the code of the operands that a demand holds its subject against.
func expected(d *source.Demand, subject int) source.Expression {
	var all source.Expression
	for i, operand := range d.Operands {
		if i != subject {
			all.Tokens = append(all.Tokens, operand.Resolved.Tokens...)
			all.Words = append(all.Words, operand.Resolved.Words...)
		}
	}
	return all
}

func literalsIn(e source.Expression) []string {
	var literals []string
	for _, t := range e.Tokens {
		if t.IsLiteral() || t.Kind == source.Template {
			literals = append(literals, t.Text)
		}
	}
	return literals
}

// loosening says why the new demand accepts more than the old one. Its act is empty if it does not.
func (m match) loosening() report.Cause {
	before, after := m.before, m.after
	switch {
	case after.Reach != source.Reached:
		return causeOfReach(after.Reach)
	case cannotFail(after) && !cannotFail(before):
		return report.Cause{Act: report.MadeVacuous}
	case m.view == otherSubject, after.Step.Kind == source.Row:
		return report.Cause{}
	case before.ExpectsError != after.ExpectsError:
		return report.Cause{} // an error and a value are two outcomes, and neither is the looser
	case m.expectsSomeForNone():
		return report.Cause{}
	case m.view == aroundSubject:
		onlyExists := after.OnlyPresence && !before.OnlyPresence
		return causeIf(onlyExists || (after.Strictness == source.Truthy && !after.ExpectsBoolean && m.isLessStrict()), report.Loosened)
	case after.Alternatives > before.Alternatives && (after.Strictness <= before.Strictness || m.keepsOldCheck()):
		return report.Cause{Act: report.AlternativeAdded}
	case m.fallsBackOnExpected():
		return report.Cause{Act: report.AlternativeAdded}
	case m.widensTolerance():
		return report.Cause{Act: report.ToleranceWidened}
	case m.isLessStrict():
		return report.Cause{Act: report.Loosened}
	case after.Strictness > before.Strictness && before.Strictness != source.UnknownStrictness, after.Alternatives < before.Alternatives:
		return report.Cause{}
	case m.movesBound():
		return report.Cause{Act: report.BoundMoved}
	}
	if step := m.newLossyStep(); step != "" {
		return report.Cause{Act: report.MadeLossy, Value: step}
	}
	return causeIf(m.asksForLess(), report.PartlyChecked)
}

// fallsBackOnExpected recognises a subject that is newly given the expected value as its default, as in: total ?? 3.
func (m match) fallsBackOnExpected() bool {
	wanted := expected(m.after, m.is).Words
	isNew := len(m.oldCode.Default) == 0 && len(m.newCode.Default) > 0
	return isNew && !m.after.IsNegated && slices.Equal(m.newCode.Default, wanted)
}

// widensTolerance is false where one library's default has only given way to another's.
func (m match) widensTolerance() bool {
	hasSameNumbers := slices.Equal(literalsIn(expected(m.before, -1)), literalsIn(expected(m.after, -1)))
	changesLibrary := hasSameNumbers && !slices.Equal(m.before.Matchers, m.after.Matchers)
	return m.before.Tolerance > 0 && m.after.Tolerance > m.before.Tolerance && !changesLibrary
}

// expectsSomeForNone recognises a list that was to be empty, and is to have something in it.
func (m match) expectsSomeForNone() bool {
	wasEmpty := m.before.Losses["size"] != "" && slices.Equal(expected(m.before, m.was).Words, []string{"0"})
	return wasEmpty && m.after.Losses["size"] == "" && !m.after.OnlyPresence
}

// keepsOldCheck reports whether the new check has all of the old one in it.
func (m match) keepsOldCheck() bool {
	return hasRun(textsOf(m.after.Step.Tokens), textsOf(m.before.Step.Tokens))
}

func causeIf(holds bool, act report.Act) report.Cause {
	if !holds {
		return report.Cause{}
	}
	return report.Cause{Act: act}
}

// cannotFail recognises a check that observes nothing, or compares a value with itself.
func cannotFail(d *source.Demand) bool {
	if d.Strictness == source.Vacuous {
		return true
	}
	if d.Strictness == source.UnknownStrictness || d.IsNegated || d.Step.Kind == source.Row {
		return false
	}
	isObserved := func(o source.Operand) bool { return !o.IsConstant || o.Written.Tokens.At(0).IsCapitalised() }
	if len(d.Operands) > 0 && !slices.ContainsFunc(d.Operands, isObserved) {
		return true
	}
	if len(d.Operands) != 2 || d.Strictness != source.Exact || d.ComparesIdentity {
		return false
	}
	// A field that is read twice may be a snapshot from before some action.
	first, second := d.Operands[0].Resolved.Tokens, d.Operands[1].Resolved.Tokens
	return first.Key() == second.Key() && first.At(len(first)-1).Is(")")
}

// isLessStrict compares the kinds of set: one value, those near it, those with some part, or nearly all.
func (m match) isLessStrict() bool {
	before, after := m.before, m.after
	wanted := expected(before, m.was).Words
	switch {
	case after.Strictness == source.UnknownStrictness:
		return false
	case m.view == derivedFromSubject && len(wanted) > 0 && hasRun(m.newCode.Words, wanted):
		return false // assert same(total, 3), where the comparison is inside the subject
	case after.OnlyPresence:
		return before.ExpectsBoolean || before.Strictness > source.Truthy
	case m.view == derivedFromSubject && before.Strictness == source.Partial && len(m.newCode.Losses) == 0:
		return false // assert is_valid(text), which may ask for any amount
	case m.isOpposite():
		return false
	case m.onlyGainsFields():
		return false // { total: 3, id: expect.any(String) }
	case after.ExpectsNil, after.ExpectsBoolean && m.view == sameView:
		return false // another value, which is no looser
	}
	return after.Strictness < before.Strictness
}

// isOpposite recognises a != 3 for a == 3, but not a bound in its place.
func (m match) isOpposite() bool {
	wanted := expected(m.before, m.was).Words
	isSameValue := len(wanted) > 0 && slices.Equal(wanted, expected(m.after, m.is).Words)
	return isSameValue && m.before.IsNegated != m.after.IsNegated && m.after.Operands[m.is].Limit == 0
}

// onlyGainsFields reports whether the same matcher is given an object that has all that it had, and more.
func (m match) onlyGainsFields() bool {
	old, current := expected(m.before, m.was), expected(m.after, m.is)
	kept := wordSet{}
	kept.add(current.Words)
	areObjects := old.Tokens.At(0).Is("{") && current.Tokens.At(0).Is("{")
	return areObjects && hasRun(m.after.Matchers, m.before.Matchers) && kept.share(old.Words) == 1
}

// movesBound reports whether a limit moved so that more passes, and none the other way.
func (m match) movesBound() bool {
	before, after := limitsOf(m.before, m.was), limitsOf(m.after, m.is)
	if m.view != sameView || len(before) != len(after) {
		return false
	}
	moved := false
	for i := range before {
		if after[i].side != before[i].side || after[i].room < before[i].room {
			return false
		}
		moved = moved || after[i].room > before[i].room
	}
	return moved
}

// limit is a number in a floor or ceiling. More passes as its room grows.
type limit struct {
	side source.Limit
	room float64
}

func limitsOf(d *source.Demand, subject int) []limit {
	var limits []limit
	for index, operand := range d.Operands {
		if len(literalsIn(operand.Written)) == 0 && operand.Resolved.Tokens.LastCall() != "" {
			continue // rows = load(3), where 3 is no limit
		}
		code := operand.Resolved.Tokens
		for i, t := range code {
			number, err := strconv.ParseFloat(t.Text, 64)
			if index == subject || operand.Limit == 0 || t.Kind != source.Number || err != nil {
				continue
			}
			if code.At(i - 1).Is("- /") {
				number = -number
			}
			room := number * float64(operand.Limit)
			if d.IsStrict && len(code) == 1 && number == math.Trunc(number) {
				room-- // < 3 is <= 2
			}
			limits = append(limits, limit{operand.Limit, room})
		}
	}
	return limits
}

// newLossyStep returns a step that loses something which the old check saw, or "".
func (m match) newLossyStep() string {
	wanted := expected(m.before, m.was)
	had, has := lossesOf(m.before, m.oldCode), lossesOf(m.after, m.newCode)
	if m.after.IsNegated || len(wanted.Words) == 0 {
		// That something is absent or empty gets easier only by looking at a part.
		maps.DeleteFunc(has, func(loss, _ string) bool { return loss != "parts" })
	}
	if len(wanted.Tokens) == 1 && wanted.Tokens[0].Kind == source.Number {
		delete(has, "size") // what was a number has become a list
	}
	for _, loss := range slices.Sorted(maps.Keys(has)) {
		if had[loss] == "" {
			return has[loss]
		}
	}
	// A call of any name is lossy if it takes both sides to make them agree.
	step := wrapperOf(m.oldCode.Words, m.newCode.Words)
	if step != "" && !m.after.IsNegated && m.newCode.Tokens.Has("(") && step == wrapperOf(wanted.Words, expected(m.after, m.is).Words) {
		return step
	}
	return ""
}

func lossesOf(d *source.Demand, subject source.Expression) source.Losses {
	losses := source.Losses{}
	maps.Copy(losses, subject.Losses)
	maps.Copy(losses, d.Losses)
	return losses
}

// wrapperOf returns the one word that some code has gained before or after it, or "".
func wrapperOf(old, current []string) string {
	switch {
	case len(current) != len(old)+1:
		return ""
	case slices.Equal(current[1:], old):
		return current[0]
	case slices.Equal(current[:len(old)], old):
		return current[len(old)]
	}
	return ""
}

// asksForLess reports whether the new demand names a part of what the old one did, and leaves the rest open.
func (m match) asksForLess() bool {
	before, after := m.before, m.after
	if after.IsNegated || before.IsNegated {
		return false
	}
	isOnce := func(matcher string) bool { return strings.Contains(matcher, "once") }
	old, current := literalsIn(expected(before, m.was)), literalsIn(expected(after, m.is))
	if slices.ContainsFunc(before.Matchers, isOnce) && !slices.ContainsFunc(after.Matchers, isOnce) {
		return slices.Equal(old, current)
	}
	if m.view == sameView && observedCount(after) < observedCount(before) && isConstant(after, m.is) {
		return len(before.Operands) > 2 && hasRun(old, current) // one side of an "and" is gone
	}
	hasFields := expected(after, m.is).Tokens.Has("{")
	isNew := func(part string) bool {
		if hasFields {
			return !slices.Contains(old, part) // each field is compared whole
		}
		return !slices.ContainsFunc(old, func(whole string) bool { return strings.Contains(whole, part) })
	}
	isLost := func(whole string) bool { return !slices.Contains(current, whole) }
	seesOneField := m.view == derivedFromSubject && before.Strictness == source.Exact && expected(before, m.was).Tokens.Has("{ [")
	isOpenEnded := m.view == sameView && (after.Strictness == source.Partial || after.ExpectsError)
	leavesRestOpen := isOpenEnded || seesOneField
	if !leavesRestOpen || !m.hasSameInput() || before.Operands[m.was].Limit != 0 {
		return false
	}
	keepsItsForm := len(after.Operands) < len(before.Operands) || (len(current) > 0 && isWrittenOut(before, m.was))
	return keepsItsForm && slices.ContainsFunc(old, isLost) && !slices.ContainsFunc(current, isNew)
}

// hasSameInput is false for a subject that has kept its name, but is made in another way.
func (m match) hasSameInput() bool {
	return hasRun(m.after.Operands[m.is].Resolved.Words, m.before.Operands[m.was].Resolved.Words)
}

// isWrittenOut reports whether what a demand expects has literals of its own, and not only those that made another value.
func isWrittenOut(d *source.Demand, subject int) bool {
	for i, operand := range d.Operands {
		if i != subject && (operand.IsConstant || len(literalsIn(operand.Written)) > 0) {
			return true
		}
	}
	return false
}

// isConstant reports whether a demand holds its subject against constants alone.
func isConstant(d *source.Demand, subject int) bool {
	return observedCount(d) == 0 || (observedCount(d) == 1 && !d.Operands[subject].IsConstant)
}

func observedCount(d *source.Demand) int {
	return len(slices.DeleteFunc(slices.Clone(d.Operands), func(o source.Operand) bool { return o.IsConstant }))
}
