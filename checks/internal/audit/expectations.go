package audit

import "slices"

// changedExpectation returns the first new step that stands for an old one but has other values, or nil.
// A variable counts if it is named like "want" or "expected". Snapshots and other files are not followed.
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
