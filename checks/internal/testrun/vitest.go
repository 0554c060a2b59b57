package testrun

import "strings"

// vitest reads Vitest's default, verbose and agent reporters.
type vitest struct {
	tally
	file string
	// loaded holds the failed files that had tests, so that their failure is a hook's.
	loaded      map[string]bool
	inSuites    bool
	hookFailed  bool
	failedFiles int
	// sharing are the headings in a row that one error follows.
	sharing []*note
	shared  note
}

func (v *vitest) line(text string) {
	if v.quoting {
		// A test's console output runs to the next empty line.
		v.quoting = text != ""
		return
	}
	indent, trimmed := indented(text)
	switch {
	case indent == 1 && hasPrefix(trimmed, "RUN  v", "DEV  v"):
		v.begin()
	case v.open && hasPrefix(text, "stdout | ", "stderr | "):
		v.quoting = true
	case strings.HasPrefix(text, "⎯"):
		v.rule(strings.Trim(text, "⎯ "))
	case indent <= 1 && strings.HasPrefix(trimmed, "FAIL  ") && contains(text, " > ", " [ "):
		v.failureHeading(trimmed[6:])
	case indent <= 6 && hasPrefix(trimmed, "Test Files  ", "Tests  ", "Errors  "):
		v.totals(trimmed)
	case strings.HasPrefix(text, "No test files found"):
		v.summary(counts{})
	case v.note != nil:
		v.note.add(text)
	case hasPrefix(trimmed, "✓ ", "× ", "❯ ", "↓ ", "□ "):
		v.listLine(indent, trimmed)
	}
}

func (v *vitest) rule(title string) {
	v.share()
	switch {
	case hasPrefix(title, "Failed Suites", "Failed Tests"):
		v.markRed()
		v.inSuites = strings.HasPrefix(title, "Failed Suites")
	case title == "Unhandled Errors":
		v.markRed()
	case title == "Startup Error":
		v.note = v.loadError("")
	case hasPrefix(title, "Unhandled ", "Uncaught "):
		v.note = v.runError(title)
	}
}

func (v *vitest) share() {
	for _, n := range v.sharing {
		n.addText(v.shared.String())
	}
	v.sharing, v.shared, v.note = nil, note{}, nil
}

// vitestFile drops the project's label that may stand before a file.
func vitestFile(text string) string {
	if text = strings.TrimSpace(text); strings.HasPrefix(text, "|") {
		return after(text, "| ")
	}
	return afterLast(text, "  ")
}

func (v *vitest) failureHeading(title string) {
	if !v.shared.empty() {
		v.share()
	}
	file, fullName, named := strings.Cut(title, " > ")
	file = vitestFile(before(file, " [ "))
	var n *note
	switch {
	case !named && !v.loaded[file]:
		n = v.loadError(file)
	case !named || v.inSuites:
		n, v.hookFailed = v.runError(title), true
	default:
		n = v.failure(inDetail, file, afterLast(fullName, " > "), fullName)
	}
	if n != nil {
		v.sharing = append(v.sharing, n)
	}
	v.note = &v.shared
}

func (v *vitest) listLine(indent int, text string) {
	mark, title, _ := strings.Cut(text, " ")
	title, _ = cutDuration(title)
	file, fullName, verbose := strings.Cut(title, " > ")
	switch {
	case indent == 1 && verbose && isScriptFile(file):
		v.running()
		file = vitestFile(file)
	case indent == 1:
		v.fileLine(mark, title)
		return
	case v.file == "" || mark == "❯" || isVitestSuite(title):
		return
	default:
		file, fullName = v.file, title
	}
	state := Skipped
	switch mark {
	case "✓":
		state = Passed
	case "×":
		state = Failed
	}
	v.test(file, afterLast(fullName, " > "), fullName, state)
}

func isVitestSuite(title string) bool {
	_, rest, counted := leadingNumber(afterLast(title, " ("))
	return counted && rest == ")"
}

func (v *vitest) fileLine(mark, title string) {
	f := numbersThenLabels(before(afterLast(title, " ("), ")"), " | ")
	if !f.has("test") {
		return
	}
	v.running()
	v.file = vitestFile(title[:max(strings.LastIndex(title, " ("), 0)])
	v.module(v.file)
	if mark != "❯" {
		return
	}
	v.markRed()
	if f["test"] > 0 && len(v.loaded) < maxFailures {
		if v.loaded == nil {
			v.loaded = map[string]bool{}
		}
		v.loaded[clip(v.file, maxName)] = true
	}
}

func (v *vitest) totals(text string) {
	label, rest, _ := strings.Cut(text, "  ")
	f := numbersThenLabels(before(rest, " ("), " | ")
	total, _, whole := leadingNumber(afterLast(rest, " ("))
	c := counts{f["passed"] + f["expected fail"], f["failed"], f["skipped"] + f["todo"]}
	switch {
	case label == "Errors" && f["error"] > 0:
		v.markRed()
		return
	case rest != "no tests" && (f == nil || !whole || !strings.HasSuffix(rest, ")")):
		return
	}
	v.share()
	// Tests or files that are missing from the sum never finished.
	v.abandoned = v.abandoned || c.total() < total
	if label == "Test Files" {
		v.running()
		v.failedFiles, v.red = c.failed, v.red || c.failed > 0
		return
	}
	// Without the line above this one, a file may have failed to load unseen.
	v.abandoned = v.abandoned || !v.open
	v.broken = v.broken || v.failedFiles > c.failed && c.skipped == 0 && !v.hookFailed
	v.summary(c)
	*v = vitest{tally: v.tally}
	v.runStart = len(v.failures)
}

func (v *vitest) end() { v.share() }
