package plan

import (
	"slices"
	"strings"
	"unicode"

	"github.com/gatehouse/gatehouse/checks/internal/markdown"
	"github.com/gatehouse/gatehouse/checks/report"
)

// paragraph reads each statement, and returns the context of a list or table that follows.
func (r *reader) paragraph(block markdown.Block, c context) context {
	next := c
	for i, statement := range statements(block.Lines) {
		before := len(r.claims)
		if c.topic == listTopic && i > 0 && c.inList && !isLabelled(statement) {
			c = c.with(anyTopic, "") // only an item's first statement is the listing
		}
		r.statement(statement, c)
		last := block.Lines[len(block.Lines)-1]
		switch {
		case r.firmSince(before) && r.claims[len(r.claims)-1].shape == oneFile:
			next = c.with(min(c.topic, anyTopic), "") // what follows details that file's change
		case i > 0 && c.inList:
		case statement.at(len(statement) - 1).isMark(":"), isBold(last), c.inList && !c.inTask && statement.wordCount() <= 3:
			next = c.after(statement)
		case statement.has(denies) && !c.inList && c.topic != listTopic:
			next = c.with(max(c.topic, otherTopic), "")
		}
	}
	return next
}

func isBold(line markdown.Text) bool {
	return !slices.ContainsFunc(line.Spans, func(span markdown.Span) bool { return !span.Bold && strings.TrimSpace(span.Text) != "" })
}

// statements splits a paragraph at full stops, and at lines that open with a label.
func statements(lines []markdown.Text) []tokens {
	var all []tokens
	var current tokens
	flush := func() {
		if len(current) > 0 {
			all, current = append(all, current), nil
		}
	}
	for _, line := range lines {
		ts := tokenize(line)
		if line.Spans[0].Bold || isLabelled(ts) || ts.at(0).isFile() && current.at(len(current)-1).isFile() {
			flush()
		}
		for _, t := range ts {
			previous := current.at(len(current) - 1)
			// Neither "1." nor "e.g." ends a sentence.
			if t.isMark(".") && !previous.isMark("e.g", "i.e", "vs", "etc") && (len(current) > 2 || previous.isWord()) {
				flush()
			} else if !t.isMark(".") {
				current = append(current, t)
			}
		}
	}
	flush()
	return all
}

func isLabelled(ts tokens) bool {
	label := ts[:min(len(ts), 2*longestLabel)].until(":")
	return ts.at(len(label)).isMark(":") && label.wordCount() <= longestLabel && !slices.ContainsFunc(label, token.isFile)
}

// isID recognises T001, US2 and FR-01.
func isID(t token) bool {
	letters := strings.TrimRightFunc(t.text, func(r rune) bool { return unicode.IsDigit(r) || r == '-' || r == '.' })
	return !t.quoted && !t.isFile() && letters != t.text && letters != "" && len(letters) <= 4 && !strings.ContainsFunc(letters, unicode.IsDigit) ||
		!t.quoted && len(t.text) > 3 && t.text[0] == 't' && unicode.IsDigit(rune(t.text[1]))
}

// withoutNumbering drops "1.2", "T001 [P] [US1]" and "Step 3:" from the start of a statement.
func withoutNumbering(ts tokens) tokens {
	for {
		switch first := ts.at(0); {
		case len(ts) == 0:
			return ts
		case first.isMark("[") && ts.at(2).isMark("]") && !ts.at(1).is(changes|hedges) && !ts.at(1).isFile():
			ts = ts[3:]
		case !first.isWord(), isID(first), isNumbered(ts):
			ts = ts[1:]
		default:
			return ts
		}
	}
}

// statement reads one sentence, list item or heading.
func (r *reader) statement(ts tokens, c context) {
	if !slices.ContainsFunc(ts, func(t token) bool { return t.shape != notFile }) {
		return
	}
	ts = withoutNumbering(ts)
	if isLabelled(ts) {
		label := ts.until(":")
		rest := ts[len(label)+1:].from(func(t token) bool { return !t.isWord() })
		if label.at(0).is(changes) && label.wordCount() > 1 && !label.has(files) && !startsWithName(rest) {
			r.instruction(ts, c)
			return
		}
		ts, c = rest, c.labelled(label)
	}
	// "[NEW] a.go" and "MODIFY - a.go"
	if ts.at(0).is(changes) && len(ts) > 2 && !ts[1].isWord() && startsWithName(ts[2:]) {
		ts, c = ts[2:], c.labelled(ts[:1])
	}
	if startsWithName(ts) && (ts[0].isFile() || c.topic == listTopic && ts[0].quoted) {
		r.listed(ts, c)
	} else {
		r.instruction(ts, c)
	}
}

