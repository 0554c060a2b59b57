package testrun

import "strings"

const playwrightSeparator = " › "

// playwrightReader reads Playwright's list, line and dot reporters:
//
//	Running 2 tests using 1 worker
//	  ✘  1 [chromium] › math.spec.ts:3:5 › adds (5ms)
//	  1) [chromium] › math.spec.ts:3:5 › adds ───
//	    Error: wrong
//	  1 failed
//	    [chromium] › math.spec.ts:3:5 › adds ───
//	  1 passed (1.2s)
type playwrightReader struct {
	collector
	// attempts are the tests that failed once. A retry may pass, so only the summary makes them failures.
	attempts []*entry
	// numbers has the summary's lines so far, and label is that of the last one.
	numbers summary
	label   string
	// sawLineBefore is true if the line before the summary is there. Failures come first, so tail can drop them.
	sawLineBefore bool
	// earlyError is an error before the run begins, such as that of a file that does not load.
	earlyError *excerpt
}

func (r *playwrightReader) readLine(line string) {
	indent, text := splitIndent(line)
	if indent == 2 && startsWithDigit(text) && r.readCount(text) {
		return
	}
	if indent == 4 && strings.Contains(text, playwrightSeparator) && r.readSummaryTitle(text) {
		return
	}
	r.endSummary()
	r.sawLineBefore = true

	switch {
	case strings.HasPrefix(line, "Running ") && strings.Contains(line, " using ") && strings.Contains(line, " worker"):
		r.finish()
		r.beginRun()
		r.earlyError = nil
	case line == "Error: No tests found" || line == "Error: No tests found.":
		r.readNoTests()
	case hasAnyPrefix(line, "Error: Timed out waiting ", "Error: Process from ") && strings.Contains(line, "config.webServer"):
		r.addRunError(line)
	case indent == 2 && strings.Contains(text, playwrightSeparator):
		r.readTestLine(text)
	case !r.inRun && hasAnyPrefix(line, "Error: Cannot find ", "SyntaxError: ", "ReferenceError: ", "TypeError: "):
		r.earlyError = &excerpt{}
		r.message = r.earlyError
		r.message.addLine(line)
	default:
		r.message.addLine(text)
	}
}

func (r *playwrightReader) readNoTests() {
	if r.earlyError != nil {
		text := r.earlyError.String()
		r.addLoadError(fileInMessage(text, javaScriptExtensions...)).addText(text)
		r.earlyError = nil
	}
	r.endRun(counts{})
}

// parsePlaywrightTitle parses "[chromium] › math.spec.ts:3:5 › math › adds (5ms)". It returns nil for other text.
func parsePlaywrightTitle(text string) *entry {
	if strings.HasPrefix(text, "[") {
		text = after(text, "]"+playwrightSeparator)
	}
	location, fullName, _ := strings.Cut(text, playwrightSeparator)
	file := withoutLineNumber(location)
	if file == location || !isJavaScriptFile(file) {
		return nil
	}
	fullName, _ = cutDuration(strings.TrimRight(fullName, "─ "))
	fullName = before(fullName, " (retry #")
	return newEntry(file, afterLast(fullName, playwrightSeparator), fullName, Failed)
}

func (r *playwrightReader) readTestLine(text string) {
	mark, rest, _ := strings.Cut(text, " ")
	_, rest, _ = cutNumber(strings.TrimSpace(rest))
	test := parsePlaywrightTitle(strings.TrimSpace(rest))
	if test == nil {
		return
	}
	_, isHeading := numberedTitle(text)
	switch {
	case mark == "✓" || mark == "ok":
		r.markRunning()
		r.addTest(test.module, test.name, test.fullName, Passed)
	case mark == "-":
		r.markRunning()
		r.addTest(test.module, test.name, test.fullName, Skipped)
	case mark == "✘" || mark == "x" || isHeading:
		r.markRunning()
		r.message = nil
		attempt := r.findAttempt(test)
		if attempt == nil && len(r.attempts) < maxFailures {
			attempt = test
			attempt.message = &excerpt{}
			r.attempts = append(r.attempts, attempt)
		}
		if attempt != nil && isHeading {
			r.message = attempt.message
		}
	}
}

// findAttempt also matches a heading that has the name of the failed step after that of the test.
func (r *playwrightReader) findAttempt(test *entry) *entry {
	for _, attempt := range r.attempts {
		isStep := strings.HasPrefix(attempt.fullName, test.fullName+playwrightSeparator) ||
			strings.HasPrefix(test.fullName, attempt.fullName+playwrightSeparator)
		if attempt.module == test.module && (attempt.fullName == test.fullName || isStep) {
			return attempt
		}
	}
	return nil
}

// readSummaryTitle reads a test that the summary names, and tells whether the text was one.
func (r *playwrightReader) readSummaryTitle(text string) bool {
	test := parsePlaywrightTitle(text)
	if test == nil {
		return false
	}
	if r.label == "failed" {
		message := r.addFailure(recapSection, test.module, test.name, test.fullName)
		attempt := r.findAttempt(test)
		if attempt != nil {
			message.addText(attempt.message.String())
		}
	}
	return true
}

// readCount reads a line of the summary, and tells whether it was one.
func (r *playwrightReader) readCount(text string) bool {
	count, label, _ := cutNumber(text)
	switch {
	case label == " failed" || strings.Contains(label, " not a part of any test"):
		r.markRed()
	case label == " interrupted" || label == " did not run":
		r.markRunning()
		r.markIncomplete()
	case label == " flaky" || strings.HasPrefix(label, " passed ("):
		r.markRunning()
	case label != " skipped":
		return false
	}
	if r.numbers == nil {
		r.numbers = summary{}
	}
	r.label = strings.TrimSpace(before(label, " ("))
	r.numbers[r.label] = count
	if r.label == "passed" {
		r.endSummary()
	}
	return true
}

func (r *playwrightReader) endSummary() {
	n := r.numbers
	if n == nil {
		return
	}
	r.numbers = nil
	r.label = ""
	if !r.inRun && !n.has("failed") {
		return
	}
	if !r.sawLineBefore {
		r.markIncomplete()
	}
	r.endRun(counts{passed: n["passed"] + n["flaky"], failed: n["failed"], skipped: n["skipped"] + n["did not run"]})
	r.attempts = nil
}

// finish counts the failed attempts of a run that has no summary as failures.
func (r *playwrightReader) finish() {
	r.endSummary()
	for _, test := range r.attempts {
		r.addFailure(detailSection, test.module, test.name, test.fullName).addText(test.message.String())
	}
	r.attempts = nil
}
