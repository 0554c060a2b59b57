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
	first := len(r.claims)
	if t.all.hasFile() {
		r.readFileHeading(t, body, outer)
	}
	if path, ok := r.firmFileSince(first); ok {
		return outer.detailing(path)
	}
	inner := outer.under(t)
	inner.inStep = t.isNumbered
	r.mention(t.all, inner)
	return inner
}

// readFileHeading claims the file that a heading stands over.
func (r *reader) readFileHeading(t title, body []markdown.Block, s scope) {
	if hasOptionalRemark(t.all) || t.all.at(0).is(choices|hedges) {
		s = s.with(max(s.role, optional))
	}
	at := slices.IndexFunc(t.all, token.isFile)
	lead := t.all[:at]
	before := lastBefore(t.all, at)
	names, tail := group(t.all[at:])
	isSetOff := before.isSeparator() || before.isMark("(", "]")
	goesOn := tail.at(0).isWord() && !tail.at(0).is(changes)
	switch {
	case lead.at(0).isVerb() && !isSetOff:
		// Under "Files to modify", the headings are the list.
		s.inList = s.wholeList
		r.readInstruction(t.all, s) // "Add the flag to a.go"
		return
	case lead.at(0).is(inspects | opensDiscussion), newTitle(lead).isDiscussion():
		return // "Review a.go", "Background: a.go"
	case isSetOff:
	case before.is(cites), lead.wordCount() > longestLabel:
		return // "A cache like a.go"
	case lead.hasMark("(") && filekind.IsDocument(names[0].text):
		return // "The API (after design.md)", in whatever language
	case goesOn && before.isWord() && !before.is(places):
		return // "Load a.json at start" is about what the program will do
	}

	own := readRemark(tail)
	if own.stance == description {
		own = remark{}
	}
	if lead.has(changes) {
		own = own.or(remark{stance: affirmation, change: changeOfTitle(lead.meanings())})
	}
	switch opening := openingOf(body); {
	case lead.has(denies), isPlainDenial(opening):
		own = remark{stance: denial}
	case own.stance == silence && (s.role == mixed || onlyKeeps(opening, body)):
		own.stance = hedge
	}
	r.claim(names, own, s.weightOfSubject(), s)
}

// openingOf returns the first words of a section, without their label.
func openingOf(body []markdown.Block) tokens {
	if len(body) > 0 && body[0].Kind == markdown.List {
		body = body[0].Children[0].Children
	}
	if len(body) == 0 || body[0].Kind != markdown.Paragraph {
		return nil
	}
	return withoutLabel(tokenize(body[0].Lines[0]))
}

// onlyKeeps recognises a section that opens with "Keep `Old()`" or "Check that", and shows no change after that.
func onlyKeeps(opening tokens, body []markdown.Block) bool {
	if !opening.at(0).is(keeps|audits|negates) && !opening.has(denies) {
		return false
	}
	showsChange := false
	markdown.Walk(body, func(block markdown.Block) {
		asks := func(line markdown.Text) bool { return slices.ContainsFunc(tokenize(line), token.isVerb) }
		showsChange = showsChange || block.Kind == markdown.Code || slices.ContainsFunc(block.Lines, asks)
	})
	return !showsChange
}
