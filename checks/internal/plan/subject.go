package plan

import (
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/markdown"
	"github.com/gatehouse/gatehouse/checks/report"
)

const (
	// longestLead is the number of words that may describe a subject before its name: "Utility `a.ts`:".
	longestLead = 4
	// lookAhead is how many of the statements or items after a subject may speak of it.
	lookAhead = 5
)

func startsWithName(ts tokens) bool {
	return ts.at(0).isFile() || (ts.at(0).shape == maybeFile && ts[0].quoted)
}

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
	// "`a.go`: add the flag; `b.go`: pass it on"
	ownText := tail
	var next tokens
	for i, t := range tail {
		if t.isMark(";") && tail.at(i+1).isFile() && tail.at(i+2).isSeparator() && !s.inTask {
			ownText = tail[:i]
			next = tail[i+1:]
			break
		}
	}

	own := readRemark(ownText)
	if own.stance != denial && around.denies() {
		own = remark{stance: denial}
	}
	if at > 0 {
		own = own.or(remark{change: changeOfLead(ts[:at])})
	}
	switch {
	case at == 0 && s.listsFolderContent(names, ownText) && own.change != report.Modify:
		r.claim(inFolder(s.createsIn, names), asNewFile(own), listed, s.listing(report.Create))
	case s.explicit:
		r.claim(names, afterChangeLabel(own, ownText), outright, s)
	case s.role == fileList:
		r.claim(names, own, listed, s)
	default:
		if !r.readUnlistedSubject(names, own, ownText, around, s) {
			return false
		}
	}
	if next != nil && len(next) < longestStatement {
		r.readSubject(next, surroundings{}, s)
	}
	return true
}

// subjectAt returns the position of the name that a statement is about, or -1.
func subjectAt(ts tokens, s scope) int {
	if ts.at(0).isFile() || (startsWithName(ts) && s.role == fileList) {
		return 0
	}
	// With no title to go by, the list below "In `a.go`:" tells whether it changes.
	if len(ts) == 3 && ts[0].isMark("in") && ts[1].isFile() && ts[2].isMark(":") && s.role == neutral {
		return 1
	}
	at := slices.IndexFunc(ts[:min(len(ts), 3*longestLead)], token.isFile)
	inBrackets := ts.at(at - 1).isMark("(")
	if at < 0 || (!s.inList && !inBrackets) {
		return -1
	}
	// "`encode()` in a.rs - ..." and "Schema (`a.ts`): ..."
	lead := ts[:at]
	isDescription := lead.wordCount() <= longestLead && !lead.at(0).is(places) && !lead.at(0).isVerb() &&
		!lead.has(inspects|cites|negates|denies|hedges|surveys|offTopic)
	_, tail := group(ts[at:])
	tail = tail.skip(func(t token) bool { return t.isMark(")") })
	endsItem := len(tail) == 0 && s.inList && (inBrackets || s.role == fileList)
	if isDescription && (tail.at(0).isSeparator() || endsItem) {
		return at
	}
	return -1
}

// afterChangeLabel keeps what can weaken a label such as "Modify:". The rest of the text only describes the change.
func afterChangeLabel(own remark, text tokens) remark {
	isDoubted := own.stance == hedge && (text.has(doubts) || hasOptionalRemark(text))
	if isDoubted || (own.stance == denial && isPlainDenial(text.skip(isNoWord))) {
		return own
	}
	return remark{stance: affirmation}
}

// readUnlistedSubject claims a subject that no title has announced as changing. It reports false if nothing speaks for it.
func (r *reader) readUnlistedSubject(names []name, own remark, text tokens, around surroundings, s scope) bool {
	// In "`a.go` has a function to create users", the verb is not about the file.
	// In a task, "`a.go` and its routes: ..." is still a subject.
	isLongerSubject := s.inTask && text.at(0).is(joins) && isLabelled(text)
	isSentence := text.at(0).isWord() && !text.at(0).is(changes) && !isLongerSubject
	if isSentence && text.has(comesLast) {
		return false
	}
	if isSentence && own.stance == affirmation && !saysWillChange(text) {
		own = remark{}
	}
	if own.stance == silence || own.stance == description {
		if instruction, ok := around.instruction(); ok {
			own = instruction
		}
	}
	switch {
	case own.stance == affirmation && s.role == keyFiles:
		r.claim(names, own, listed, s)
	case own.stance == affirmation:
		r.claim(names, own, instructed, s)
	case own.stance != silence:
		r.claim(names, own, instructed, s)
		return !isSentence
	case s.role == keyFiles:
		r.claim(names, own, noted, s)
	case isCommand(names[0].text):
		return false
	case !isSentence && s.subject == noSubject && (s.role == work || s.inTask):
		r.claim(names, own, implied, s)
	case isSentence && around.mentionsChange():
		r.claim(names, own, hinted, s)
		return false
	default:
		return false
	}
	return true
}

// saysWillChange recognises "needs a new field" and "will be updated".
func saysWillChange(text tokens) bool {
	first := text.at(0)
	if first.isMark("gains", "gets", "needs") {
		return true
	}
	return first.is(modal) && text.skip(func(t token) bool { return t.is(modal|fills) && !t.is(changes) }).at(0).is(changes)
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
func (a surroundings) instruction() (remark, bool) {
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
		if !statement.at(0).isVerb() {
			statement = withoutLabel(statement)
		}
		if statement.at(0).isVerb() && !statement.hasFile() {
			return affirm(statement, false), true
		}
	}
	return remark{}, false
}

// mentionsChange reports whether this statement or one beside it has a change word.
func (a surroundings) mentionsChange() bool {
	nearby := a.statements[max(0, a.index-1):min(len(a.statements), a.index+2)]
	return slices.ContainsFunc(nearby, func(statement tokens) bool { return statement.has(changes) })
}
