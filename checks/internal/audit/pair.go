package audit

import (
	"strconv"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/source"
)

// maxCandidates bounds how many blocks or checks one is compared with, so that time grows no faster than the input.
const maxCandidates = 32

// pairBlocks finds each old block among the new ones, from the surest sign to the least sure.
func (c *comparison) pairBlocks() {
	c.pairBy(func(b *block) string { return b.file.path + b.place + "\x00" + strconv.FormatUint(b.content, 16) })
	c.pairBy(func(b *block) string { return ifNotEmpty(b.contentKey(), b.Name) })
	c.pairBy(func(b *block) string { return b.file.path + b.place })
	c.pairBy((*block).contentKey)
	c.pairBy(func(b *block) string { return ifNotEmpty(b.place, "") })
	c.pairBySharedSteps()
	c.pairBy(func(b *block) string { return ifNotEmpty(b.Name, b.file.path) })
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

// addedCode is the test code that the work added and that runs. What left one test may have come here.
type addedCode struct {
	// steps counts the added checks and rows by their keys.
	steps map[uint64]int
	// words has the names and literals of the added steps, and the names of the added tests.
	words wordSet
	// contents has the content of every test that still runs, added or not.
	contents map[uint64]bool
	// helpers are the names of the helpers that gained a check.
	helpers wordSet
}

func (c *comparison) addedCode() *addedCode {
	if c.added != nil {
		return c.added
	}
	c.added = &addedCode{steps: map[uint64]int{}, words: wordSet{}, contents: map[uint64]bool{}, helpers: wordSet{}}
	uses := c.helperUses()
	for _, b := range c.after {
		if b.neverRuns() || b.isInUnusedHelper(uses) {
			continue
		}
		c.added.contents[b.content] = true
		if b.partner == nil {
			c.added.words[plainName(b.Name)] = true
		}
		for _, step := range b.unmatched {
			if step.Reach != source.Reached {
				continue
			}
			c.added.words.addClaim(b.file.ClaimOf(step))
			if step.Kind != source.Action {
				c.added.steps[step.Key]++
			}
			if step.Kind == source.Check && b.Kind == source.HelperBlock {
				c.added.helpers[b.Name] = true
			}
		}
	}
	return c.added
}

// helperUses counts how often the new test files name each new helper.
func (c *comparison) helperUses() map[string]int {
	uses := map[string]int{}
	for _, b := range c.after {
		if b.Kind == source.HelperBlock && b.partner == nil {
			uses[b.Name] = 1
		}
	}
	for _, b := range c.after {
		if b.parent != nil || len(uses) == 0 {
			continue
		}
		for _, t := range b.file.Tokens {
			if uses[t.Text] > 0 {
				uses[t.Text]++
			}
		}
	}
	return uses
}

// isInUnusedHelper recognises a test that was renamed so that the runner does not find it.
func (b *block) isInUnusedHelper(uses map[string]int) bool {
	// One count marks the helper as new, and one is its declaration.
	const unused = 2
	for ; b != nil; b = b.parent {
		if b.Kind == source.HelperBlock && uses[b.Name] == unused {
			return true
		}
	}
	return false
}

// take uses up an added step that is the same as one that left its test.
func (a *addedCode) take(step *source.Step) bool {
	if a.steps[step.Key] == 0 {
		return false
	}
	a.steps[step.Key]--
	return true
}

// plainName gives the same text for TestAddsTwo, test_adds_two and "adds two".
func plainName(name string) string {
	plain := strings.NewReplacer("_", "", " ", "", "-", "").Replace(strings.ToLower(name))
	return strings.TrimPrefix(plain, "test")
}

type wordSet map[string]bool

func (s wordSet) add(words []string) {
	for _, word := range words {
		s[word] = true
	}
}

func (s wordSet) addClaim(claim source.Claim) {
	s.add(claim.Names)
	s.add(claim.Literals)
}

// share returns how much of a list is in the set, from 0 to 1. It is 0 for an empty list.
func (s wordSet) share(words []string) float64 {
	found := 0
	for _, word := range words {
		if s[word] {
			found++
		}
	}
	return float64(found) / float64(max(len(words), 1))
}
