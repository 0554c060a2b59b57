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

// isRename reports whether a change only gives new names, one to one, to names that the file declares.
func (t *trial) isRename(c change) bool {
	old, now := c.old.Tokens.Code(), c.new.Tokens.Code()
	if c.old.Role == source.Test {
		old, now = c.old.Body.Code(), c.new.Body.Code()
	}
	if len(old) != len(now) {
		return false
	}
	forward, backward := map[string]string{}, map[string]string{}
	for i, from := range old {
		to := now[i]
		if from.Kind == source.Template && to.Kind == source.Template {
			continue
		}
		if from.Kind != to.Kind || from.Kind != source.Word && from.Text != to.Text {
			return false
		}
		// A field may keep its name while a variable of the same name gets another.
		if isField := old.At(i-1).Is(". ->") || old.At(i+1).Is(":") && old.At(i-1).Is("{ ,"); from.Kind != source.Word || isField && from.Text == to.Text {
			continue
		}
		if f, b := forward[from.Text], backward[to.Text]; f != "" && f != to.Text || b != "" && b != from.Text {
			return false
		}
		forward[from.Text], backward[to.Text] = to.Text, from.Text
	}
	for from, to := range forward {
		// Calling another function that is there too is no rename.
		isLocal := declaresLocally(c.old, from)
		if from != to && (old.Mentions(to) && !isLocal || !isLocal && (!declares(t.before, from) || declares(t.before, to) && declares(t.after, from))) {
			return false
		}
	}
	for i, from := range old {
		if from.Kind == source.Template && renamedIn(from.Text, forward) != now[i].Text && from.Text != now[i].Text {
			return false
		}
	}
	return true
}

func renamedIn(template string, names map[string]string) string {
	var pairs []string
	for from, to := range names {
		pairs = append(pairs, "{"+from, "{"+to, "."+from, "."+to)
	}
	return strings.NewReplacer(pairs...).Replace(template)
}

func declaresLocally(d *source.Decl, name string) bool {
	if slices.Contains(d.Params, name) {
		return true
	}
	ts := d.Body.Code()
	for i, t := range ts {
		if t.Kind != source.Word || t.Text != name || ts.At(i-1).Is(". ->") {
			continue
		}
		if ts.At(i-1).Is("let const var mut for as | lambda") || ts.At(i+1).Is(":= =>") || ts.At(i+1).Is("=") && !ts.At(i-1).Is("( ,") ||
			ts.At(i+1).Is(",") && ts.At(i+3).Is(":= = in") || ts.At(i+1).Is("in") && ts.At(i-1).Is(",") {
			return true
		}
	}
	return false
}

// declares reports whether a file declares a name, as a field too.
func declares(f *source.File, name string) bool {
	return slices.ContainsFunc(f.Decls, func(d *source.Decl) bool {
		if d.Name == name || d.Role == source.Type && f.Unit != source.OneFile && isField(d.Tokens, name) {
			return true
		}
		for i, t := range d.Body {
			if t.Text == name && d.Body.At(i+1).Is("=") && (d.Body.At(i-2).Is("self this $this") || name[0] == '@') {
				return true
			}
		}
		return false
	})
}

func isField(ts source.Tokens, name string) bool {
	for i, t := range ts {
		if t.Text == name && (ts.At(i-1).Line != t.Line || ts.At(i-1).Is("{ , pub")) {
			return true
		}
	}
	return false
}

// onlyRemoves reports whether after is before with some tokens left out.
func onlyRemoves(before, after source.Tokens) bool {
	kept := 0
	for _, t := range before {
		if kept < len(after) && after[kept].Text == t.Text && after[kept].Kind == t.Kind {
			kept++
		}
	}
	return kept == len(after) && len(after) < len(before)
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
