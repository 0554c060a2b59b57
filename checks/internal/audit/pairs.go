package audit

import (
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/source"
)

// Pair is a suite, test or helper before and after an edit. One side is nil if it was added or removed.
type Pair struct {
	Before, After *source.TestCode
	// NewlySkipped is set if the block runs less than it did, by its own mark or by one around it.
	NewlySkipped bool

	comparison *comparison
	old        *block
}

// Pairs compares two versions of a file as [Examine] does, and returns all their blocks.
func Pairs(before, after *source.File) []Pair {
	c := &comparison{}
	c.addVersions(&testFile{File: before}, &testFile{File: after})
	c.pairBlocks()
	c.pairRewritten()
	var pairs []Pair
	for _, b := range c.after {
		pair := Pair{After: b.TestCode, comparison: c, old: b.partner}
		if b.partner != nil {
			pair.Before = b.partner.TestCode
			pair.NewlySkipped = b.isNewlySkipped()
		}
		pairs = append(pairs, pair)
	}
	for _, old := range c.before {
		if old.partner == nil {
			pairs = append(pairs, Pair{Before: old.TestCode})
		}
	}
	return pairs
}

// pairRewritten pairs each test that does not count as removed, since it was rewritten, with the new test in its place.
func (c *comparison) pairRewritten() {
	removed := slices.DeleteFunc(slices.Clone(c.before), func(old *block) bool { return old.partner != nil || !old.IsTest() })
	if len(removed) > maxCandidates {
		return
	}
	for _, old := range removed {
		if next := old.newNeighbour(); next != nil && next.IsTest() && c.livesOn(old) {
			pair(old, next)
			next.unmatched = nil
			old.unmatched = nil
			old.matchSteps()
		}
	}
}

// IsWeakened reports whether a block that has both sides would get a finding, were it a failing test.
func (p Pair) IsWeakened() bool {
	p.comparison.findings = nil
	p.comparison.findWeakened(p.old)
	p.comparison.findEarlyReturn(p.old)
	return p.NewlySkipped || len(p.comparison.findings) > 0
}
