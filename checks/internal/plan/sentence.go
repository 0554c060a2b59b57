package plan

import (
	"slices"
	"strings"
	"unicode"

	"github.com/gatehouse/gatehouse/checks/internal/markdown"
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
