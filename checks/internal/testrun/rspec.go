package testrun

import "strings"

// rspec reads RSpec's progress and documentation formats.
type rspec struct {
	tally
	inPending bool
	// title is a numbered heading that may be a failure's, if its section's heading was cut off.
	title string
}

func (r *rspec) line(text string) {
	indent, trimmed := indented(text)
	title, isNumbered := numbered(text)
	switch {
	case startsWithDigit(text) && strings.Contains(text, " example"):
		r.totals(numbersThenLabels(text, ", "))
	case text == "Failures:":
		r.inPending, r.quoting = false, false
	case strings.HasPrefix(text, "Pending: (Failures listed here"):
		r.running()
		r.inPending, r.quoting = true, true
	case isNumbered && indent == 2:
		r.title, r.note = title, nil
		if r.inPending {
			r.test("", title, title, Skipped)
		}
	case r.title != "" && !r.inPending && hasPrefix(trimmed, "Failure/Error:", "Got ", "Expected pending"):
		r.running()
		r.extension = ".rb"
		r.title = strings.TrimSuffix(r.title, " FIXED")
		r.note, r.title = r.failure(inDetail, "", r.title, r.title), ""
		r.note.add(trimmed)
	case hasPrefix(text, "rspec ./", "rspec './", "rspec /") && strings.Contains(text, " # "):
		place, name, _ := strings.Cut(text[len("rspec "):], " # ")
		r.failure(inRecap, before(placeFile(strings.Trim(place, "'")), "["), name, name)
	case strings.HasPrefix(text, "An error occurred while loading "):
		r.note = r.loadError(strings.TrimSuffix(before(after(text, "loading "), " - Did you mean?"), "."))
	case strings.HasPrefix(text, "While loading ") && strings.Contains(text, "`"):
		r.note = r.loadError(before(after(text, "loading "), " "))
	case hasPrefix(text, "An error occurred in a `", "An error occurred in an `", "RSpec is shutting down"):
		r.note = r.runError(text)
	case strings.HasPrefix(text, "Finished in ") && strings.Contains(text, "(files took "):
		r.running()
		r.note = nil
	case indent > 0 && strings.HasSuffix(text, ")") && strings.Contains(text, " (FAILED - "):
		r.running()
		r.progressMarks("F", "", "F", "")
	case text != "No examples found.":
		r.note.add(strings.TrimPrefix(text, "     "))
	}
}

func (r *rspec) totals(f figures) {
	if !f.has("example") || !f.has("failure") {
		return
	}
	if f.has("error occurred outside of example", "errors occurred outside of example") {
		r.markRed()
		r.broken = r.broken || f["example"] == 0 && len(r.errors) == 0
	}
	r.summary(counts{f["example"] - f["failure"] - f["pending"], f["failure"], f["pending"]})
	*r = rspec{tally: r.tally}
}
