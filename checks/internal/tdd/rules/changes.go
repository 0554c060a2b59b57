package rules

import (
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/source"
)

// change is a declaration before and after. One that is added has no old, and one that is removed no new.
type change struct{ old, new *source.Decl }

// pair matches declarations by name, and leaves out those that stay the same.
func pair(before, after []*source.Decl) []change {
	whole := func(d *source.Decl) string { return d.Owner + " " + d.Name + " " + signature(d) }
	byName := func(d *source.Decl) string {
		if d.Name == "" {
			return ""
		}
		return d.Owner + " " + d.Name
	}
	_, before, after = match(before, after, whole)
	changes, before, after := match(before, after, byName)
	// What is left may have been renamed, or be a statement that was changed.
	renamed, before, after := match(before, after, skeleton)
	statements, before, after := match(before, after, func(d *source.Decl) string {
		if d.Role != source.Statement {
			return ""
		}
		return d.Tokens[0].Text
	})
	changes = slices.Concat(changes, renamed, statements)
	for _, d := range after {
		changes = append(changes, change{new: d})
	}
	for _, d := range before {
		changes = append(changes, change{old: d})
	}
	return changes
}

// match pairs the declarations whose keys are equal and not empty, and returns the others.
func match(before, after []*source.Decl, key func(*source.Decl) string) (pairs []change, gone, added []*source.Decl) {
	waiting, taken := map[string][]*source.Decl{}, map[*source.Decl]bool{}
	for _, d := range before {
		k := key(d)
		waiting[k] = append(waiting[k], d)
	}
	for _, d := range after {
		if k := key(d); k != "" && len(waiting[k]) > 0 {
			pairs, taken[waiting[k][0]], waiting[k] = append(pairs, change{waiting[k][0], d}), true, waiting[k][1:]
		} else {
			added = append(added, d)
		}
	}
	return pairs, slices.DeleteFunc(slices.Clone(before), func(d *source.Decl) bool { return taken[d] }), added
}

// signature is equal for declarations that are the same code.
func signature(d *source.Decl) string {
	if d.Role < source.Value && d.Role != source.Statement {
		return d.Tokens.Key()
	}
	return strings.Join(d.Params, ",") + behaviour(d)
}

func behaviour(d *source.Decl) string { return d.Extras.Key() + "\x01" + d.Body.Key() }

// skeleton is a declaration with every name blanked.
func skeleton(d *source.Decl) string {
	var key strings.Builder
	for _, t := range d.Tokens.Code() {
		if t.Kind != source.Word {
			key.WriteString(t.Text)
		}
		key.WriteByte(0)
	}
	return key.String()
}

// added returns the tokens that a change brings to a body, its defaults and its decorators.
func (c change) added() source.Tokens {
	if c.old == nil {
		return codeIn(c.new)
	}
	return addedTokens(codeIn(c.old), codeIn(c.new))
}

func codeIn(d *source.Decl) source.Tokens { return slices.Concat(d.Extras.Code(), d.Body.Code()) }

func (c change) onlyRemoves() bool {
	return c.old != nil && c.old.Extras.Key() == c.new.Extras.Key() && isPartOf(c.new.Body.Code(), c.old.Body.Code())
}

func (c change) onlyAdds() bool { return c.old != nil && isPartOf(codeIn(c.old), codeIn(c.new)) }

func (c change) onlyAddsBraces() bool {
	return c.onlyAdds() && !slices.ContainsFunc(c.added(), func(t source.Token) bool { return t.Kind != source.Punct || !t.Is("{ }") })
}

// onlyWraps recognises a function that keeps its logic and returns or passes on one more constant.
func (c change) onlyWraps() bool {
	return c.new.Role == source.Function && c.onlyAdds() && c.added().OnlyWrap()
}

// onlySignature is false for parameters that change places, because that changes what a call does.
func (c change) onlySignature() bool {
	return c.old != nil && c.old.Body.Key() == c.new.Body.Key() &&
		!slices.Equal(slices.Sorted(slices.Values(c.old.Params)), slices.Sorted(slices.Values(c.new.Params)))
}

// changesValue reports whether one literal gives way to another, as in an enumeration.
func (c change) changesValue() bool {
	if c.old == nil {
		return false
	}
	old, now := c.old.Tokens.Code(), c.new.Tokens.Code()
	return slices.ContainsFunc(addedTokens(old, now), source.Token.IsLiteral) && slices.ContainsFunc(addedTokens(now, old), source.Token.IsLiteral)
}

// isPartOf reports whether part is whole with some tokens left out.
func isPartOf(part, whole source.Tokens) bool {
	kept := 0
	for _, t := range whole {
		if kept < len(part) && part[kept].Text == t.Text && part[kept].Kind == t.Kind {
			kept++
		}
	}
	return kept == len(part) && len(part) < len(whole)
}

// addedTokens returns those of after that before does not have as often.
func addedTokens(before, after source.Tokens) (added source.Tokens) {
	had := map[string]int{}
	for _, t := range before {
		had[t.Text]++
	}
	for _, t := range after {
		if had[t.Text]--; had[t.Text] < 0 {
			added = append(added, t)
		}
	}
	return added
}
