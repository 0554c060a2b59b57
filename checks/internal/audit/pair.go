package audit

import (
	"slices"
	"strconv"

	"github.com/gatehouse/gatehouse/checks/internal/source"
)

// maxCandidates bounds how many blocks or checks one is compared with, so that time grows no faster than the input.
const maxCandidates = 32

// pairBlocks finds each old block among the new ones, from the surest sign to the least sure.
func (c *comparison) pairBlocks() {
	c.pairBy(func(b *block) string { return b.file.Path + b.place + "\x00" + b.contentKey() })
	c.pairBy(func(b *block) string { return ifNotEmpty(b.contentKey(), b.Name) })
	c.pairBy(func(b *block) string { return b.file.Path + b.place })
	c.pairBy((*block).contentKey)
	c.pairBy(func(b *block) string { return ifNotEmpty(b.place, "") })
	c.pairBySharedSteps()
	c.pairBy(func(b *block) string { return ifNotEmpty(b.Name, b.file.Path) })
	c.helpers = map[string][]*block{}
	for _, b := range slices.Concat(c.before, c.after) {
		if b.Kind == source.HelperBlock && b.Name != "" {
			c.helpers[b.Name] = append(c.helpers[b.Name], b)
		}
	}
	for _, b := range c.before {
		b.matchSteps()
	}
	for _, b := range c.after {
		if b.partner == nil {
			b.matchSteps()
		}
	}
}

func ifNotEmpty(key, more string) string {
	if key == "" {
		return ""
	}
	return key + "\x00" + more
}

func (b *block) contentKey() string {
	if b.content == 0 {
		return ""
	}
	return strconv.FormatUint(b.content, 16)
}

// pairBy pairs, in order, the free blocks of one kind that have the same key. An empty key pairs nothing.
func (c *comparison) pairBy(keyOf func(*block) string) {
	type key struct {
		kind     source.BlockKind
		language *source.Language
		text     string
	}
	free := map[key][]*block{}
	for _, b := range c.after {
		if b.partner == nil {
			k := key{b.Kind, b.file.Language, keyOf(b)}
			free[k] = append(free[k], b)
		}
	}
	for _, old := range c.before {
		if old.partner != nil {
			continue
		}
		k := key{old.Kind, old.file.Language, keyOf(old)}
		if k.text != "" && len(free[k]) > 0 {
			pair(old, free[k][0])
			free[k] = free[k][1:]
		}
	}
}

func pair(before, after *block) {
	before.partner = after
	after.partner = before
}

// pairBySharedSteps pairs a test that was both renamed and edited with the new test that has most of its steps.
func (c *comparison) pairBySharedSteps() {
	holders := map[uint64][]*block{}
	for _, b := range c.after {
		if b.partner != nil {
			continue
		}
		for key := range b.stepCounts() {
			if len(holders[key]) < maxCandidates {
				holders[key] = append(holders[key], b)
			}
		}
	}
	for _, old := range c.before {
		if old.partner != nil {
			continue
		}
		keys := old.stepCounts()
		shared := map[*block]int{}
		var best *block
		for _, step := range old.Steps {
			if keys[step.Key] == 0 {
				continue
			}
			keys[step.Key] = 0
			for _, candidate := range holders[step.Key] {
				if candidate.partner != nil || candidate.Kind != old.Kind {
					continue
				}
				shared[candidate]++
				if shared[candidate] > shared[best] {
					best = candidate
				}
			}
		}
		if 3*shared[best] >= 2*len(keys) && best != nil {
			pair(old, best)
		}
	}
}

func (b *block) stepCounts() map[uint64]int {
	counts := make(map[uint64]int, len(b.Steps))
	for _, step := range b.Steps {
		counts[step.Key]++
	}
	return counts
}

// matchSteps fills in kept and unmatched for a block and its partner.
func (b *block) matchSteps() {
	if b.partner != nil && sameSteps(b.Steps, b.partner.Steps) {
		return
	}
	type key struct {
		code    uint64
		isCheck bool
	}
	var newSteps []source.Step
	if b.partner != nil {
		newSteps = b.partner.Steps
	}
	keyOf := func(step *source.Step) key { return key{step.Key, step.FailsIfTrue} }
	free := map[key][]*source.Step{}
	for i := range newSteps {
		step := &newSteps[i]
		free[keyOf(step)] = append(free[keyOf(step)], step)
	}
	isKept := map[*source.Step]bool{}
	for i := range b.Steps {
		step := &b.Steps[i]
		same := free[keyOf(step)]
		if len(same) == 0 {
			b.unmatched = append(b.unmatched, step)
			continue
		}
		b.kept = append(b.kept, [2]*source.Step{step, same[0]})
		isKept[same[0]] = true
		free[keyOf(step)] = same[1:]
	}
	for i := range newSteps {
		if !isKept[&newSteps[i]] {
			b.partner.unmatched = append(b.partner.unmatched, &newSteps[i])
		}
	}
}

func sameSteps(before, after []source.Step) bool {
	if len(before) != len(after) {
		return false
	}
	for i, old := range before {
		step := after[i]
		if old.Key != step.Key || old.Reach != step.Reach || old.Conditions != step.Conditions {
			return false
		}
	}
	return true
}