func startsWithName(ts tokens) bool {
	return ts.at(0).isFile() || ts.at(0).shape == maybeFile && ts[0].quoted
}

// labelled returns the context after a label such as "Create:" or "No changes:".
func (c context) labelled(label tokens) context {
	only := label.wordCount() == 1
	switch {
	case c.topic >= somedayTopic:
		return c
	case only && label[0].is(changes):
		inner := c.with(listTopic, affirm(label[:1], true).change)
		inner.explicit = true
		return inner
	case only && label[0].isMark("test", "tests") && c.topic == listTopic:
		return c.with(listTopic, "")
	case label.at(0).is(hedges):
		return c.with(somedayTopic, "")
	case label.at(0).is(inspects) && !label.has(files):
		return c.with(otherTopic, "")
	}
	return c.under(label)
}

// listed reads a statement that opens with names: "`a.go` and `b.go` - add the flag".
func (r *reader) listed(ts tokens, c context) {
	names, tail := group(ts)
	v := judge(tail)
	switch {
	case c.explicit:
		// After "Modify:", the rest describes the change. Only a doubt can weaken it.
		if v.stance != hedged || !tail.has(doubts) && !saysOptional(tail) {
			v = verdict{stance: affirmed, moves: len(names) == 2 && names[1].afterArrow}
		}
		r.claim(names, v, outright, c)
	case c.topic == listTopic:
		r.claim(names, v, listed, c)
	case v.stance == affirmed && c.inList && (!tail.at(0).isWord() || isUnspacedWord(tail.at(0))), v.stance > affirmed:
		r.claim(names, v, instructed, c)
	default:
		r.instruction(ts, c)
	}
}

func isUnspacedWord(t token) bool { return !t.quoted && strings.ContainsFunc(t.text, isUnspaced) }

// instruction reads a sentence such as "Add the flag to `a.go`", in which a name
// counts if it is the verb's object or the place of the work.
func (r *reader) instruction(ts tokens, c context) {
	ts = ts.from(func(t token) bool { return !t.isWord() || t.is(fills) && !t.is(changes) })
	if slices.ContainsFunc(ts, isUnspacedWord) {
		r.verbLast(ts, c)
		return
	}
	// "In `a.go`, add the flag"
	if rest := ts[min(1, len(ts)):].from(isFiller); ts.at(0).is(places) && rest.at(0).isFile() {
		names, tail := group(rest)
		if v := judge(tail); v.stance != silent || c.inTask {
			r.claim(names, verdict{stance: v.stance}, instructed, c)
		}
		return
	}
	verb := ts.at(0)
	stance := affirmed
	switch {
	case verb.is(denies):
		stance = denied
	case verb.is(hedges), ts.has(doubts), saysOptional(ts):
		stance = hedged
	case verb.is(surveys) && (c.inTask || c.topic == listTopic):
		stance = hedged
	case verb.is(changes) && (!verb.is(changed) || c.topic == listTopic):
	case verb.is(inspects) || !c.inTask && c.topic != listTopic:
		return
	}
	r.targets(ts, stance, c)
}

func isFiller(t token) bool { return t.is(fills) }

// clause is the part of an instruction that belongs to one verb.
type clause struct {
	verb token
	// start is the index after the verb.
	start int
	// citing is set after a word such as "using", and imitating after "like the".
	citing, imitating bool
	// found is set once the verb has a file, and continues by an "and" after that.
	found, continues bool
}

