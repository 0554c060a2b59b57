package plan

import (
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/markdown"
	"github.com/gatehouse/gatehouse/checks/report"
)

// topic is what a heading, lead-in or label says about the file names below it.
type topic int

const (
	// anyTopic: a name counts if its own statement says that it changes.
	anyTopic topic = iota
	// workTopic: as anyTopic, and a name in a heading counts too.
	workTopic
	// listTopic: a name counts by being listed.
	listTopic
	// otherTopic: only an outright "MODIFY" or a task with a check box counts.
	otherTopic
	// somedayTopic: nothing is more than possible.
	somedayTopic
	// deniedTopic: the names are those of files that stay as they are.
	deniedTopic
)

// longestLabel is the number of words up to which text before a colon is a title and not a sentence.
const longestLabel = 6

type context struct {
	topic topic
	// change is what the title says happens to the files, if it does.
	change report.Change
	// explicit is set right after a label such as "Modify:".
	explicit               bool
	inList, inTask, ticked bool
}

func (c context) with(t topic, change report.Change) context {
	c.topic, c.change = t, change
	return c
}

// under returns the context below a title.
func (c context) under(title tokens) context {
	title = title.from(func(t token) bool { return !t.isWord() || t.is(numbered) && t.text == "tier" })
	// The subject of one piece of work can be anything: "Task 2: Add risk scoring".
	isWork := isNumbered(title) || title.at(0).is(changes) && !title.at(0).is(changed|creates) && !title.has(files) && title.wordCount() > 2
	main := title.until("(")
	change, lists := listing(main)
	switch {
	case c.topic >= somedayTopic:
		return c
	case isWork && saysOptional(title):
		return c.with(somedayTopic, "")
	case isWork && c.topic == anyTopic:
		return c.with(workTopic, "")
	case isWork:
		return c
	case title.has(denies) && (!lists || main.has(denies) || title.at(len(main)+1).is(denies)):
		return c.with(deniedTopic, "")
	case main.has(someday), saysOptional(title):
		return c.with(somedayTopic, "")
	case main.has(offTopic), title.at(len(main)+1).is(inspects) && title.at(len(main)+1).is(offTopic):
		return c.with(otherTopic, "")
	case lists && (c.topic != otherTopic || change != "" && main.has(files)):
		return c.with(listTopic, change)
	case c.topic == anyTopic && main.has(steps):
		return c.with(workTopic, "")
	case c.topic == listTopic && main.has(affected) && !main.has(files):
		// "Transitive impact" inside a list of changes is judged row by row.
		return c.with(anyTopic, "")
	}
	return c
}

// saysOptional finds "(if time allows)", and "optional" as a remark on its own.
func saysOptional(title tokens) bool {
	for i, t := range title {
		if t.isMark("(", "[") && title.at(i+1).is(someday|doubts) ||
			t.isMark("-", "--", "—", "–") && title.at(i+1).is(someday) && !title.at(i+2).isWord() {
			return true
		}
	}
	return false
}

// isNumbered recognises "Task 3" and "FR-01".
func isNumbered(title tokens) bool {
	first, second := title.at(0), title.at(1)
	return isID(first) || first.is(numbered) && !first.is(files) && second.text != "" && second.text[0] >= '0' && second.text[0] <= '9'
}

// listing reports whether a title announces files that change, and how they do.
func listing(title tokens) (report.Change, bool) {
	var said meaning
	others := 0
	for _, t := range title {
		said |= t.meaning
		if t.isWord() && !t.is(changes|files|affected|fills|places|joins|numbered) && !t.isFile() && t.text != "tier" {
			others++
		}
	}
	var change report.Change
	switch said & changes {
	case creates, creates | adds:
		change = report.Create
	case deletes:
		change = report.Delete
	case 0:
	default:
		change = report.Modify
	}
	if said&files != 0 {
		return change, said&(changes|affected) != 0 && others <= 3 || others == 0
	}
	return change, said&changes != 0 && others <= 1 || others == 0 && slices.ContainsFunc(title, func(t token) bool { return t.isMark("impact", "affected", "impacted") })
}

// after returns the context of the list or table that a sentence introduces.
func (c context) after(sentence tokens) context {
	if sentence.wordCount() <= longestLabel && !slices.ContainsFunc(sentence, token.isFile) {
		return c.under(sentence)
	}
	change, _ := listing(sentence)
	switch {
	case c.topic >= somedayTopic:
		return c
	case sentence.has(denies):
		return c.with(deniedTopic, "")
	case sentence.has(doubts), sentence.at(0).is(hedges):
		return c.with(somedayTopic, "")
	case sentence.at(0).is(inspects):
		return c.with(otherTopic, "")
	case c.topic != otherTopic && change != "" && slices.ContainsFunc(sentence, func(t token) bool { return t.text == "files" }):
		return c.with(listTopic, change)
	}
	return c
}

// heading reads a heading, which may itself name a file, and returns the context below it.
func (r *reader) heading(heading markdown.Block, outer context, opensDocument bool) context {
	var title tokens
	for _, line := range heading.Lines {
		title = append(title, tokenize(line)...)
	}
	inner := outer.under(title)
	if opensDocument && heading.Level == 1 && (inner.topic != listTopic || !title.has(files)) {
		return outer // the document's title is about the feature
	}
	at := slices.IndexFunc(title, token.isFile)
	if at < 0 {
		return inner
	}
	before := len(r.claims)
	r.statement(title, outer)
	isWork := outer.topic == workTopic || outer.topic == listTopic || inner.topic == workTopic && outer.topic == anyTopic
	if isWork && !r.firmSince(before) && (isNumbered(title) || title[:at].wordCount() <= longestLabel) && !title[:at].has(inspects|cites|denies) && inner.topic <= listTopic {
		names, tail := group(title[at:])
		r.claim(names, judge(tail), instructed, outer)
	}
	if r.firmSince(before) {
		return outer.with(workTopic, "") // what follows details that file's change
	}
	return inner
}
