package audit

import (
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/source"
	"github.com/gatehouse/gatehouse/checks/report"
)

// findWeakened gives a block of the old text at most one finding.
func (c *comparison) findWeakened(old *block) {
	switch {
	case old.partner == nil:
		// That is a removal.
	case old.neverRuns(), old.partner.isNewlySkipped():
		// Its checks could not fail anyway, or the skip is the finding.
	case !c.findCutOff(old):
		c.findLost(old)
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
			c.report(report.TestWeakened, current, after.Line, causeOfReach(after.Reach))
			return true
		}
		if after.Conditions > before.Conditions && !checksChanged {
			c.report(report.TestWeakened, current, after.Line, report.Cause{Act: report.MadeConditional})
			return true
		}
	}
	return false
}

func isCheckOrRow(step *source.Step) bool { return step.Kind != source.Action }

func causeOfReach(reach source.Reach) report.Cause {
	switch reach {
	case source.AfterReturn:
		return report.Cause{Act: report.ReturnsEarly}
	case source.Caught:
		return report.Cause{Act: report.FailureCaught}
	case source.SkippedRow:
		return report.Cause{Act: report.AlwaysSkipped, Part: report.PartRow}
	default:
		return report.Cause{Act: report.NeverReached}
	}
}

// claim is a step with what it says.
type claim struct {
	*source.Step
	source.Claim
	// position counts the steps before it that both versions of its test have.
	position int
	// used is set on a new step once it stands for an old one.
	used bool
}

func claimsOf(b *block) []*claim {
	claims := make([]*claim, 0, len(b.unmatched))
	for i := range b.Steps {
		next := len(claims)
		if next < len(b.unmatched) && b.unmatched[next] == &b.Steps[i] {
			claims = append(claims, &claim{Step: &b.Steps[i], Claim: b.file.ClaimOf(&b.Steps[i]), position: i - next})
		}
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
	logs := branchesThatOnlyLog(current)
	var lost []*claim
	for _, before := range claimsOf(old) {
		if before.Kind == source.Action || before.Reach != source.Reached {
			continue
		}
		if before.FailsIfTrue && logs[before.Branch] != nil {
			c.report(report.TestWeakened, current, logs[before.Branch].Line, report.Cause{Act: report.FailureLogged})
			return
		}
		if old.file.isCommentedOut(before.Line) || !c.addedCode().take(before.Step) {
			lost = append(lost, before)
		}
	}
	lost = slices.DeleteFunc(lost, func(before *claim) bool { return takeRewritten(before, gained) })
	for _, before := range lost {
		after := closest(before, gained, isWeaker)
		if after != nil && !isBackedUp(before, gained) {
			c.report(report.TestWeakened, current, after.Line, causeOfWeaker(before, after))
			return
		}
	}
	edit := c.describeEdit(old, lost, gained)
	for _, before := range lost {
		if c.isAccountedFor(old, before, edit) {
			continue
		}
		part := report.PartCheck
		if before.Kind == source.Row {
			part = report.PartRow
		}
		c.report(report.TestWeakened, old, before.Line, old.file.loss(part, before.Line))
		return
	}
}

// branchesThatOnlyLog returns a new step of each branch whose new steps all print or exit.
func branchesThatOnlyLog(b *block) map[uint64]*source.Step {
	logs := map[uint64]*source.Step{}
	for _, step := range b.unmatched {
		if step.Branch != 0 && b.file.OnlyLogs(step) {
			logs[step.Branch] = step
		}
	}
	for _, step := range b.unmatched {
		if !b.file.OnlyLogs(step) && !b.file.OnlyExits(step) {
			delete(logs, step.Branch)
		}
	}
	return logs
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
	return names.share(after.Names) == 1 || len(after.Names) == 0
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
	if after.ExpectsNil || after.ExpectsBoolean {
		// The check expects another value, which is no looser.
		return false
	}
	if before.ExpectsBoolean && after.OnlyPresence {
		return true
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
		if after.used || after.Reach != source.Reached {
			continue // it stands for another check already, or cannot fail the test
		}
		if after.Kind == source.Check && names.share(after.Names) > 0 {
			related++
		}
	}
	return related > 1
}

func causeOfWeaker(before, after *claim) report.Cause {
	switch {
	case after.Reach != source.Reached:
		return causeOfReach(after.Reach)
	case after.Strictness == source.Vacuous:
		return report.Cause{Act: report.MadeVacuous}
	case before.Tolerance > 0 && after.Tolerance > before.Tolerance:
		return report.Cause{Act: report.ToleranceWidened}
	}
	return report.Cause{Act: report.Loosened}
}
