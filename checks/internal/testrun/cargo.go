package testrun

import "strings"

// cargo reads cargo test, which prints a summary for each test binary.
type cargo struct {
	tally
	// target is the source file of the binary that is running, if cargo names it.
	target string
	// Binaries are announced on stderr and finish on stdout, so only their numbers can be compared.
	announced, finished int
	// fromStart: the output goes back before the last binary, which often has no tests.
	fromStart            bool
	inRecap, inSuccesses bool
	diagnostics          note
}

func (c *cargo) line(text string) {
	_, trimmed := indented(text)
	switch {
	case strings.HasPrefix(text, "test result: "):
		c.result(text)
	case text == "successes:" && !c.quoting:
		c.inSuccesses, c.note = true, nil
	case !c.inSuccesses && strings.HasPrefix(text, "---- ") && strings.HasSuffix(text, " stdout ----"):
		c.inRecap, c.quoting = false, c.open && c.unsummed().failed > 0
		c.note = c.failed(inDetail, strings.TrimSuffix(text[5:], " stdout ----"))
	case text == "failures:":
		c.inRecap, c.inSuccesses, c.quoting, c.note = true, false, false, nil
	case c.quoting:
		c.note.add(text)
	case c.inRecap && strings.HasPrefix(text, "    "):
		c.failed(inRecap, trimmed)
	case strings.HasPrefix(text, "running ") && numbersThenLabels(text[8:], ",").has("test"):
		c.placeFailures()
		c.settleDiagnostics()
		c.begin()
		c.inRecap = false
	case announcesTestBinary(text), strings.HasPrefix(text, "   Doc-tests "):
		c.announce(trimmed)
	case strings.HasPrefix(text, "    Finished `test`"):
		c.fromStart = true
	case strings.HasPrefix(text, "test ") && strings.Contains(text, " ... "):
		c.testLine(text[5:])
	case strings.HasSuffix(text, " --- FAILED"):
		c.failed(inList, strings.TrimSuffix(text, " --- FAILED"))
	case c.open && strings.HasPrefix(text, "thread '") && strings.Contains(text, " panicked at "):
		c.note = &c.diagnostics
		c.note.add(text)
	case strings.HasPrefix(text, "error"):
		c.errorLine(text)
	case strings.HasPrefix(text, "warning"), text == "" && c.note == &c.diagnostics:
		c.note = nil
	default:
		c.inRecap = c.inRecap && text == ""
		c.note.add(text)
	}
}

// announcesTestBinary leaves out the compilers' command lines that -v prints under the same word.
func announcesTestBinary(text string) bool {
	command, found := strings.CutPrefix(text, "     Running ")
	return found && contains(command, "deps/", `deps\`) && !strings.Contains(command, " --crate-name ")
}

func (c *cargo) announce(text string) {
	c.placeFailures()
	c.announced++
	c.seen, c.target = true, ""
	if strings.HasPrefix(text, "Running `") {
		c.fromStart = true
	} else if strings.HasPrefix(text, "Running ") {
		c.fromStart, c.target = true, afterLast(before(text, " ("), " ")
		c.module(c.target)
	}
}

// names gives a doc-test its own file, which is in its name.
func (c *cargo) names(printed string) (module, name, fullName string) {
	fullName = strings.TrimSuffix(printed, " - should panic")
	if file, _, found := strings.Cut(fullName, ".rs - "); found {
		return file + ".rs", fullName, fullName
	}
	return c.target, afterLast(fullName, "::"), fullName
}

func (c *cargo) failed(at mention, printed string) *note {
	_, name, fullName := c.names(printed)
	return c.failure(at, "", name, fullName)
}

func (c *cargo) testLine(text string) {
	printed, verdict, _ := strings.Cut(text, " ... ")
	module, name, fullName := c.names(printed)
	switch {
	case verdict == "ok":
		c.test(module, name, fullName, Passed)
	case strings.HasPrefix(verdict, "ignored"):
		c.test(module, name, fullName, Skipped)
	case strings.HasPrefix(verdict, "FAILED"):
		c.failed(inList, printed)
	case strings.HasPrefix(verdict, "error: test failed"):
		// The binary died in this test, and cargo went on where its line stopped.
		c.note = c.failed(inList, printed)
	default:
		return
	}
	c.running()
}

func (c *cargo) result(text string) {
	verdict, rest, _ := strings.Cut(after(text, ": "), ". ")
	f := numbersThenLabels(before(rest, "; finished"), "; ")
	// A binary that is printing its failures cannot end well, so that line is a test's.
	if !f.has("failed") || c.quoting && verdict == "ok" {
		c.note.add(text)
		return
	}
	if verdict != "ok" {
		c.markRed()
	}
	c.placeFailures()
	c.fromStart = c.fromStart || c.closed || f["passed"]+f["ignored"]+f["filtered out"] > 0
	c.summary(counts{f["passed"], f["failed"], f["ignored"]})
	c.finished++
	c.inRecap, c.inSuccesses, c.diagnostics = false, false, note{}
}

func (c *cargo) placeFailures() {
	for _, e := range c.failures[c.runStart:] {
		// With --nocapture the panics come before the results.
		if _, panicked, found := strings.Cut(c.diagnostics.String(), "thread '"+e.fullName+"'"); found && e.message.empty() {
			e.message.addText("thread '" + e.fullName + "'" + before(panicked, "\nthread '"))
		}
		module, _, _ := c.names(e.fullName)
		if file := fileIn(e.message.String(), ".rs"); file != "" && module == c.target {
			module = file
		}
		e.module = clip(module, maxName)
	}
	c.runStart = len(c.failures)
}

func (c *cargo) errorLine(text string) {
	switch {
	case hasPrefix(text, "error: could not compile ", "error: failed to parse manifest", "error: failed to run custom build"):
		// One set of errors can fail several targets, each with such a line.
		if !c.broken || !c.diagnostics.empty() {
			c.diagnostics.add(text)
			c.notBuilt()
		}
	case hasPrefix(text, "error: test failed", "error: doctest failed") || contains(text, " target failed:", " targets failed:"):
		if c.markRed(); c.open {
			c.note = c.runError(c.diagnostics.String() + "\n" + text)
		}
	case hasPrefix(text, "error[E", "error: "):
		c.note = &c.diagnostics
		c.note.add(text)
	}
}

func (c *cargo) notBuilt() {
	text := c.diagnostics.String()
	c.loadError(fileIn(text, ".rs")).addText(text)
	c.diagnostics, c.note = note{}, nil
}

// settleDiagnostics counts a compiler's errors whose closing line was cut off.
func (c *cargo) settleDiagnostics() {
	text := c.diagnostics.String()
	// Syntax errors have no code, but point into the source.
	if !c.open && (strings.Contains(text, "error[E") || strings.Contains(text, " --> ") && fileIn(text, ".rs") != "") {
		c.notBuilt()
	}
}

func (c *cargo) end() {
	c.placeFailures()
	c.settleDiagnostics()
	c.abandoned = c.abandoned || !c.fromStart || c.announced > c.finished
}
