package rules

import (
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/source"
)

// ruleOnCopy decides a new declaration that another file has too, or that was elsewhere in this one.
func (t *trial) ruleOnCopy(c change) (Ruling, bool) {
	d := c.new
	if c.old != nil || d.Name == "" || t.after.Weight(d) <= source.Literal {
		return Ruling{}, false
	}
	files, _ := t.project.mentioning(d.Name)
	key := d.Body.Key()
	for _, f := range append(files, t.before) {
		if !slices.ContainsFunc(f.Decls, func(other *source.Decl) bool { return other.Name == d.Name && other.Body.Key() == key }) {
			continue
		}
		// No test reaches a new file yet, so those of the file that the code comes from count.
		if t.lit().colour == elsewhere && f != t.before && t.colourOf(f.Path) == green {
			return pass("P14", named(d)+" is moved from "+f.Path), true
		}
		return t.passOn("P14", named(d)+" is code that was there already", green), true
	}
	return Ruling{}, false
}

func (t *trial) colourOf(file string) colour {
	if _, known := t.colours[file]; !known {
		t.colours[file] = newTrial(Edit{Path: file, Files: t.Files, Root: t.Root, Runs: t.Runs}).lit().colour
	}
	return t.colours[file]
}

// isExtraction reports whether a change is one half of giving a name to some code, word for word.
func (t *trial) isExtraction(c change) bool {
	const mostParts = 12
	if len(t.changes) > mostParts {
		return false
	}
	var parts []*source.Decl
	for _, other := range t.changes {
		if other.old == nil && other.new.Role >= source.Value {
			parts = append(parts, other.new)
		}
	}
	return len(parts) > 0 && slices.ContainsFunc(t.changes, func(caller change) bool {
		return caller.old != nil && caller.new != nil && (caller == c || c.old == nil && c.new.Name != "" && caller.new.Body.Mentions(c.new.Name)) &&
			flow(inlined(caller.new.Body, parts)) == flow(caller.old.Body.Code())
	})
}

// inlined puts back the values and the functions that are called with their own parameters' names.
func inlined(body source.Tokens, parts []*source.Decl) (code source.Tokens) {
	for i := 0; i < len(body); i++ {
		at := slices.IndexFunc(parts, func(d *source.Decl) bool { return body[i].Kind == source.Word && d.Name == body[i].Text })
		if at < 0 {
			code = append(code, source.Token{Text: body[i].Text, Kind: body[i].Kind})
			continue
		}
		part := parts[at]
		if part.Role == source.Function && body.At(i+1).Is("(") {
			end := i + 1 + int(body[i+1].Span)
			if slices.ContainsFunc(body[i+2:end], func(t source.Token) bool { return !t.Is(",") && !slices.Contains(part.Params, t.Text) }) {
				return nil
			}
			i = end
		}
		if part.Owner != "" && code.At(len(code)-1).Is(". -> ::") {
			code = code[:max(0, len(code)-2)]
		}
		code = append(code, part.Body.Code()...)
	}
	return code
}

// flow is code without the words and signs that differ when it moves into a function.
func flow(code source.Tokens) string {
	var key strings.Builder
	for _, t := range code {
		if !t.Is("return ;") {
			key.WriteString(t.Text + "\x00")
		}
	}
	return key.String()
}

// isFoundElsewhere reports whether half of a new function is in the code nearby, with its parameters standing for anything.
func (t *trial) isFoundElsewhere(d *source.Decl) bool {
	const shortest, mostSteps = 5, 20 << 20
	var bodies []source.Tokens
	size, statements := 0, t.after.Statements(d.Body)
	for _, f := range append(t.project.siblings(), t.before) {
		for _, other := range production(f) {
			bodies, size = append(bodies, other.Body.Code()), size+len(other.Body)
		}
	}
	if size*len(statements) > mostSteps {
		// What is not searched is no evidence for a block.
		return true
	}
	found, all := 0, 0
	for _, statement := range statements {
		code := statement.Code()
		if code.At(0).Is("return") {
			code = code[1:]
		}
		anything := d.Params
		if len(code) < shortest {
			anything = nil
		}
		if all += len(code); len(code) > 1 && slices.ContainsFunc(bodies, func(body source.Tokens) bool { return contains(body, code, anything) }) {
			found += len(code)
		}
	}
	return found > 0 && 2*found >= all
}

func contains(body, part source.Tokens, anything []string) bool {
	for start := 0; start+len(part) <= len(body); start++ {
		if slices.EqualFunc(body[start:start+len(part)], part, func(b, p source.Token) bool {
			return b.Text == p.Text || b.Kind <= source.String && p.Kind == source.Word && slices.Contains(anything, p.Text)
		}) {
			return true
		}
	}
	return false
}
