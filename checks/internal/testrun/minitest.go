package testrun

import "strings"

// minitest reads Minitest, and so Rails's runner.
type minitest struct {
	tally
	// named: the next line names a failed test.
	named bool
}

func (m *minitest) line(text string) {
	title, _ := numbered(text)
	switch {
	case text == "# Running:":
		m.begin()
	case startsWithDigit(text) && strings.Contains(text, " assertions, "):
		if f := numbersThenLabels(text, ", "); f.has("run") && f.has("skip") {
			failed := f["failure"] + f["error"]
			m.summary(counts{f["run"] - failed - f["skip"], failed, f["skip"]})
		}
	case title == "Failure:" || title == "Error:" || m.open && (text == "Failure:" || text == "Error:"):
		m.named = true
	case m.named:
		m.named = false
		if fullName := strings.TrimSuffix(before(text, " ["), ":"); strings.Contains(fullName, "#") {
			m.extension = ".rb"
			m.note = m.failure(inDetail, "", after(fullName, "#"), fullName)
			m.note.add(text)
		}
	case m.open && strings.HasPrefix(text, "Interrupted. Exiting"):
		m.runError(text)
	default:
		m.note.add(text)
	}
}
