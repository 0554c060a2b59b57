package audit

import (
	"slices"
	"sync"

	"github.com/gatehouse/gatehouse/checks/internal/source"
)

// edit sums up what else happened in a test that lost a check.
type edit struct {
	// spare are the new checks and rows that stood for no old one before the edit was summed up.
	spare []*claim
	// wholes are the new checks for equality. Each may do the work of several.
	wholes []*source.Demand
	// errorChecks are the checks for an error that were rewritten.
	errorChecks []match
	// words are those of the test's new steps.
	words wordSet
	// callsHelper is set if the test has a new call to a helper that may check.
	callsHelper bool
	// callsContext is set if the test newly leaves some set-up to its runner.
	callsContext bool
	// losesActions is set if statements other than checks went too.
	losesActions bool
	// losesRemovedCode is set if some of those used code that is gone.
	losesRemovedCode func() bool
}

func (c *comparison) describeEdit(old *block, lost, gained []*claim) *edit {
	e := &edit{words: wordSet{}, wholes: c.newWholes(old), callsHelper: c.isJudgedFromOutside(old.partner) && !c.isJudgedFromOutside(old)}
	e.errorChecks = c.changedErrorChecks(old)
	checkedNames := wordSet{}
	for _, before := range lost {
		if !old.file.OnlyGuardsAgainstError(before.Step) {
			checkedNames.add(before.Names)
		}
	}
	for _, after := range gained {
		e.callsContext = e.callsContext || old.file.SetsUpByRunner(after.Step)
		switch {
		case after.Reach != source.Reached:
			continue // it cannot fail the test
		case after.used:
			e.callsHelper = e.callsHelper || c.addedCode().helpers[old.file.CalledName(after.Tokens)]
			continue
		case old.file.OnlyLogs(after.Step):
			continue // print(cart.total())
		case c.callsIdleHelper(old.partner, after.Step):
			continue // is_priced(cart), whose answer nobody looks at
		case after.Kind != source.Action:
			e.spare = append(e.spare, after)
		case checkedNames.share(after.Names) == 1:
			continue // cart.total(), which is what is left of a check when only its call is kept
		}
		if after.passesNearlyAnything() {
			continue
		}
		e.words.addClaim(after.Claim)
		isUnknownCheck := after.Kind == source.Check && after.Strictness == source.UnknownStrictness
		isUnknownCheck = isUnknownCheck || (after.Kind == source.Action && source.IsNamedLikeCheck(old.file.CalledName(after.Tokens)))
		e.callsHelper = e.callsHelper || isUnknownCheck || c.addedCode().helpers.share(after.Names) > 0
	}
	var actions []*source.Step
	for _, step := range old.unmatched {
		if step.Kind == source.Action && !step.IsCondition && !old.file.OnlyExits(step) {
			actions = append(actions, step)
		}
	}
	e.losesActions = len(actions) > 0
	e.losesRemovedCode = sync.OnceValue(func() bool { return slices.ContainsFunc(actions, c.removed().explainsStep) })
	return e
}

// isAccountedFor reports whether a lost check or row may live on in another form, or went for a good reason.
func (c *comparison) isAccountedFor(old *block, before *claim, e *edit) bool {
	if old.file.isCommentedOut(before.Line) {
		return c.removed().explainsStep(before.Step)
	}
	if after := closest(before, e.spare, mayReplace); after != nil {
		after.used = true
		return true
	}
	mayHaveMoved := e.losesActions || before.Kind == source.Row
	switch {
	case c.isImplied(old, before.Step, e.wholes):
		return true // assert cart == Cart(3, "a")
	case c.movedIntoErrorCheck(old, before.Step, e.errorChecks):
		return true // raises(Empty, match="no items")
	case e.callsHelper:
		return true // assert_is_priced(cart)
	case e.words.share(before.words()) >= mostOf:
		return true // rows.append(cart.total()), for a later check of all the rows
	case e.words.share(before.Literals) == 1:
		return true // wanted.add(3)
	case e.losesActions && old.file.OnlyGuardsAgainstError(before.Step):
		return true // require.NoError(t, err) went with its call
	case e.callsContext && old.file.OnlyGuardsAgainstError(before.Step):
		return true // t.Setenv, which fails the test by itself, for os.Setenv
	case mayHaveMoved && c.addedCode().words.share(before.words()) == 1:
		return true // it went to another test with its set-up, in other words
	case before.Kind == source.Row && old.partner.stepCounts()[before.Key] > 0:
		return true // the table had it twice
	case before.Kind == source.Row && old.partner.hasOutsideTable(before.Step):
		return true // the data is still there, and was only taken for a table
	}
	return c.removed().explainsStep(before.Step) || e.losesRemovedCode() || c.wentWithFeature(before.Tokens, old.partner)
}

func (b *block) hasOutsideTable(row *source.Step) bool {
	isRow := func(step source.Step) bool { return step.Kind == source.Row }
	return !slices.ContainsFunc(b.Steps, isRow) && hasRun(textsOf(b.OwnCode()), textsOf(row.Tokens)) && len(row.Tokens) > 1
}

// mayReplace reports whether a new check or row takes an old one's place, or is much like it.
func mayReplace(before, after *claim) bool {
	const maxStepsBetween, alike = 2, 0.5
	if after.passesNearlyAnything() && before.Strictness > source.Truthy {
		return false
	}
	words := wordSet{}
	words.addClaim(after.Claim)
	distance := max(before.position-after.position, after.position-before.position)
	return before.Kind == source.Row || distance <= maxStepsBetween || words.share(before.words()) >= alike
}

// passesNearlyAnything is true of a check that asks for any value at all, or for nothing.
func (c *claim) passesNearlyAnything() bool { return c.OnlyPresence || c.Strictness == source.Vacuous }
