package testrun

import "strings"

// nodeSpec reads node --test's spec reporter.
type nodeSpec struct {
	nodeRun
	// inRecap: the lines repeat the failures, after the summary, each under its file.
	inRecap bool
	file    string
}

func (n *nodeSpec) line(text string) {
	indent, trimmed := indented(text)
	switch {
	case strings.HasPrefix(text, "ℹ ") && n.figure(text[len("ℹ "):]):
	case text == "✖ failing tests:":
		// A failing todo is listed here too, so the heading alone is not red.
		n.settle()
		n.seen, n.inRecap = true, true
	case strings.HasPrefix(text, "test at ") && isScriptFile(placeFile(text)):
		n.inRecap, n.file, n.note = true, placeFile(text[len("test at "):]), nil
	case hasPrefix(trimmed, "▶ ", "✔ ", "✖ ", "﹣ ", "⚠ ") && (indent == 0 || n.note == nil):
		n.result(indent, trimmed)
	case n.note != nil && (indent > 0 || text == ""):
		n.note.add(strings.TrimPrefix(text, "  "))
	default:
		n.note = nil
		n.output.add(text)
	}
}

// placeFile drops the line and column from file:line:column.
func placeFile(place string) string { return strings.TrimRight(place, digits+":") }

func (n *nodeSpec) result(indent int, text string) {
	mark, title, _ := strings.Cut(text, " ")
	title, directive := cutNodeDirective(title)
	name, timed := cutDuration(title)
	n.note = nil
	if n.inRecap && n.file != "" {
		if !directive {
			n.recapped(name)
		}
		n.file = ""
		return
	}
	if mark == "▶" && !timed {
		n.suites.enter(indent, title)
		return
	}
	// Other programs use these marks, but without the fractional duration; a cancelled test has none either.
	if (!timed || !strings.Contains(title[len(name):], ".")) && (!n.open && len(n.suites) == 0 || mark == "✔" && !directive) {
		return
	}
	if !n.open {
		n.begin()
	}
	state := Passed
	if directive || mark == "﹣" {
		state = Skipped
	} else if mark == "✖" {
		state = Failed
	}
	n.inRecap = false
	n.results++
	n.record(indent, name, state)
	n.output = note{}
}

func cutNodeDirective(title string) (rest string, found bool) {
	if at := strings.LastIndex(title, "ms) # "); at >= 0 {
		return title[:at+len("ms)")], true
	}
	return title, false
}

func (n *nodeSpec) record(indent int, name string, state State) {
	n.suites.leave(indent + 1)
	last := len(n.suites) - 1
	switch {
	case last >= 0 && n.suites[last].indent == indent && n.suites[last].title == name:
		if state == Failed {
			n.markRed()
		}
		n.suites.leave(indent)
	case isFileResult(indent, name):
		n.fileResult(name, state)
	default:
		n.test("", name, n.suites.fullName(indent, name, " > "), state)
	}
}

func (n *nodeSpec) recapped(name string) {
	listed := n.repeated(inDetail, n.file, name, name) != nil
	switch {
	case isFileResult(0, name):
		if !n.broken && len(n.errors) == 0 {
			n.loadError(name)
			n.summed.failed = max(n.summed.failed-1, 0)
		}
	case !listed && n.closed && len(n.failures)-n.runStart >= n.summed.failed:
		// Every failed test is accounted for, so this is a suite's hook.
		n.note = n.runError(n.file + ": " + name)
	default:
		n.note = n.failure(inDetail, n.file, name, name)
	}
}