// targets claims the names that an instruction's verbs act on.
func (r *reader) targets(ts tokens, stance stance, c context) {
	cl, depth := clause{verb: ts.at(0), start: 1}, 0
	first := len(r.claims)
	for i := 1; i < len(ts); i++ {
		switch t := ts[i]; {
		case t.isMark("("):
			depth++
		case t.isMark(")"):
			depth = max(0, depth-1)
		case t.is(changes|inspects|denies) && depth == 0 && (!t.is(changed) || t.is(denies)) && ts[i-1].isMark("and", "then", ",", ";") && !t.is(fills):
			cl = clause{verb: t, start: i + 1}
		case t.is(cites) && depth == 0 && (!t.isMark("from") || !cl.verb.is(deletes|renames)):
			cl.citing, cl.imitating = true, t.is(imitates) && ts.at(i+1).isMark("the")
		case t.is(joins), t.isMark(",", ";"):
			cl.continues = true
		case t.isFile():
			names, tail := group(ts[i:])
			between, place := ts[cl.start:i], before(ts, i)
			isObject := len(between.from(isFiller)) == 0 || cl.verb.is(creates|adds|modifies) && describesFile(between)
			isLast := len(tail.until("(")) == 0
			hasClaim := len(r.claims) > first
			switch {
			case hasClaim && isLast && place.isMark("in", "at") && strings.HasSuffix(t.text, "/"+r.claims[first].Path):
				r.claims[first].Path = t.text // "Create a.go with ... in src/a.go"
			case hasClaim && place.isMark("("): // a later bracket holds a source
			case (isObject || cl.worksAt(place, isLast, depth)) && !cl.verb.is(inspects|denies), stance == denied && isObject:
				v := verdict{stance: stance, change: changeBy(cl.verb, isObject && !tail.at(0).isMark("'s", "from"), between, place)}
				if cl.verb.is(renames) && isObject && len(names) == 1 && tail.at(0).isMark("to") && tail.at(1).isFile() {
					names, tail = append(names, name{token: tail[1], afterArrow: true}), tail[2:]
				}
				v.moves = cl.verb.is(renames)
				onlyUsed := isObject && cl.onlyUses(t, tail)
				if onlyUsed || cl.imitating || tail.at(0).isMark("if", "only if", "unless") {
					v.stance = max(stance, hedged)
				}
				strength := instructed
				if c.topic == listTopic && isObject {
					strength = listed
				}
				r.claim(names, v, strength, c)
				cl.found, cl.continues = !onlyUsed, false
			}
			i = len(ts) - len(tail) - 1
		}
	}
}

// describesFile recognises the words between verb and name in "Add the smoke test a.go".
func describesFile(between tokens) bool {
	return len(between) <= 4 && between.at(len(between)-1).isMark("file", "test", "tests") &&
		!slices.ContainsFunc(between, func(t token) bool { return t.is(cites|places) || t.isFile() || t.isMark("for", "of", "with") })
}

// worksAt reports whether the name after place is where the clause's work happens.
func (cl clause) worksAt(place token, isLast bool, depth int) bool {
	isPlace := place.is(places) || place.isMark("from") && cl.verb.is(deletes|renames) || place.isMark(":", "(", "-", "—") && !cl.found
	// A place at the very end belongs to the main verb: "Add x using y in a.go".
	closes := place.isMark("in", "at", "into") && isLast && !cl.found
	return isPlace && (!cl.citing || closes) && (depth == 0 || place.isMark("(")) && (!cl.found || cl.verb.is(renames) || cl.continues && place.isMark("in"))
}

// onlyUses recognises an object that may well stay as it is: "Import a.go", "Add a.log to .gitignore".
func (cl clause) onlyUses(object token, tail tokens) bool {
	if cl.verb.is(creates | renames) {
		return false
	}
	other := tail.at(1)
	return cl.verb.is(employs) ||
		(tail.at(0).is(places) || tail.at(0).isMark("with")) && other.shape == oneFile && !strings.HasSuffix(other.text, object.text)
}

// before returns the token before a name, passing over "the new file".
func before(ts tokens, i int) token {
	for i--; i > 0 && ts[i].is(fills); i-- {
	}
	return ts.at(i)
}

// changeBy tells "Create a.go" and "Delete a.go" from "Create a type in a.go".
func changeBy(verb token, isObject bool, between tokens, place token) report.Change {
	isNew := slices.ContainsFunc(between, func(t token) bool { return t.isMark("new") })
	switch {
	case isObject && (verb.is(creates|adds) || isNew), verb.is(creates) && (place.isMark("at") || between.has(wholeFile)):
		return report.Create
	case isObject && verb.is(deletes):
		return report.Delete
	}
	return ""
}

// verbLast reads a sentence in a language whose verb need not come first. Its first name is the subject.
func (r *reader) verbLast(ts tokens, c context) {
	at := slices.IndexFunc(ts, token.isFile)
	if at < 0 || !ts.has(changes) {
		return
	}
	names, tail := group(ts[at:])
	v := verdict{stance: affirmed}
	switch {
	case ts.has(denies):
		v.stance = denied
	case ts.has(doubts), tail.at(0).is(inspects) && !tail.at(0).is(changes):
		v.stance = hedged
	case tail.at(0).is(creates), ts.at(at - 1).is(creates):
		v.change = report.Create
	}
	r.claim(names, v, instructed, c)
}
