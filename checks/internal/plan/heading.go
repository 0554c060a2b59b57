package plan

import (
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/filekind"
	"github.com/gatehouse/gatehouse/checks/internal/markdown"
)

func titleOf(heading markdown.Block) title {
	var ts tokens
	for _, line := range heading.Lines {
		ts = append(ts, tokenize(line)...)
	}
	return newTitle(ts)
}

// readDocumentTitle reads the first heading, which is about the feature unless it plainly announces files.
func (r *reader) readDocumentTitle(heading markdown.Block, outer scope) scope {
	t := titleOf(heading)
	inner := outer.under(t)
	if inner.role == fileList && t.main.has(files) {
		return inner
	}
	return outer
}

// readHeading reads a heading, which may itself name a file, and returns the scope below it.
func (r *reader) readHeading(heading markdown.Block, body []markdown.Block, outer scope) scope {
	t := titleOf(heading)
	if !t.all.hasFile() {
		inner := outer.under(t)
		if inner.role == fileList && t.main.has(files) {
			// A "File map" is an overview, which may well leave some out.
			inner.wholeList = t.main.has(changes) || !t.main.has(overview)
		}
		return inner
	}

	first := len(r.claims)
	r.readFileHeading(t, body, outer)
	if path, ok := r.firmFileSince(first); ok {
		return outer.detailing(path)
	}
	inner := outer.under(t)
	inner.createsIn = r.newFolderSince(first)
	return inner
}

// readFileHeading claims the file that a heading stands over.
func (r *reader) readFileHeading(t title, body []markdown.Block, s scope) {
	if hasOptionalRemark(t.all) || t.all.at(0).is(choices|hedges) {
		s = s.with(max(s.role, optional))
	}
	at := slices.IndexFunc(t.all, token.isFile)
	names, tail := group(t.all[at:])
	h := fileHeading{lead: t.all[:at], before: lastBefore(t.all, at), file: t.all[at], after: tail.at(0)}
	// "Add the flag to `a.go`" is an instruction like any other.
	if h.lead.at(0).isVerb() && !h.isSetOff() {
		r.readInstruction(t.all, s)
		return
	}
	if h.onlyMentions() {
		return
	}

	own := readRemark(tail)
	if own.stance == description {
		own = remark{}
	}
	if h.lead.has(changes) {
		own = own.or(remark{stance: affirmation, change: changeOfTitle(h.lead.meanings())})
	}
	if h.lead.has(denies) || opensWithDenial(body) {
		own = remark{stance: denial}
	}
	if s.role == mixed && own.stance == silence {
		own.stance = hedge
	}
	r.claim(names, own, h.strength(), s)
}

// fileHeading is a heading that names a file.
type fileHeading struct {
	// lead is all that stands before the name.
	lead                tokens
	before, file, after token
}

func (h fileHeading) isSetOff() bool { return h.before.isSeparator() || h.before.isMark("(", "]") }

// onlyMentions reports whether the heading is about something other than a change to its file.
func (h fileHeading) onlyMentions() bool {
	switch {
	case h.lead.at(0).is(inspects | opensDiscussion), newTitle(h.lead).isDiscussion():
		return true // "Review a.go", "Background: a.go"
	case h.isSetOff():
		return false
	case h.before.is(cites):
		return true // "A cache like a.go"
	case h.lead.hasMark("("):
		return filekind.IsDocument(h.file.text) // "The API (after design.md)", in whatever language
	}
	return h.lead.wordCount() > longestLabel
}

func (h fileHeading) strength() strength {
	goesOn := h.after.isWord() && !h.after.is(changes)
	switch {
	case goesOn && h.before.isWord() && !h.before.is(places):
		return possible // "Load a.json at start" is about what the program will do
	case goesOn, h.before.isMark("("):
		return implied // "a.json format", "The parser (a.go)"
	}
	return listed
}

// opensWithDenial recognises a section whose first words are "No changes needed."
func opensWithDenial(body []markdown.Block) bool {
	if len(body) > 0 && body[0].Kind == markdown.List {
		body = body[0].Children[0].Children
	}
	if len(body) == 0 || body[0].Kind != markdown.Paragraph {
		return false
	}
	return isPlainDenial(withoutLabel(tokenize(body[0].Lines[0])))
}
