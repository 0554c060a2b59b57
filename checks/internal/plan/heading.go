package plan

import (
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/markdown"
)

func tokenizeLines(lines []markdown.Text) tokens {
	if len(lines) == 1 {
		return tokenize(lines[0])
	}
	var ts tokens
	for _, line := range lines {
		ts = append(ts, tokenize(line)...)
	}
	return ts
}

// readDocumentTitle reads the first heading, which is about the feature unless it plainly announces files.
func (r *reader) readDocumentTitle(heading markdown.Block, outer scope) scope {
	t := newTitle(tokenizeLines(heading.Lines))
	inner := outer.under(t)
	if inner.role == fileList && t.main.has(files) {
		return inner
	}
	return outer
}

// readHeading reads a heading, which may itself name a file, and returns the scope below it.
func (r *reader) readHeading(heading markdown.Block, body []markdown.Block, outer scope) scope {
	ts := tokenizeLines(heading.Lines)
	t := newTitle(ts)
	if !t.all.hasFile() {
		inner := outer.under(t)
		if inner.role == fileList && t.main.has(files) {
			// A "File map" is an overview, which may well leave some out.
			inner.wholeList = outer.subject == noSubject && (t.main.has(changes) || !t.main.has(overview))
		}
		// A new piece of work is no longer about the file of the section above.
		if t.isWorkItem && outer.subject == documentSubject {
			inner.subject = codeSubject
		}
		return inner
	}

	first := len(r.claims)
	r.readFileHeading(t, body, outer)
	if path, ok := r.firmFileSince(first); ok {
		return outer.detailing(path)
	}
	if len(r.claims) > first && r.claims[first].strength == denied {
		return outer.with(mixed)
	}
	inner := outer.under(t)
	inner.createsIn = r.newFolderSince(first)
	return inner
}

// readFileHeading claims the file that a heading stands over.
func (r *reader) readFileHeading(t title, body []markdown.Block, s scope) {
	at := slices.IndexFunc(t.all, token.isFile)
	lead := t.all[:at]
	if t.isWorkItem && s.role < discussion {
		s = s.with(work)
	}
	if hasOptionalRemark(t.all) || lead.at(0).is(choices|hedges) {
		s = s.with(max(s.role, optional))
	}
	names, tail := group(t.all[at:])
	before := lastBefore(t.all, at)
	// A name that is followed by more words may only be part of the topic: "Fix the a.json example".
	isTopic := tail.at(0).isWord() && !tail.at(0).is(changes|places|cites|files) && !tail.at(0).isMark("with", "for")
	isSetOff := before.isSeparator() || before.isMark("(", "]")

	// "Add the flag to `a.go`" is an instruction like any other, but as sure as a list.
	if lead.at(0).isVerb() && !isSetOff {
		first := len(r.claims)
		r.readInstruction(t.all, s)
		if !isTopic {
			r.promoteSince(first, listed)
		}
		return
	}
	// "The API (after design.md)" names its source, in whatever language.
	isInRemark := len(lead.until("(")) < len(lead) && before.isWord() && !before.is(changes|places)
	isCited := before.is(cites) || lead.has(imitates) || (isInRemark && isDocument(names[0].text))
	isOnlyRead := lead.at(0).is(inspects|opensDiscussion) && !lead.has(changes)
	isAboutBackground := !t.isWorkItem && s.role != work && s.role != fileList && newTitle(lead).isDiscussion()
	isSentence := lead.wordCount() > longestLabel && !isSetOff && !before.is(places)
	if isCited || isOnlyRead || isAboutBackground || isSentence {
		return
	}

	own := readRemark(tail)
	if own.stance == description {
		own = remark{}
	}
	if lead.wordCount() > 0 && lead.wordCount() <= 2 {
		own = own.or(remark{stance: affirmation, change: changeOfLead(lead)})
	}
	if lead.has(denies) || opensWithDenial(body) {
		own = remark{stance: denial}
	}
	weight := listed
	isFolderInPassing := names[0].shape != oneFile && lead.wordCount() > 1
	if isTopic || isFolderInPassing || before.isMark("(") {
		weight = implied
	}
	// "Load `a.json` at start" is about what the program will do.
	isMidSentence := lead.wordCount() > 0 && !isSetOff && !before.is(places) && tail.at(0).isWord() && !tail.at(0).is(changes)
	if isMidSentence || (s.role == mixed && own.stance != affirmation) {
		weight = possible
	}
	r.claim(names, own, weight, s)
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
