package audit

import (
	"slices"
	"sync"

	"github.com/gatehouse/gatehouse/checks/internal/source"
	"github.com/gatehouse/gatehouse/checks/report"
)

// findWeakened gives each test at most one finding.
func (c *comparison) findWeakened() {
	for _, old := range c.before {
		isUnchanged := len(old.kept) == 0 && len(old.unmatched) == 0
		if old.partner == nil || isUnchanged || old.neverRuns() || old.partner.neverRuns() {
			continue
		}
		if !c.findCutOff(old) {
			c.findLost(old)
		}
	}
}

// findCutOff reports a check that is still there but cannot fail the test, or can do so only sometimes.
func (c *comparison) findCutOff(old *block) bool {
	current := old.partner
	checksChanged := slices.ContainsFunc(current.unmatched, isCheckOrRow) || len(old.unmatched) > 0
	for _, steps := range old.kept {
		before, after := steps[0], steps[1]
		if before.Kind != source.Check || before.Reach != source.Reached {
			continue
		}
		if after.Reach != source.Reached {
			c.report(report.TestWeakened, current, after.Line, describeReach(after.Reach))
			return true
		}
		if after.Conditions > before.Conditions && !checksChanged {
			c.report(report.TestWeakened, current, after.Line, "a check runs only under a new condition")
			return true
		}
	}
	return false
}

func isCheckOrRow(step *source.Step) bool { return step.Kind != source.Action }

func describeReach(reach source.Reach) string {
	switch reach {
	case source.AfterReturn:
		return "an early return comes before a check"
	case source.Caught:
		return "a check's failure is caught"
	case source.SkippedRow:
		return "a table row is skipped"
	default:
		return "a check is in a branch that never runs"
	}
}

// claim is a step with what it says.
type claim struct {
	*source.Step
	source.Claim
	// used is set on a new step once it stands for an old one.
	used bool
}

func claimsOf(b *block) []*claim {
	claims := make([]*claim, len(b.unmatched))
	for i, step := range b.unmatched {
		claims[i] = &claim{Step: step, Claim: b.file.ClaimOf(step)}
	}
	return claims
}

func (c *claim) words() []string { return slices.Concat(c.Names, c.Literals) }

// findLost reports a check or a row that is gone, and that nothing as strict stands for.
func (c *comparison) findLost(old *block) {
	if !slices.ContainsFunc(old.unmatched, isCheckOrRow) {
		return
	}
	current := old.partner
	gained := claimsOf(current)
	var lost []*claim
	for _, before := range claimsOf(old) {
		if before.Kind == source.Action || before.Reach != source.Reached || c.addedCode().take(before.Step) {
			continue
		}
		lost = append(lost, before)
	}
	lost = slices.DeleteFunc(lost, func(before *claim) bool { return takeRewritten(before, gained) })
	for _, before := range lost {
		after := closest(before, gained, isWeaker)
		if after != nil && !isBackedUp(before, gained) {
			c.report(report.TestWeakened, current, after.Line, describeWeaker(before, after))
			return
		}
	}
	edit := c.describeEdit(old, gained)
	for _, before := range lost {
		if c.isAccountedFor(old, before, edit) {
			continue
		}
		noun, verb := "a check", "dropped"
		if before.Kind == source.Row {
			noun = "a table row"
		}
		if old.file.isCommentedOut(before.Line) {
			verb = "commented out"
		}
		c.report(report.TestWeakened, old, before.Line, noun+" was "+verb)
		return
	}
}

// closest returns the free new step that fits an old one and shares most words with it, or nil.
func closest(before *claim, gained []*claim, fits func(before, after *claim) bool) *claim {
	words := wordSet{}
	words.addClaim(before.Claim)
	var best *claim
	bestShare := -1.0
	for _, after := range near(before, gained) {
		if after.used || after.Kind != before.Kind || !fits(before, after) {
			continue
		}
		share := words.share(after.words())
		if share > bestShare {
			best = after
			bestShare = share
		}
	}
	return best
}

// near returns the new steps that are closest to an old one's line.
func near(before *claim, gained []*claim) []*claim {
	middle, _ := slices.BinarySearchFunc(gained, before.Line, func(c *claim, line int) int { return c.Line - line })
	return gained[max(0, middle-maxCandidates):min(len(gained), middle+maxCandidates)]
}

