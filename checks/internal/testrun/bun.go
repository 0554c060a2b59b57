package testrun

import "strings"

// bunReader reads bun test, which prints an error before the name of its test:
//
//	math.test.ts:
//	error: expect(received).toBe(expected)
//	(fail) math > adds [0.26ms]
//	 0 pass
//	 1 fail
//	Ran 1 test across 1 file. [28.00ms]
type bunReader struct {
	collector
	file string
	// nextError has the lines since the last result. They belong to the next failure.
	nextError *excerpt
	// inRecap is true in the lists that repeat the skipped and the failed tests.
	inRecap bool
	// inUnhandled is true between the heading of an error outside any test and the rule after its text.
	inUnhandled bool
	// numbers has the summary's lines so far.
	numbers summary
}

func (r *bunReader) readLine(line string) {
	_, text := splitIndent(line)
	switch {
	case strings.HasPrefix(line, "bun test v"):
		r.beginRun()
		*r = bunReader{collector: r.collector}
	case strings.HasPrefix(line, "Ran ") && strings.Contains(line, " across ") && strings.HasSuffix(line, "s]"):
		r.readLastLine(line)
	case strings.HasPrefix(line, "Bailed out after "):
		r.markRed()
	case r.inRun && isBunNoTests(line):
		r.endRun(counts{})
	case line == "# Unhandled error between tests":
		r.markRunning()
		r.markRed()
		r.inUnhandled = true
		r.nextError = nil
	case r.inUnhandled && strings.HasPrefix(line, "-----"):
		r.endUnhandled()
	case strings.HasSuffix(line, ":") && isJavaScriptFile(line[:len(line)-1]) && text == line:
		r.file = strings.TrimPrefix(line[:len(line)-1], "::group::")
		r.nextError = nil
	case hasAnyPrefix(line, "(pass) ", "(fail) ", "(skip) ", "(todo) "):
		r.readResult(line)
	case hasAnyPrefix(line, "✓ ", "✗ ", "» ", "✎ ") && (r.inRun || strings.HasSuffix(line, "ms]")):
		r.readResult(line)
	case startsWithDigit(text) && r.readCount(text):
		r.nextError = nil
	case r.inRun || r.nextError != nil || hasAnyPrefix(line, "error: ", "TypeError: ", "ReferenceError: "):
		if r.nextError == nil {
			r.nextError = &excerpt{}
		}
		r.nextError.addLine(line)
	}
}

func isBunNoTests(line string) bool {
	return hasAnyPrefix(line, "No tests found!", "The following filters did not match any test files") ||
		(strings.HasPrefix(line, "error: ") && containsAny(line, " matched 0 tests", "0 test files matching"))
}

func (r *bunReader) readResult(line string) {
	r.markRunning()
	mark, fullName, _ := strings.Cut(line, " ")
	if strings.HasSuffix(fullName, "s]") {
		fullName, _, _ = cutLast(fullName, " [")
	}
	name := afterLast(fullName, " > ")
	switch {
	case mark == "(fail)" || mark == "✗":
		r.readFailure(name, fullName)
	case mark == "(pass)" || mark == "✓":
		r.addTest(r.file, name, fullName, Passed)
	case !r.inRecap:
		r.addTest(r.file, name, fullName, Skipped)
	}
	r.nextError = nil
}

func (r *bunReader) readFailure(name, fullName string) {
	if r.inRecap {
		r.addFailure(recapSection, "", name, fullName)
		return
	}
	text := r.nextError.String()
	file := r.file
	if file == "" {
		file = fileInMessage(text, javaScriptExtensions...)
	}
	r.addFailure(listSection, file, name, fullName).addText(text)
}

func (r *bunReader) endUnhandled() {
	if r.nextError.isEmpty() {
		return
	}
	text := r.nextError.String()
	if containsAny(text, "Cannot find ", "SyntaxError", "error: Unexpected ", "error: Expected ", "is not defined") {
		r.addLoadError(r.file).addText(text)
	} else {
		r.addRunError(afterSourceLines(text))
	}
	r.inUnhandled = false
	r.nextError = nil
}

// afterSourceLines leaves out the numbered lines that Bun prints above an error, down to their caret.
func afterSourceLines(text string) string {
	if _, rest, found := strings.Cut(text, "^\n"); found && startsWithDigit(strings.TrimSpace(text)) {
		return rest
	}
	return text
}

// readCount reads a line of the summary or the heading of a recap, and tells whether it was one.
func (r *bunReader) readCount(text string) bool {
	count, label, _ := cutNumber(text)
	switch label {
	case " tests failed:", " tests skipped:", " tests todo:":
		r.inRecap = true
		return true
	case " pass", " fail", " skip", " todo", " error", " errors", " expect() calls":
		if r.numbers == nil || label == " pass" {
			r.numbers = summary{}
		}
		r.numbers[label[1:]] = count
		if label == " fail" && count > 0 {
			r.markRed()
		}
		return true
	}
	return false
}

func (r *bunReader) readLastLine(line string) {
	n := r.numbers
	total, _, _ := cutNumber(after(line, "Ran "))
	if n.has("pass") && total > n["pass"]+n["fail"]+n["skip"]+n["todo"] {
		r.doubt = "its counts do not add up to its total"
	}
	if n["error"]+n["errors"] > 0 {
		r.markRed()
	}
	// Where the count of passed tests is cut off, an assertion shows that one ran.
	onlyAssertions := !n.has("pass") && n["expect() calls"] > 0
	if n.has("fail") && (n.has("pass") || onlyAssertions) {
		r.passedUncounted = r.passedUncounted || onlyAssertions
		r.endRun(counts{passed: n["pass"], failed: n["fail"], skipped: n["skip"] + n["todo"]})
	} else {
		r.markIncomplete()
		r.endRun(r.countsSoFar())
	}
	r.closeFailures()
	*r = bunReader{collector: r.collector}
}
