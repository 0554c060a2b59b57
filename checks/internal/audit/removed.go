package audit

import (
	"maps"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/source"
	"github.com/gatehouse/gatehouse/checks/report"
)

// mostOf is the share of a test's words that must be found in added code for the test to count as rewritten.
const mostOf = 0.6

func (c *comparison) findRemoved() {
	for _, old := range c.before {
		if old.Kind != source.TestBlock || old.partner != nil || old.neverRuns() {
			continue
		}
		isPartOfRemovedTest := old.IsSubtest() && old.parent.partner == nil
		if isPartOfRemovedTest || old.content == 0 || c.livesOn(old) {
			continue
		}
		if c.mayBeInUnscannedFile(old) || c.removed().explainsTest(old) || c.wentWithFeature(old.OwnCode(), old.siblingsThatStay()...) {
			continue
		}
		if old.IsSubtest() {
			c.report(report.TestWeakened, old, old.Line, old.file.loss(report.PartSubtest, old.Line))
		} else {
			c.report(report.TestRemoved, old, old.Line, old.file.loss(report.PartTest, old.Line))
		}
	}
}

// siblingsThatStay returns the new form of the first tests that shared a suite with an old one.
func (b *block) siblingsThatStay() []*block {
	var staying []*block
	for _, sibling := range b.parent.children {
		if sibling.partner != nil && sibling.Kind == source.TestBlock && len(staying) < maxCandidates {
			staying = append(staying, sibling.partner)
		}
	}
	return staying
}

// livesOn reports whether a test with no partner was split, merged or rewritten, or had a twin that is still there.
func (c *comparison) livesOn(old *block) bool {
	added := c.addedCode()
	hasPartner := false
	names, literals := wordSet{}, wordSet{}
	checks, movedChecks := 0, 0
	old.walk(func(b *block) {
		hasPartner = hasPartner || b.partner != nil
		for i := range b.Steps {
			step := &b.Steps[i]
			claim := b.file.ClaimOf(step)
			names.add(claim.Names)
			literals.add(claim.Literals)
			if step.Kind != source.Action && !b.file.OnlyGuardsAgainstError(step) {
				checks++
				if added.steps[step.Key] > 0 || added.renamedSteps[step.Key] {
					movedChecks++
				}
			}
		}
	})
	switch {
	case hasPartner:
		return true // one of its subtests is a test of its own now
	case added.twins[old.twinKey()]:
		return true // another test has the same steps
	case checks > 0 && movedChecks == checks:
		return true // all its checks are in other tests now
	}
	nameShare := added.words.share(slices.Collect(maps.Keys(names)))
	literalShare := added.words.share(slices.Collect(maps.Keys(literals)))
	literalShare = min(literalShare, added.words.share(old.file.ownLiterals(literals)))
	keepsName := added.words[old.Name] || added.words[plainName(old.Name)]
	if len(literals) == 0 {
		literalShare = nameShare
	}
	keepsData := literalShare >= mostOf && nameShare > 0
	isReplaced := old.newNeighbour() != nil && nameShare >= mostOf
	return keepsName || keepsData || isReplaced
}

// ownLiterals returns those of a removed test's literals that tell it from the tests that stay, or all if none does.
func (f *testFile) ownLiterals(literals wordSet) []string {
	if f.keptLiterals == nil {
		f.keptLiterals = wordSet{}
		f.root.walk(func(b *block) {
			for i := range b.Steps {
				if b.partner != nil {
					f.keptLiterals.add(f.ClaimOf(&b.Steps[i]).Literals)
				}
			}
		})
	}
	all := slices.Collect(maps.Keys(literals))
	own := slices.DeleteFunc(slices.Clone(all), func(literal string) bool { return f.keptLiterals[literal] })
	if len(own) == 0 {
		return all
	}
	return own
}

// newNeighbour returns the new block that stands where an old one was, or nil.
func (b *block) newNeighbour() *block {
	previous := b.previous
	for range maxCandidates {
		if previous == nil || previous.partner != nil {
			break
		}
		previous = previous.previous
	}
	var next *block
	switch {
	case previous == nil && b.parent.partner != nil && len(b.parent.partner.children) > 0:
		next = b.parent.partner.children[0]
	case previous != nil && previous.partner != nil:
		next = previous.partner.next
	}
	if next == nil || next.partner != nil {
		return nil
	}
	return next
}

func (c *comparison) mayBeInUnscannedFile(old *block) bool {
	if c.unscannedLines == nil {
		c.unscannedLines = map[string]bool{}
		for _, text := range c.unscanned {
			for line := range strings.Lines(text) {
				c.unscannedLines[strings.TrimSpace(line)] = true
			}
		}
	}
	return c.unscannedLines[old.file.line(old.Line)]
}
