package audit

import (
	"path"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/source"
)

// addedCode is the test code that the work added and that runs. What left one test may have come here.
type addedCode struct {
	// steps counts the added checks and rows by their keys.
	steps map[uint64]int
	// renamedSteps has the keys of the steps in renamed tests, each of which may stand for several old ones.
	renamedSteps map[uint64]bool
	// words has the names and literals of the added steps, and the names of the added tests.
	words wordSet
	// twins has the twinKey of every test that still runs, added or not.
	twins map[string]bool
	// helpers are the names of the helpers that gained a check.
	helpers wordSet
}

func (c *comparison) addedCode() *addedCode {
	if c.added != nil {
		return c.added
	}
	c.added = &addedCode{
		steps: map[uint64]int{}, renamedSteps: map[uint64]bool{}, twins: map[string]bool{},
		words: wordSet{}, helpers: wordSet{},
	}
	uses := c.helperUses()
	for _, b := range c.after {
		if b.neverRuns() || b.isInUnusedHelper(uses) {
			continue
		}
		c.added.twins[b.twinKey()] = true
		if b.partner == nil {
			c.added.words[plainName(b.Name)] = true
		} else if b.Name != b.partner.Name {
			for _, step := range b.Steps {
				c.added.renamedSteps[step.Key] = true
			}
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

// twinKey is equal for tests with the same steps in one folder. In another, the same steps may test other code.
func (b *block) twinKey() string { return path.Dir(b.file.Path) + "\x00" + b.contentKey() }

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
		if b.Kind == source.HelperBlock && uses[b.Name] == unused && !b.file.IsRunByRunner(b.Decl) {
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
	isSeparator := func(r rune) bool { return strings.ContainsRune("_ -", r) }
	plain := strings.Join(strings.FieldsFunc(strings.ToLower(name), isSeparator), "")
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
