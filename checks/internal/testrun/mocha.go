package testrun

import "strings"

// mocha reads Mocha's summary, whose failures follow the count of passes.
type mocha struct {
	tally
	// marked: the list numbered a failure, so a count of failures must follow.
	marked, inFailures bool
	// title gathers a failure's suites and name, one a line, up to a colon.
	title []string
}

func (m *mocha) line(text string) {
	indent, trimmed := indented(text)
	title, isNumbered := numbered(text)
	switch {
	case indent == 2 && startsWithDigit(trimmed) && !isNumbered:
		m.totals(trimmed)
	case isNumbered && indent >= 2 && !m.inFailures:
		m.marked = true
	case isNumbered && indent == 2:
		m.title, m.note = nil, nil
		m.titleLine(title)
	case m.title != nil:
		m.titleLine(trimmed)
	case indent == 0 && text != "":
		m.note = nil
	default:
		m.note.add(trimmed)
	}
}

func (m *mocha) totals(text string) {
	n, label, _ := leadingNumber(text)
	switch {
	case strings.HasPrefix(label, " passing ("):
		m.summary(counts{passed: n})
		m.open, m.marked, m.inFailures = m.marked, false, false
	case label == " pending" && m.closed:
		m.sum(counts{skipped: n})
	case label == " failing":
		m.summary(counts{failed: n})
		m.inFailures, m.extension = true, ".js"
	}
}

func (m *mocha) titleLine(text string) {
	name, last := strings.CutSuffix(text, ":")
	if m.title = append(m.title, name); last || len(m.title) == maxDepth {
		m.note, m.title = m.failure(inDetail, "", name, strings.Join(m.title, " ")), nil
	}
}
