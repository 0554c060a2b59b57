package rules

import (
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/source"
)

// isRename reports whether a change only gives new names, one to one, to names that the file declares.
func (t *trial) isRename(c change) bool {
	old, now := c.old.Tokens.Code(), c.new.Tokens.Code()
	if c.old.Role == source.Test {
		old, now = c.old.Body.Code(), c.new.Body.Code()
	}
	old, now = t.after.WithHoles(old), t.after.WithHoles(now)
	names, oneToOne := renaming(old, now)
	if !oneToOne {
		return false
	}
	locals, used := localNames(c.old), texts(old)
	before, after := t.declared(t.before), t.declared(t.after)
	for from, to := range names {
		// Calling another function that is there too is no rename.
		callsAnother := used[to] || before[to] && after[from]
		if from != to && !locals[from] && (!before[from] || callsAnother) {
			return false
		}
	}
	return true
}

// renaming maps each name of old to the one in its place, if nothing else differs.
func renaming(old, now source.Tokens) (forward map[string]string, oneToOne bool) {
	if len(old) != len(now) {
		return nil, false
	}
	forward, backward := map[string]string{}, map[string]string{}
	for i, from := range old {
		to := now[i]
		isField := old.At(i-1).Is(". ->") || old.At(i+1).Is(":") && old.At(i-1).Is("{ ,")
		switch {
		case from.Kind != to.Kind:
			return nil, false
		case from.Kind != source.Word:
			if from.Text != to.Text {
				return nil, false
			}
		case isField && from.Text == to.Text:
			// A field may keep its name while a variable of the same name gets another.
		case forward[from.Text] != "" && forward[from.Text] != to.Text, backward[to.Text] != "" && backward[to.Text] != from.Text:
			return nil, false
		default:
			forward[from.Text], backward[to.Text] = to.Text, from.Text
		}
	}
	return forward, true
}

func localNames(d *source.Decl) map[string]bool {
	names := map[string]bool{}
	for _, name := range d.Params {
		names[name] = true
	}
	ts := d.Body.Code()
	for i, t := range ts {
		before, next := ts.At(i-1), ts.At(i+1)
		if t.Kind != source.Word || before.Is(". ->") {
			continue
		}
		isBound := before.Is("let const var mut for as | lambda") || next.Is(":= =>") || next.Is("=") && !before.Is("( ,")
		isOneOfTwo := next.Is(",") && ts.At(i+3).Is(":= = in") || next.Is("in") && before.Is(",")
		if isBound || isOneOfTwo || isArrowParameter(ts, i) {
			names[t.Text] = true
		}
	}
	return names
}

// isArrowParameter recognises a and b in (a, b) => ….
func isArrowParameter(ts source.Tokens, i int) bool {
	const most = 4
	for end := i + 1; end < i+2*most; end += 2 {
		if !ts.At(end).Is(",") {
			return ts.At(end).Is(")") && ts.At(end+1).Is("=>")
		}
	}
	return false
}

// declared returns the names that a file declares, its fields too.
func (t *trial) declared(f *source.File) map[string]bool {
	if names, known := t.declarations[f]; known {
		return names
	}
	names := map[string]bool{}
	for _, d := range f.Decls {
		names[d.Name] = true
		for i, token := range d.Tokens {
			before := d.Tokens.At(i - 1)
			isField := d.Role == source.Type && (before.Line != token.Line || before.Is("{ , ; pub"))
			isAssigned := d.Tokens.At(i+1).Is("= :") && (d.Tokens.At(i-2).Is("self this $this") || strings.HasPrefix(token.Text, "@"))
			if isField || isAssigned || before.Is("private readonly") {
				names[token.Text] = true
			}
		}
	}
	t.declarations[f] = names
	return names
}

func texts(runs ...source.Tokens) map[string]bool {
	all := map[string]bool{}
	for _, run := range runs {
		for _, t := range run {
			all[t.Text] = true
		}
	}
	return all
}
