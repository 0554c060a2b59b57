package plan

import (
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/markdown"
)

const (
	// longestLead is the number of words that may describe a subject before its name: "Utility `a.ts`:".
	longestLead = 4
	// lookAhead is how many of the statements or items after a subject may speak of it.
	lookAhead = 5
)

// readSubject reads a statement that is about the files it opens with: "`a.go` and `b.go` - add the flag".
// It reports false for any other statement.
func (r *reader) readSubject(ts tokens, around surroundings, s scope) bool {
	at := subjectAt(ts, s)
	if at < 0 {
		return false
	}
	names, tail := group(ts[at:])
	if tail.at(0).isUnspaced && isCitedBy(tail) {
		return false
	}
	own := readRemark(tail)
	if around.denies() {
		own = remark{stance: denial}
	}
	switch {
	case s.explicit:
		r.claim(names, afterChangeLabel(own), outright, s)
	case s.role == fileList:
		r.claim(names, own, listed, s)
	default:
		return r.readUnlistedSubject(names, own, tail, around, s)
	}
	return true
}

// subjectAt returns the position of the name that a statement is about, or -1.
func subjectAt(ts tokens, s scope) int {
	first := ts.at(0)
	switch {
	case first.isFile():
		return 0
	case first.shape == maybeFile && s.role == fileList:
		return 0 // `bin/setup`
	case first.isMark("in") && ts.at(1).isFile() && ts[len(ts)-1].isMark(":"):
		return 1 // "In `a.go`:", above a list that tells whether it changes
	}
	at := slices.IndexFunc(ts[:min(len(ts), 3*longestLead)], token.isFile)
	if at < 0 || !describesName(ts[:at]) {
		return -1
	}
	_, tail := group(ts[at:])
	tail = tail.skip(func(t token) bool { return t.isMark(")") })
	inBrackets := ts[at-1].isMark("(")
	switch {
	case tail.at(0).isSeparator() && (s.inList || inBrackets):
		return at // "`encode()` in a.rs - ..." and "Schema (`a.ts`): ..."
	case len(tail) == 0 && (s.role == fileList || inBrackets):
		return at // "The parser in a.go"
	}
	return -1
}

// describesName reports whether the words before a name only say what it is.
func describesName(lead tokens) bool {
	if lead.at(0).isVerb() || lead.wordCount() > longestLead {
		return false
	}
	return !lead.has(inspects | cites | negates | denies | hedges | surveys | offTopic)
}

// afterChangeLabel keeps what can weaken a label such as "Modify:". The rest of the text only describes the change.
func afterChangeLabel(own remark) remark {
	if own.weakens() {
		return own
	}
	return remark{stance: affirmation}
}

// readUnlistedSubject claims a subject that no title has announced as changing. It reports false if nothing speaks for it.
func (r *reader) readUnlistedSubject(names []name, own remark, text tokens, around surroundings, s scope) bool {
	// In "`a.go` has a function to create users", the verb is not about the file.
	isSentence := goesOnAsSentence(text)
	if isSentence && own.stance == affirmation && !saysWillChange(text) {
		own = remark{}
	}
	if own.stance == silence || own.stance == description {
		own = around.instruction().or(own)
	}
	switch {
	case s.role == keyFiles && (own.stance == silence || own.stance == description):
		r.claim(names, remark{}, noted, s)
	case own.stance != silence:
		r.claim(names, own, s.weightOfSubject(), s)
	case isCommand(names[0].text):
		return false
	case isSentence:
		if around.mentionsChange() {
			r.claim(names, own, hinted, s)
		}
		return false
	case s.subject == noSubject && (s.role == work || s.inTask):
		r.claim(names, own, s.weightOfSubject(), s)
	default:
		return false
	}
	return true
}

// goesOnAsSentence tells "`a.go` has the routes" from "`a.go` - the routes" and "`a.go` and its routes: ...".
func goesOnAsSentence(text tokens) bool {
	first := text.at(0)
	if first.is(joins) && isLabelled(text) {
		return false
	}
	return first.isWord() && !first.is(changes)
}

// saysWillChange recognises "needs a new field" and "will be updated".
func saysWillChange(text tokens) bool {
	afterModal := text.skip(func(t token) bool { return t.is(modal) || t.isMark("be", "also") })
	return text.at(0).isMark("gets", "needs") || afterModal.at(0).is(changes)
}

// later returns the statements after this one, up to the next that has a file of its own.
func (a surroundings) later() []tokens {
	var later []tokens
	for i := a.index + 1; i < min(len(a.statements), a.index+1+lookAhead); i++ {
		if a.statements[i].hasFile() {
			break
		}
		later = append(later, a.statements[i])
	}
	return later
}

// denies reports whether a later sentence says only that nothing changes.
func (a surroundings) denies() bool {
	return slices.ContainsFunc(a.later(), func(statement tokens) bool { return isPlainDenial(withoutLabel(statement)) })
}

// instruction returns the first instruction that follows the subject, in its paragraph or in a list right below it.
func (a surroundings) instruction() remark {
	candidates := a.later()
	reachesEnd := a.index+1+len(candidates) >= len(a.statements)
	if reachesEnd && len(a.blocks) > 0 && a.blocks[0].Kind == markdown.List {
		items := a.blocks[0].Children
		for _, item := range items[:min(len(items), lookAhead)] {
			if len(item.Children) > 0 && item.Children[0].Kind == markdown.Paragraph {
				candidates = append(candidates, tokenize(item.Children[0].Lines[0]))
			}
		}
	}
	for _, statement := range candidates {
		statement = withoutNumbering(statement)
		if statement.at(0).isVerb() && !statement.hasFile() {
			return affirm(statement, false)
		}
	}
	return remark{}
}

// mentionsChange reports whether this statement or one beside it has a change word.
func (a surroundings) mentionsChange() bool {
	nearby := a.statements[max(0, a.index-1):min(len(a.statements), a.index+2)]
	return slices.ContainsFunc(nearby, func(statement tokens) bool { return statement.has(changes) })
}
