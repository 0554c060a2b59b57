package source

import (
	"cmp"
	"slices"
	"strings"
)

// Draft is a file with its text. Its methods return that text with one declaration rewritten.
type Draft struct {
	*File
	Text string
}

// replacement puts text in place of a range of bytes.
type replacement struct {
	start, end int
	text       string
}

// place returns the range of bytes that some tokens take up.
func (ts Tokens) place() (start, end int) {
	written := slices.DeleteFunc(slices.Clone(ts), func(t Token) bool { return t.end == 0 })
	return int(written.At(0).start), int(written.last().end)
}

func replace(code Tokens, text string) replacement {
	start, end := code.place()
	return replacement{start, end, text}
}

// TextOf returns some of the file's code as it is written.
func (f Draft) TextOf(code Tokens) string {
	start, end := code.place()
	return f.Text[start:end]
}

// with makes replacements that do not overlap.
func (f Draft) with(replacements ...replacement) string {
	slices.SortStableFunc(replacements, func(a, b replacement) int { return cmp.Or(a.start-b.start, a.end-b.end) })
	var text strings.Builder
	done := 0
	for _, r := range replacements {
		text.WriteString(f.Text[done:r.start] + r.text)
		done = r.end
	}
	return text.String() + f.Text[done:]
}

// before inserts a statement ahead of some code, which keeps its indentation.
func (f Draft) before(code Tokens, statement string) replacement {
	start, _ := code.place()
	indentation := f.Text[strings.LastIndexByte(f.Text[:start], '\n')+1 : start]
	switch {
	case strings.TrimSpace(indentation) == "":
		return replacement{start, start, statement + "\n" + indentation}
	case f.Language == python:
		return replacement{start, start, statement + "; "}
	default:
		return replacement{start, start, statement + " "}
	}
}

// Broken has a syntax error ahead of a declaration.
func (f Draft) Broken(d *Decl) string { return f.with(f.before(d.Tokens, ") = = (")) }

// Removed lacks a statement.
func (f Draft) Removed(d *Decl) string { return f.with(replace(d.Tokens, "\n")) }

// Emptied has a function that returns nothing or zero values, or a value that is nothing.
// It is "" where the language has no way to say that.
func (f Draft) Emptied(d *Decl) string {
	words := f.emptying()
	start, _ := d.Tokens.place()
	bodyStart, bodyEnd := d.Body.place()
	header := f.Text[start:bodyStart]
	// An arrow function is given a return that is not in the text, and Ruby has "def area = w * h".
	isExpression := d.Role == Value || d.Body[0].end == 0 || strings.HasSuffix(strings.TrimSpace(header), "=")
	if isExpression && words.nothing != "" {
		return f.with(replacement{bodyStart, bodyEnd, words.nothing + terminator(f.Text[bodyStart:bodyEnd])})
	}
	if isExpression {
		return ""
	}
	// Comments may lie between the opening brace and the first statement.
	_, headerEnd := slices.DeleteFunc(slices.Clone(d.Tokens), func(t Token) bool { return int(t.start) >= bodyStart }).place()
	statement := words.leave(f.File, d, f.Text[start:headerEnd])
	if statement == "" {
		return ""
	}
	return f.with(f.before(d.Body, statement))
}

func terminator(code string) string { return code[len(strings.TrimSuffix(code, ";")):] }

// Reverted has a declaration as an earlier draft had it, with the imports and removed helpers that it needs.
// With onlyBody it keeps its present signature.
func (f Draft) Reverted(d *Decl, earlier Draft, old *Decl, onlyBody bool) string {
	present, former := d.Tokens, old.Tokens
	if onlyBody {
		present, former = d.Body, old.Body
	}
	if len(present) == 0 || len(former) == 0 {
		return ""
	}
	replacements := []replacement{replace(present, earlier.TextOf(former))}
	helpers, needed := f.lostHelpers(earlier, old)
	for _, helper := range helpers {
		replacements = append(replacements, f.restore(d, earlier, helper))
	}
	replacements = append(replacements, f.restoreImports(d, earlier, needed))
	if f.Language == golang {
		replacements = append(replacements, f.keepGoImportsInUse(d, old))
	}
	return f.with(replacements...)
}

// lostHelpers returns what an old declaration uses and the file no longer declares, and the code of them all.
func (f Draft) lostHelpers(earlier Draft, old *Decl) (helpers []*Decl, code Tokens) {
	candidates := slices.DeleteFunc(slices.Clone(earlier.Decls), func(helper *Decl) bool {
		isSame := func(d *Decl) bool { return d.Name == helper.Name && d.Owner == helper.Owner }
		return !helper.IsDefinition() || slices.ContainsFunc(f.Decls, isSame)
	})
	code = slices.Clone(old.Tokens)
	for {
		next := slices.IndexFunc(candidates, func(helper *Decl) bool { return code.Mentions(helper.Name) })
		if next < 0 {
			break
		}
		helpers = append(helpers, candidates[next])
		code = append(code, candidates[next].Tokens...)
		candidates = slices.Delete(candidates, next, next+1)
	}
	slices.SortFunc(helpers, func(a, b *Decl) int { return a.Line() - b.Line() })
	return helpers, code
}

// restore puts a helper beside the declaration that uses it or, if they are not of the same class, at the end.
func (f Draft) restore(d *Decl, earlier Draft, helper *Decl) replacement {
	text := earlier.TextOf(helper.Tokens)
	if f.Language == golang {
		text = earlier.goKeyword(helper) + text
	} else if helper.Owner == d.Owner {
		return f.before(d.Tokens, text)
	}
	return replacement{len(f.Text), len(f.Text), "\n" + text + "\n"}
}

// goKeyword returns the "const " or "var " that a value's tokens leave out.
func (f Draft) goKeyword(d *Decl) string {
	for _, statement := range slices.Backward(f.Statements(f.Tokens)) {
		if d.Role == Value && statement[0].start < d.Tokens[0].start {
			return statement[0].Text + " "
		}
	}
	return ""
}

// keepGoImportsInUse keeps the present code under the blank name, since Go refuses an import that nothing uses.
func (f Draft) keepGoImportsInUse(d, old *Decl) replacement {
	losesImport := slices.ContainsFunc(f.Decls, func(imported *Decl) bool {
		return imported.Role == Import && f.isNeeded(imported, d.Tokens) && !f.isNeeded(imported, old.Tokens)
	})
	if !losesImport {
		return replacement{}
	}
	start, end := d.Tokens.place()
	name := d.Tokens[d.Tokens.find(0, d.Name)]
	text := f.goKeyword(d) + f.Text[start:name.start] + "_" + f.Text[name.end:end]
	return replacement{len(f.Text), len(f.Text), "\n" + text + "\n"}
}
