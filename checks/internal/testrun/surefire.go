package testrun

import "strings"

// surefire reads Maven's console.
type surefire struct{ tally }

func (s *surefire) line(text string) {
	if hasPrefix(text, "[INFO] ", "[ERROR] ", "[WARNING] ") {
		text = after(text, " ")
	}
	switch {
	case text == " T E S T S":
		s.begin()
	case strings.HasPrefix(text, "Tests run: "):
		s.totals(text)
	case strings.HasPrefix(text, "COMPILATION ERROR"):
		s.extension = ".java"
		s.note = s.loadError("")
	case strings.HasSuffix(text, "<<< FAILURE!") || strings.HasSuffix(text, "<<< ERROR!"):
		fullName := before(text, " ")
		name := afterLast(before(fullName, "("), ".")
		s.note = s.failure(inDetail, strings.TrimSuffix(fullName, "."+name), name, fullName)
	case text == "Results:" || text == "BUILD FAILURE":
		s.note = nil
	default:
		s.note.add(text)
	}
}

func (s *surefire) totals(text string) {
	f := labelsThenNumbers(text, ": ")
	if !f.has("Skipped") {
		return
	}
	failed := f["Failures"] + f["Errors"]
	if !strings.Contains(text, "Time elapsed") {
		s.summary(counts{f["Tests run"] - failed - f["Skipped"], failed, f["Skipped"]})
		return
	}
	// One class's line; the module's total follows.
	s.running()
	s.red, s.note = s.red || failed > 0, nil
	if _, class, found := strings.Cut(text, "- in "); found {
		s.module(class)
	}
}
