package audit

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/source"
	"github.com/gatehouse/gatehouse/checks/report"
)

// findSkipped reports each mark that stops an older test once, however many tests it stops.
func (c *comparison) findSkipped() {
	reported := map[*block]bool{}
	for _, b := range c.after {
		if b.Kind != source.TestBlock || b.partner == nil {
			continue
		}
		skip, marked := b.skip()
		if !b.isNewlySkipped() {
			continue
		}
		line, act := marked.SkipLine, actOfSkip(skip)
		if oldSkip, _ := b.partner.skip(); oldSkip >= skip {
			marked = b.widenedSkip()
			line, act = marked.LastSkipLine, report.SkippedMoreOften
		}
		if !reported[marked] {
			reported[marked] = true
			c.report(report.TestSkipped, marked, line, report.Cause{Act: act, Part: marked.part()})
		}
	}
}

func actOfSkip(skip source.Skip) report.Act {
	switch skip {
	case source.SometimesSkipped:
		return report.SometimesSkipped
	case source.ExpectedToFail:
		return report.ExpectedToFail
	default:
		return report.AlwaysSkipped
	}
}

func (b *block) part() report.Part {
	switch {
	case b.parent == nil:
		return report.PartFile
	case b.Kind == source.TestBlock:
		return report.PartTest
	}
	return report.PartSuite
}

// findFocused reports new tests too, because their mark stops all the others.
func (c *comparison) findFocused() {
	for _, b := range c.after {
		wasFocused := b.partner != nil && b.partner.FocusLine > 0
		if b.FocusLine > 0 && !wasFocused {
			c.report(report.TestFocused, b, b.FocusLine, report.Cause{Act: report.Focused, Part: b.part()})
		}
	}
}

// findRetried reports an older test that may now fail, as long as it passes once.
func (c *comparison) findRetried() {
	for _, b := range c.after {
		if b.RetryLine > 0 && b.partner != nil && b.partner.RetryLine == 0 {
			c.report(report.TestWeakened, b, b.RetryLine, report.Cause{Act: report.Retried, Part: b.part()})
		}
	}
}

// skip returns the strongest skip that applies to a block, and the block that has the mark.
func (b *block) skip() (source.Skip, *block) {
	marked := b
	for outer := b.parent; outer != nil; outer = outer.parent {
		if outer.Skip >= marked.Skip {
			marked = outer
		}
	}
	return marked.Skip, marked
}

// neverRuns reports whether a block could not fail anyway.
func (b *block) neverRuns() bool {
	skip, _ := b.skip()
	return skip == source.AlwaysSkipped
}

// isNewlySkipped is for a new block that has a partner.
func (b *block) isNewlySkipped() bool {
	oldSkip, _ := b.partner.skip()
	skip, _ := b.skip()
	return skip > oldSkip || (skip == oldSkip && b.widenedSkip() != nil)
}

// widenedSkip returns the block, at or around a new one, that is skipped in more ways than it was, or nil.
func (b *block) widenedSkip() *block {
	isBroader := b.skipBreadth() > b.partner.skipBreadth()
	for ; b != nil; b = b.parent {
		hasMoreWays := isBroader && b.partner != nil && b.SkipBreadth > b.partner.SkipBreadth
		if hasMoreWays || b.movesSkipLimit() {
			return b
		}
	}
	return nil
}

func (b *block) skipBreadth() float64 {
	if b == nil {
		return 0
	}
	return b.SkipBreadth + b.parent.skipBreadth()
}

// movesSkipLimit recognises the same condition with a limit that more falls under, as in: now < "2030-06-01".
func (b *block) movesSkipLimit() bool {
	if b.partner == nil || len(b.SkipConditions) != len(b.partner.SkipConditions) {
		return false
	}
	for i, condition := range b.SkipConditions {
		old := b.partner.SkipConditions[i]
		at := sharedStart(textsOf(old), textsOf(condition))
		if len(old) != len(condition) || !old.At(at).IsLiteral() || !condition.At(at).IsLiteral() {
			continue
		}
		growth := slices.Compare(numbersIn(condition[at].Text), numbersIn(old[at].Text))
		if (growth > 0 && old[:at].Has("< <=")) || (growth < 0 && old[:at].Has("> >=")) {
			return true
		}
	}
	return false
}

// numbersIn reads a number, a date or a version.
func numbersIn(text string) []int {
	var numbers []int
	for _, digits := range strings.FieldsFunc(text, func(r rune) bool { return r < '0' || r > '9' }) {
		number, _ := strconv.Atoi(digits) // one that is too long counts as the largest
		numbers = append(numbers, number)
	}
	return numbers
}