// takeRewritten uses up a new check about the same thing as an old one, if it is no weaker.
func takeRewritten(before *claim, gained []*claim) bool {
	after := closest(before, gained, func(before, after *claim) bool {
		return after.Reach == source.Reached && sameSubject(before, after) && !isWeaker(before, after)
	})
	if after == nil {
		return false
	}
	after.used = true
	return true
}

// sameSubject reports whether a new step names nothing that an old one did not.
func sameSubject(before, after *claim) bool {
	names := wordSet{}
	names.add(before.Names)
	return names.share(after.Names) == 1 || len(before.Names)+len(after.Names) == 0
}

func isWeaker(before, after *claim) bool {
	if after.Reach != source.Reached {
		names := wordSet{}
		names.addClaim(after.Claim)
		return names.share(before.words()) >= mostOf
	}
	if after.Strictness == source.Vacuous {
		return before.Strictness != source.Vacuous
	}
	if after.Strictness == source.UnknownStrictness || !sameSubject(before, after) {
		return false
	}
	isWider := before.Tolerance > 0 && after.Tolerance > before.Tolerance
	return after.Strictness < before.Strictness || isWider
}

// isBackedUp reports whether several new checks share the work of an old one.
func isBackedUp(before *claim, gained []*claim) bool {
	names := wordSet{}
	names.add(before.Names)
	related := 0
	for _, after := range near(before, gained) {
		if !after.used && after.Kind == source.Check && after.Reach == source.Reached && names.share(after.Names) > 0 {
			related++
		}
	}
	return related > 1
}

func describeWeaker(before, after *claim) string {
	switch {
	case after.Reach != source.Reached:
		return describeReach(after.Reach)
	case after.Strictness == source.Vacuous:
		return "a check was replaced by one that cannot fail"
	case after.Strictness == before.Strictness:
		return "a check's tolerance was widened"
	}
	return "a check was loosened"
}

// edit sums up what else happened in a test that lost a check.
type edit struct {
	// spare counts the new checks and rows that stand for no old one yet.
	spare map[source.StepKind]int
	// words are those of the test's new steps.
	words wordSet
	// callsHelper is set if the test has a new call to a helper that may check.
	callsHelper bool
	// losesActions is set if statements other than checks went too.
	losesActions bool
	// losesRemovedCode is set if some of those used code that is gone.
	losesRemovedCode func() bool
}

func (c *comparison) describeEdit(old *block, gained []*claim) *edit {
	e := &edit{spare: map[source.StepKind]int{}, words: wordSet{}}
	for _, after := range gained {
		if after.Reach != source.Reached {
			continue
		}
		if !after.used {
			e.spare[after.Kind]++
		}
		if after.used || old.file.OnlyLogs(after.Step) {
			continue
		}
		e.words.addClaim(after.Claim)
		isUnknownCheck := after.Kind == source.Check && after.Strictness == source.UnknownStrictness
		e.callsHelper = e.callsHelper || isUnknownCheck || c.addedCode().helpers.share(after.Names) > 0
	}
	var actions []*source.Step
	for _, step := range old.unmatched {
		if step.Kind == source.Action && !step.IsCondition {
			actions = append(actions, step)
		}
	}
	e.losesActions = len(actions) > 0
	e.losesRemovedCode = sync.OnceValue(func() bool { return slices.ContainsFunc(actions, c.removed().explainsStep) })
	return e
}

// isAccountedFor reports whether a lost check or row may live on in another form, or went for a good reason.
func (c *comparison) isAccountedFor(old *block, before *claim, e *edit) bool {
	if old.file.isCommentedOut(before.Line) && e.spare[before.Kind] == 0 {
		return c.removed().explainsStep(before.Step)
	}
	if e.spare[before.Kind] > 0 {
		e.spare[before.Kind]--
		return true
	}
	if e.callsHelper || e.words.share(before.words()) >= mostOf || e.words.share(before.Literals) == 1 {
		return true
	}
	if e.losesActions && old.file.OnlyGuardsAgainstError(before.Step) {
		return true
	}
	mayHaveMoved := e.losesActions || before.Kind == source.Row
	if mayHaveMoved && c.addedCode().words.share(before.words()) == 1 {
		return true
	}
	return c.removed().explainsStep(before.Step) || e.losesRemovedCode()
}
