package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/source"
)

// change is a declaration before and after the edit. One of the two is nil if it is added or removed.
type change struct{ before, after *source.Decl }

func (c change) isAddition() bool { return c.before == nil }
func (c change) isRemoval() bool  { return c.after == nil }

// decl returns the declaration after the edit or, if it is removed, before.
func (c change) decl() *source.Decl { return cmp.Or(c.after, c.before) }

// findChanges pairs each declaration with its new form, and leaves out those that stay the same.
func findChanges(before, after []*source.Decl) []change {
	rest := withoutSameEnds(before, after)
	rest.takePairs(wholeKey)
	changes := rest.takePairs(nameKey)
	// What is left may have been renamed, or may be a statement that was changed.
	changes = append(changes, rest.takePairs(shapeKey)...)
	changes = append(changes, rest.takePairs(statementKey)...)
	for _, d := range rest.after {
		changes = append(changes, change{after: d})
	}
	for _, d := range rest.before {
		changes = append(changes, change{before: d})
	}
	return changes
}

// unpaired are the declarations that have no partner on the other side of the edit yet.
type unpaired struct{ before, after []*source.Decl }

// withoutSameEnds leaves out the declarations above and below an edit, which is cheaper than making their keys.
func withoutSameEnds(before, after []*source.Decl) unpaired {
	for len(before) > 0 && len(after) > 0 && isSameText(before[0], after[0]) {
		before = before[1:]
		after = after[1:]
	}
	for len(before) > 0 && len(after) > 0 && isSameText(before[len(before)-1], after[len(after)-1]) {
		before = before[:len(before)-1]
		after = after[:len(after)-1]
	}
	return unpaired{before: before, after: after}
}

func isSameText(a, b *source.Decl) bool {
	isSameToken := func(x, y source.Token) bool { return x.Text == y.Text && x.Kind == y.Kind }
	return a.Owner == b.Owner && a.Name == b.Name && slices.EqualFunc(a.Tokens, b.Tokens, isSameToken)
}

// takePairs removes and returns the pairs whose keys are equal and not empty.
func (u *unpaired) takePairs(keyOf func(*source.Decl) string) []change {
	candidates := map[string][]*source.Decl{}
	for _, d := range u.before {
		key := keyOf(d)
		candidates[key] = append(candidates[key], d)
	}
	var pairs []change
	var restAfter []*source.Decl
	taken := map[*source.Decl]bool{}
	for _, d := range u.after {
		key := keyOf(d)
		if key == "" || len(candidates[key]) == 0 {
			restAfter = append(restAfter, d)
			continue
		}
		partner := candidates[key][0]
		candidates[key] = candidates[key][1:]
		taken[partner] = true
		pairs = append(pairs, change{before: partner, after: d})
	}
	u.before = filter(u.before, func(d *source.Decl) bool { return !taken[d] })
	u.after = restAfter
	return pairs
}

// wholeKey is equal for declarations that have the same name and the same code.
func wholeKey(d *source.Decl) string {
	name := d.Owner + " " + d.Name + " "
	if d.Role == source.Import || d.Role == source.Type {
		return name + d.Tokens.Key()
	}
	return name + strings.Join(d.Params, ",") + d.Extras.Key() + "\x01" + d.Body.Key()
}

func nameKey(d *source.Decl) string {
	if d.Name == "" {
		return ""
	}
	return d.Owner + " " + d.Name
}

// shapeKey is equal for declarations that differ only in their words.
func shapeKey(d *source.Decl) string {
	var key strings.Builder
	for _, t := range d.Tokens.Code() {
		if t.Kind != source.Word {
			key.WriteString(t.Text)
		}
		key.WriteByte(0)
	}
	return key.String()
}

// statementKey is equal for statements that start with the same token.
func statementKey(d *source.Decl) string {
	if d.Role != source.Statement {
		return ""
	}
	return d.Tokens[0].Text
}

func (c change) keepsBehaviour() bool {
	return isSameText(c.before, c.after) || (c.keepsBody() && c.keepsExtras())
}

func (c change) keepsBody() bool   { return c.before.Body.Key() == c.after.Body.Key() }
func (c change) keepsExtras() bool { return c.before.Extras.Key() == c.after.Extras.Key() }

// addedCode returns the tokens that the change adds to a body, its defaults and its decorators.
func (c change) addedCode() source.Tokens {
	if c.isAddition() {
		return codeOf(c.after)
	}
	return subtract(codeOf(c.after), codeOf(c.before))
}

// onlyRemovesCode reports whether a declaration stays, and loses part of its body.
func (c change) onlyRemovesCode() bool {
	return !c.isAddition() && c.keepsExtras() && isStrictSubsequence(c.after.Body.Code(), c.before.Body.Code())
}

// onlyAddsCode reports whether a declaration keeps all its code, and gets more.
func (c change) onlyAddsCode() bool {
	return !c.isAddition() && isStrictSubsequence(codeOf(c.before), codeOf(c.after))
}

func (c change) onlyAddsBraces() bool {
	if !c.onlyAddsCode() {
		return false
	}
	for _, t := range c.addedCode() {
		if t.Kind != source.Punct || !t.Is("{ }") {
			return false
		}
	}
	return true
}

// onlyChangesSignature is false for parameters that swap places, because that changes what a call does.
func (c change) onlyChangesSignature() bool {
	if c.isAddition() || !c.keepsBody() {
		return false
	}
	before := slices.Sorted(slices.Values(c.before.Params))
	after := slices.Sorted(slices.Values(c.after.Params))
	return !slices.Equal(before, after)
}

// replacesLiteral reports whether one literal takes the place of another, as in an enumeration.
func (c change) replacesLiteral() bool {
	if c.isAddition() {
		return false
	}
	before := c.before.Tokens.Code()
	after := c.after.Tokens.Code()
	return hasLiteral(subtract(after, before)) && hasLiteral(subtract(before, after))
}

// isStrictSubsequence reports whether part is whole with at least one token left out.
func isStrictSubsequence(part, whole source.Tokens) bool {
	found := 0
	for _, t := range whole {
		if found < len(part) && part[found].Text == t.Text && part[found].Kind == t.Kind {
			found++
		}
	}
	return found == len(part) && len(part) < len(whole)
}

// subtract returns what is left of some tokens when each of the others cancels one with the same text.
// A string does not cancel the name that it spells.
func subtract(tokens, others source.Tokens) source.Tokens {
	keyOf := func(t source.Token) string {
		if t.Kind == source.String {
			return `"` + t.Text
		}
		return t.Text
	}
	counts := map[string]int{}
	for _, t := range others {
		counts[keyOf(t)]++
	}
	var left source.Tokens
	for _, t := range tokens {
		if counts[keyOf(t)] > 0 {
			counts[keyOf(t)]--
		} else {
			left = append(left, t)
		}
	}
	return left
}
