package audit

import (
	"slices"

	"github.com/gatehouse/gatehouse/checks/report"
)

// ChangedExpectations finds the older tests in one file in which a check or a table row now has other values.
// That is ordinary work, so these are not for the receipt, and have no Kind. Line is in the new text.
// A variable counts if it is named like "want" or "expected". Snapshots and other files are not followed.
func ChangedExpectations(change Change) []report.WorkFinding {
	c := &comparison{}
	if err := c.addFile(change); err != nil {
		return nil
	}
	c.pairBlocks()
	for _, old := range c.before {
		if old.partner == nil {
			continue
		}
		if after := changedExpectation(old); after != nil {
			c.report("", old.partner, after.Line, "an expected value was changed")
		}
	}
	return c.findings
}

// changedExpectation returns the first new step that stands for an old one but has other values, or nil.
func changedExpectation(old *block) *claim {
	gained := claimsOf(old.partner)
	sameValues := func(before, after *claim) bool {
		return slices.Equal(old.file.ValuesOf(before.Step), old.file.ValuesOf(after.Step))
	}
	hasOtherValues := func(before, after *claim) bool {
		return after.HoldsExpectation() && sameSubject(before, after) && !sameValues(before, after)
	}
	var changed []*claim
	for _, before := range claimsOf(old) {
		if !before.HoldsExpectation() {
			continue
		}
		if same := closest(before, gained, sameValues); same != nil {
			same.used = true
		} else {
			changed = append(changed, before)
		}
	}
	for _, before := range changed {
		if after := closest(before, gained, hasOtherValues); after != nil {
			return after
		}
	}
	return nil
}
