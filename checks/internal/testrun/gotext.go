package testrun

import "strings"

// goText reads go test, with or without -v.
type goText struct {
	tally
	pkg    goPackage
	builds goBuilds
	// doubted is a failure printed inside a running test. It is the test's own output if that test ends.
	doubted   string
	inTimeout bool
	// ranNothing: without a package argument, only a warning above "ok" says that no test matched.
	ranNothing bool
}

func (g *goText) line(text string) {
	if g.inTimeout {
		g.timedOut(text)
	}
	switch {
	case strings.HasPrefix(text, "=== ") && g.announcement(text[4:]):
	case strings.HasSuffix(text, "s)") && g.result(text):
	case hasPrefix(text, "ok ", "ok\t", "FAIL", "? ", "?\t", "\t") && g.packageLine(text):
	case g.quoting:
		if strings.HasPrefix(text, "panic: ") {
			g.doubted = text
		}
		g.note.add(text)
	case text == "FAIL":
		g.markRed()
	case strings.HasPrefix(text, "panic: test timed out"):
		g.markRed()
		g.inTimeout, g.note = true, nil
		g.keep(text)
	case g.open && hasPrefix(text, "panic: ", "fatal error: "):
		g.markRed()
		g.keep(text)
	case strings.HasPrefix(text, "# ") && isBuildHeading(text[2:]):
		g.note = g.builds.output(text[2:])
	case hasPrefix(text, "no packages to test", "testing: warning: no tests to run"):
		g.seen, g.closed, g.ranNothing = true, true, true
	case strings.HasPrefix(text, "panic: "):
		g.pkg.output, g.note = note{}, nil
		g.keep(text)
	case text != "PASS":
		g.keep(text)
	}
	g.quoting = len(g.pkg.running) > 0
}

func (g *goText) keep(text string) {
	if g.note == nil {
		g.note = &g.pkg.output
	}
	g.note.add(text)
}

func isBuildHeading(text string) bool {
	_, rest, found := strings.Cut(text, " ")
	return !found || strings.HasPrefix(rest, "[")
}

func (g *goText) announcement(text string) bool {
	verb, name, _ := strings.Cut(text, " ")
	name = strings.TrimSpace(name)
	switch verb {
	case "RUN", "CONT":
		g.running()
		g.note = g.pkg.outputOf(g.pkg.start(name))
	case "NAME":
		g.note = g.pkg.outputOf(g.pkg.running[name])
	case "PAUSE":
		g.pkg.setPaused(name, true)
	default:
		return false
	}
	return true
}

// result looks anywhere in the line, since a test's output may lack its last newline.
func (g *goText) result(text string) bool {
	verdict, rest, _ := strings.Cut(afterLast(text, "--- "), ": ")
	state := goState(verdict)
	name, timed := cutDuration(rest)
	if state == "" || !timed || !strings.Contains(text, "--- ") {
		return false
	}
	// Only a subtest's result is indented; this is a logged message.
	if text[0] == ' ' && !strings.Contains(name, "/") && g.pkg.running[name] == nil {
		return false
	}
	if g.quoting && g.pkg.running[name] == nil {
		if state == Failed {
			g.doubted = text
		}
		return false
	}
	g.running()
	g.note = &g.pkg.result(&g.tally, name, state).output
	if state != Failed {
		g.note = nil
	}
	if len(g.pkg.running) == 0 {
		g.doubted = ""
	}
	return true
}

func goState(verdict string) State {
	switch verdict {
	case "PASS", "pass", "ok":
		return Passed
	case "FAIL", "fail":
		return Failed
	case "SKIP", "skip", "?":
		return Skipped
	}
	return ""
}

// packageLine accepts spaces for the tabs, which a terminal expands.
func (g *goText) packageLine(text string) bool {
	if text[0] == '\t' && !strings.Contains(text, "\tcoverage: ") {
		return false
	}
	fields := strings.Fields(text)
	if len(fields) < 3 {
		return false
	}
	state, id, detail := goState(fields[0]), fields[1], fields[2]
	timed := startsWithDigit(detail) && strings.Contains(detail, ".") && strings.TrimLeft(detail, digits+".") == "s"
	switch {
	case state == Failed && (detail == "[build" || detail == "[setup"):
		g.builds.failed(&g.tally, id)
		g.note = nil
		return true
	case state == Failed && timed:
	case g.quoting:
		return false
	case id == "coverage:":
		state, id = Skipped, fields[0]
	case state == "" || !timed && detail != "(cached)" && detail != "[no":
		return false
	case strings.Contains(text, "[no"), g.ranNothing:
		state = Skipped
	}
	g.pkg.finish(&g.tally, id, state)
	g.doubted, g.inTimeout, g.ranNothing = "", false, false
	return true
}

// timedOut takes the lines after a timeout's panic, which name the tests that only -v would have.
func (g *goText) timedOut(text string) {
	if name, timed := cutDuration(text); timed && strings.HasPrefix(name, "\t\t") {
		g.running()
		g.pkg.start(name[2:])
	}
	g.inTimeout = text != ""
}

func (g *goText) end() {
	if g.doubted != "" {
		g.runError(g.doubted)
	}
	if g.open {
		g.pkg.finish(&g.tally, "", "")
	}
	g.builds.end(&g.tally)
	if text := g.pkg.output.String(); !g.seen && strings.HasPrefix(text, "panic: ") && strings.Contains(text, "_test.go:") {
		g.runError(text)
	}
}
