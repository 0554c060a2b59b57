package testrun

import "strings"

const (
	jestLoadErrorTitle = "Test suite failed to run"
	jestNameSeparator  = " › "
)

// jestReader reads Jest's default, verbose and agent reporters:
//
//	FAIL src/math.test.js
//	  math
//	    ✕ adds (2 ms)
//	  ● math › adds
//	    Expected: 2
//	Test Suites: 1 failed, 1 total
//	Tests:       1 failed, 1 total
type jestReader struct {
	collector
	// file is the test file of the last PASS or FAIL heading.
	file       string
	fileFailed bool
	// inTestList is true in the list of suites and tests under a file's heading.
	inTestList bool
	suites     suiteStack
	// inRecap is true after "Summary of all failing tests".
	inRecap bool
	// previousTitle is that of the last "●" heading. Jest repeats the heading for each error of one test.
	previousTitle string
	// unconfirmed has the failures whose file's heading was cut off. They count if the summary shows failures.
	unconfirmed []*entry
	failedFiles int
}

func (r *jestReader) readLine(line string) {
	indent, text := splitIndent(line)
	if indent <= 1 && hasAnyPrefix(text, "PASS ", "FAIL ") && r.tryFileHeading(text) {
		return
	}
	switch {
	case indent == 2 && strings.HasPrefix(text, "● "):
		r.readFailureHeading(strings.TrimPrefix(text, "● "))
	case strings.HasPrefix(line, "Test Suites: "):
		r.readFileSummary(parseJestSummary(line))
	case strings.HasPrefix(line, "Tests: "):
		r.readTestSummary(parseJestSummary(line))
	case line == "Summary of all failing tests":
		r.inRecap = true
	case strings.HasPrefix(line, "No tests found") && containsAny(line, "exiting with code", "related to files"):
		r.endRun(counts{})
	case strings.HasPrefix(line, "Test run was interrupted"):
		r.addRunError(line)
	case r.inTestList && indent >= 2:
		r.readListLine(indent, text)
	default:
		r.inTestList = false
		// Everything under a "●" heading is indented or empty.
		if indent == 0 && line != "" {
			r.inTestOutput = false
		}
		r.message.addLine(strings.TrimPrefix(line, "    "))
	}
}

// tryFileHeading reads text such as "PASS src/math.test.js (1.2 s)", and tells whether it was Jest's.
func (r *jestReader) tryFileHeading(text string) bool {
	file := afterLast(before(text, " ("), " ")
	// Vitest's headings also name a test, or repeat the file in brackets.
	fromVitest := containsAny(text, " > ", " [ ")
	if !isJavaScriptFile(file) || fromVitest {
		return false
	}
	if !r.inRun {
		r.beginRun()
	}
	r.file = file
	r.fileFailed = strings.HasPrefix(text, "FAIL")
	r.inTestList = true
	r.suites = nil
	r.previousTitle = ""
	r.message = nil
	r.inTestOutput = false
	if r.fileFailed {
		r.markRed()
	}
	r.addModule(file, counts{})
	return true
}

// readListLine reads a test's result, or else the title of a suite.
func (r *jestReader) readListLine(indent int, text string) {
	mark, name, _ := strings.Cut(text, " ")
	name, _ = cutDuration(name)
	var state State
	switch mark {
	case "✓", "√":
		state = Passed
	case "✕", "×":
		state = Failed
	case "○", "✎":
		state = Skipped
		// The word "skipped" or "todo" comes before the name.
		name = after(name, " ")
	default:
		r.suites.enter(indent, text)
		return
	}
	r.suites.leave(indent)
	r.addTest(r.file, name, r.suites.fullName(name, jestNameSeparator), state)
}

func (r *jestReader) readFailureHeading(title string) {
	r.inTestList = false
	if title == r.previousTitle {
		return
	}
	r.previousTitle = title
	r.message = nil
	r.inTestOutput = r.file != ""
	if title == "Console" {
		// This heading is above what the tests logged. It is not a failure.
		return
	}

	in := detailSection
	if r.inRecap {
		in = recapSection
	}
	switch {
	case title == jestLoadErrorTitle:
		r.message = r.addLoadError(r.file)
	case r.fileFailed:
		r.message = r.addFailure(in, r.file, afterLast(title, jestNameSeparator), title)
	case r.file == "" && len(r.unconfirmed) < maxFailures:
		r.message = &excerpt{}
		r.unconfirmed = append(r.unconfirmed, &entry{fullName: clip(title), message: r.message})
	}
}

// parseJestSummary parses a line such as "Tests:  1 failed, 1 total".
func parseJestSummary(line string) summary {
	return parseNumbersFirst(strings.TrimSpace(after(line, ":")), ", ")
}

func (r *jestReader) readFileSummary(numbers summary) {
	r.markRunning()
	r.message = nil
	r.inTestOutput = false
	r.files += numbers["total"]
	r.failedFiles = numbers["failed"]
	if r.failedFiles > 0 {
		r.markRed()
	}
}

func (r *jestReader) readTestSummary(numbers summary) {
	if !numbers.has("total") {
		return
	}
	reported := counts{
		passed:  numbers["passed"],
		failed:  numbers["failed"],
		skipped: numbers["skipped"] + numbers["todo"],
	}
	if reported.failed > 0 {
		for _, failure := range r.unconfirmed {
			name := afterLast(failure.fullName, jestNameSeparator)
			r.addFailure(detailSection, "", name, failure.fullName).addText(failure.message.String())
		}
	}
	if r.failedFiles > reported.failed {
		// A file that failed without a failed test did not load.
		r.markBuildError()
	}
	// Without the "Test Suites" line above this one, a file may have failed to load unseen.
	startCutOff := !r.inRun
	testsUnfinished := reported.total() < numbers["total"]
	if startCutOff || testsUnfinished {
		r.markIncomplete()
	}
	r.endRun(reported)
	r.closeFailures()
	*r = jestReader{collector: r.collector}
}
