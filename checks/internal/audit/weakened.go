package audit

import (
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/source"
	"github.com/gatehouse/gatehouse/checks/report"
)

// findWeakened gives a block of the old text at most one finding.
func (c *comparison) findWeakened(old *block) {
	switch {
	case old.neverRuns():
		// Its checks could not fail anyway.
	case old.partner == nil:
		// That is a removal, unless it was renamed too.
		if heir := c.heir(old); heir != nil {
			c.findLooser(old, heir)
		}
	case old.partner.isNewlySkipped(), !old.mayAskForOtherThings():
		// The skip is the finding, or nothing has happened to it.
	case !c.findCutOff(old) && !c.findLooser(old, old.partner):
		c.findLost(old)
	}
}

// mayAskForOtherThings reports whether an old block has changed, or has lost a value that is set around it.
func (b *block) mayAskForOtherThings() bool {
	if len(b.kept)+len(b.unmatched) > 0 {
		return true
	}
	for outer := b.parent; outer != nil; outer = outer.parent {
		if len(outer.unmatched) > 0 {
			return true
		}
	}
	return false
}

// findCutOff reports a check that is still there but cannot fail the test, or can do so only sometimes.
func (c *comparison) findCutOff(old *block) bool {
	current := old.partner
	if loop := current.file.PartialLoop(current.TestCode); loop != nil && old.file.PartialLoop(old.TestCode) == nil && hasLoopLike(old, loop) {
		c.report(report.TestWeakened, current, loop.Line, report.Cause{Act: report.RowsLeftOut})
		return true
	}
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

// hasLoopLike reports whether an old block had a loop that began like a new one, and ran over the same list.
func hasLoopLike(old *block, loop *source.Step) bool {
	names := wordSet{}
	names.add(old.file.ClaimOf(loop).Names)
	return slices.ContainsFunc(old.Steps, func(step source.Step) bool {
		return step.Tokens[0].Text == loop.Tokens[0].Text && names.share(old.file.ClaimOf(&step).Names) == 1
	})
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
		couldFail := before.Reach == source.Reached && before.Strictness != source.Vacuous
		if before.Kind == source.Action || !couldFail {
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
	lost = slices.DeleteFunc(lost, func(before *claim) bool { return c.wasRedundant(old, before.Step) || takeRewritten(before, gained) })
	if len(lost) == 0 {
		return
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

// takeRewritten uses up a new check about the same thing as an old one.
func takeRewritten(before *claim, gained []*claim) bool {
	after := closest(before, gained, func(before, after *claim) bool {
		return after.Reach == source.Reached && sameSubject(before, after) && (before.passesNearlyAnything() || !after.passesNearlyAnything())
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
