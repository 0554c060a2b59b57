package testrun

import "strings"

// jest reads Jest's default, verbose and agent reporters.
type jest struct {
	tally
	file       string
	fileFailed bool
	// inTree: the lines are the list of tests under a file's heading.
	inTree   bool
	suites   outline
	recap    bool
	previous string
	// headless holds failures whose file's heading was cut off, until a summary bears them out.
	headless     []*entry
	failedSuites int
}

const jestLoadFailure = "Test suite failed to run"

func (j *jest) line(text string) {
	indent, trimmed := indented(text)
	switch {
	case indent <= 1 && hasPrefix(trimmed, "PASS ", "FAIL ") && j.fileHeading(trimmed):
	case indent == 2 && strings.HasPrefix(trimmed, "● "):
		j.failureHeading(trimmed[len("● "):])
	case strings.HasPrefix(text, "Test Suites: "):
		j.running()
		j.note, j.quoting = nil, false
		j.failedSuites = numbersThenLabels(strings.TrimSpace(after(text, ":")), ", ")["failed"]
		j.red = j.red || j.failedSuites > 0
	case strings.HasPrefix(text, "Tests: "):
		j.totals(numbersThenLabels(strings.TrimSpace(after(text, ":")), ", "))
	case text == "Summary of all failing tests":
		j.recap = true
	case strings.HasPrefix(text, "No tests found") && contains(text, "exiting with code", "related to files"):
		j.summary(counts{})
	case strings.HasPrefix(text, "Test run was interrupted"):
		j.runError(text)
	case j.inTree && indent >= 2:
		j.treeLine(indent, trimmed)
	default:
		j.inTree = false
		j.quoting = j.quoting && (indent > 0 || text == "")
		j.note.add(strings.TrimPrefix(text, "    "))
	}
}

func (j *jest) fileHeading(text string) bool {
	file := afterLast(before(text, " ("), " ")
	// Vitest's headings go on to name a test or repeat the file.
	if !isScriptFile(file) || contains(text, " > ", " [ ") {
		return false
	}
	if !j.open {
		j.begin()
	}
	j.file, j.fileFailed, j.inTree, j.suites, j.note, j.previous = file, text[0] == 'F', true, nil, nil, ""
	j.red, j.quoting = j.red || j.fileFailed, false
	j.module(file)
	return true
}

func (j *jest) treeLine(indent int, text string) {
	mark, name, _ := strings.Cut(text, " ")
	name, _ = cutDuration(name)
	var state State
	switch mark {
	case "✓", "√":
		state = Passed
	case "✕", "×":
		state = Failed
	case "○", "✎":
		state, name = Skipped, after(name, " ")
	default:
		j.suites.enter(indent, text)
		return
	}
	j.test(j.file, name, j.suites.fullName(indent, name, " › "), state)
}

func (j *jest) failureHeading(title string) {
	j.inTree = false
	if title == j.previous {
		return
	}
	j.previous, j.note, j.quoting = title, nil, j.file != ""
	at := inDetail
	if j.recap {
		at = inRecap
	}
	switch {
	case title == "Console":
	case title == jestLoadFailure:
		j.note = j.loadError(j.file)
	case j.fileFailed:
		j.note = j.failure(at, j.file, afterLast(title, " › "), title)
	case j.file == "" && len(j.headless) < maxFailures:
		j.note = &note{}
		j.headless = append(j.headless, &entry{fullName: clip(title, maxName), message: j.note})
	}
}

func (j *jest) totals(f figures) {
	if !f.has("total") {
		return
	}
	if f["failed"] > 0 {
		for _, e := range j.headless {
			message := e.message.String()
			j.failure(inDetail, "", afterLast(e.fullName, " › "), e.fullName).addText(message)
		}
	}
	// A file that failed without a failing test did not load.
	j.broken = j.broken || j.failedSuites > f["failed"]
	c := counts{f["passed"], f["failed"], f["skipped"] + f["todo"]}
	// Without the line above this one, a file may have failed to load unseen.
	j.abandoned = j.abandoned || !j.open || c.total() < f["total"]
	j.summary(c)
	*j = jest{tally: j.tally}
	j.runStart = len(j.failures)
}
