package testrun

import "strings"

// phpunitReader reads PHPUnit 9 to 12:
//
//	PHPUnit 9.6.0 by Sebastian Bergmann and contributors.
//	.F                          2 / 2 (100%)
//	There was 1 failure:
//	1) MathTest::testAdd
//	Failed asserting that 1 is 2.
//	FAILURES!
//	Tests: 2, Assertions: 2, Failures: 1.
type phpunitReader struct {
	collector
	// testsStarted is true after a row of progress marks. Then a fatal error is not a load error.
	testsStarted bool
	// sawSectionHeading is true after any "There was" line.
	sawSectionHeading bool
	// inFailures is true in a section of failures or errors, not of warnings or skipped tests.
	inFailures bool
	// inRecap is true where --testdox repeats the tests that did not pass.
	inRecap bool
	// warningsAreSkips is true up to version 9, where a test with a warning has not passed.
	warningsAreSkips bool
	// runnerWarnings are about files and classes that did not run. From version 10 on, they fail the run.
	runnerWarnings *excerpt
	// unconfirmed has the tests whose section's heading was cut off. They count if the summary shows failures.
	unconfirmed []*entry
}

func (r *phpunitReader) readLine(line string) {
	title, isNumbered := numberedTitle(line)
	switch {
	case strings.HasPrefix(line, "PHPUnit ") && strings.Contains(line, " by Sebastian Bergmann"):
		r.beginRun()
		r.sourceExtensions = []string{".php"}
		r.testsStarted = false
	case hasAnyPrefix(line, "There was ", "There were ") && strings.HasSuffix(line, ":"):
		r.readSectionHeading(line)
	case isNumbered && startsWithDigit(line) && r.namesTest(title):
		r.readTestHeading(title)
	case line == "FAILURES!" || line == "ERRORS!":
		r.markRed()
		r.message = nil
	case line == "WARNINGS!" && r.runnerWarnings != nil:
		r.addRunError(r.runnerWarnings.String())
	case line == "WARNINGS!":
		r.warningsAreSkips = true
	case strings.HasPrefix(line, "OK (") && strings.Contains(line, " assertion"):
		// "OK (2 tests, 2 assertions)"
		results := strings.Trim(strings.TrimPrefix(line, "OK "), "()")
		r.endAndReset(counts{passed: parseNumbersFirst(results, ", ")["test"]})
	case strings.HasPrefix(line, "Tests: ") && strings.Contains(line, ", Assertions: ") && strings.HasSuffix(line, "."):
		r.readSummary(line)
	case line == "No tests executed!":
		r.endAndReset(counts{})
	case r.isFatalError(line):
		r.readFatalError(line)
	case r.inRun && strings.HasPrefix(line, "Error in bootstrap script"):
		r.message = r.addLoadError("")
		r.message.addLine(line)
	case r.isProgress(line):
		r.markRunning()
		r.testsStarted = true
		r.countProgressMarks("", before(line, " "), progressMarks{passed: ".RDN", failed: "FE", skipped: "SI"})
	case line == "Summary of non-successful tests:":
		r.inRecap = true
	case r.inRun && hasAnyPrefix(line, " ✔ ", " ✘ "):
		r.readTestdoxResult(line)
	case line != "--" && !strings.HasPrefix(line, "#"):
		// "--" separates two sections, and "#" starts a frame of PHP's own stack trace.
		r.message.addLine(line)
	}
}

// isProgress recognizes a line such as ".F   2 / 2 (100%)".
func (r *phpunitReader) isProgress(line string) bool {
	if !strings.HasSuffix(line, "%)") || !strings.Contains(line, " / ") {
		// The last row has no counter if a whole class was skipped.
		return r.inRun && strings.Contains(line, ".") && consistsOf(line, ".S")
	}
	row := before(line, " ")
	return row != "" && consistsOf(row, ".FEWRSIDN")
}

// readSectionHeading reads a line such as "There were 2 failures:".
func (r *phpunitReader) readSectionHeading(line string) {
	afterVerb := after(strings.TrimPrefix(line, "There "), " ")
	numbers := parseNumbersFirst(strings.TrimSuffix(afterVerb, ":"), ",")
	r.inFailures = numbers.has("failure", "error", "PHPUnit error")
	r.sawSectionHeading = true
	r.message = nil
	if numbers.has("PHPUnit test runner warning") {
		r.runnerWarnings = &excerpt{}
		r.message = r.runnerWarnings
	}
}

// namesTest also accepts a class alone, which is how an error in setUpBeforeClass is named.
func (r *phpunitReader) namesTest(title string) bool {
	return strings.Contains(title, "::") || (r.inFailures && !strings.Contains(title, " "))
}

// readTestHeading reads a title such as "MathTest::testAdd".
func (r *phpunitReader) readTestHeading(title string) {
	switch {
	case r.inFailures:
		r.markRunning()
		r.message = r.addFailedTest(title)
	case !r.sawSectionHeading && len(r.unconfirmed) < maxFailures:
		r.message = &excerpt{}
		r.unconfirmed = append(r.unconfirmed, &entry{fullName: clip(title), message: r.message})
	default:
		r.message = nil
	}
}

func (r *phpunitReader) addFailedTest(fullName string) *excerpt {
	r.sourceExtensions = []string{".php"}
	return r.addFailure(detailSection, "", after(fullName, "::"), fullName)
}

// readTestdoxResult reads a line of --testdox, such as " ✔ Adds numbers".
func (r *phpunitReader) readTestdoxResult(line string) {
	mark, name, _ := strings.Cut(strings.TrimPrefix(line, " "), " ")
	switch {
	case mark == "✔":
		r.message = nil
		r.addTest("", name, name, Passed)
	case r.inRecap:
		r.message = r.addFailure(recapSection, "", name, name)
	default:
		r.message = r.addFailure(listSection, "", name, name)
	}
}

func (r *phpunitReader) isFatalError(line string) bool {
	// Inside a run, the error may follow progress marks on the same line.
	if r.inRun && strings.Contains(line, "PHP Fatal error:") {
		return true
	}
	return hasAnyPrefix(line,
		"PHP Fatal error:", "PHP Parse error:", "Fatal error: ", "Parse error: ", "An error occurred inside PHPUnit")
}

func (r *phpunitReader) readFatalError(line string) {
	r.sourceExtensions = []string{".php"}
	// PHP may print one error twice, to stdout and to stderr. The second joins the message of the first.
	if r.message == nil {
		r.message = r.addFatalError(line)
	}
	r.message.addLine(line)
}

// addFatalError records an error of the run if tests have started, and a load error if not.
func (r *phpunitReader) addFatalError(line string) *excerpt {
	followsProgressMarks := hasAnyPrefix(line, ".", "F", "E") && !strings.HasPrefix(line, "Fatal")
	if r.testsStarted || followsProgressMarks {
		return r.addRunError("")
	}
	// The line ends with "in a.php on line 3" or "in a.php:3".
	location := before(afterLast(line, " in "), " on line ")
	file := withoutLineNumber(location)
	if !strings.HasSuffix(file, ".php") {
		file = ""
	}
	return r.addLoadError(file)
}

func (r *phpunitReader) readSummary(line string) {
	numbers := parseLabelsFirst(line, ": ")
	failed := numbers["Failures"] + numbers["Errors"]
	skipped := numbers["Skipped"] + numbers["Incomplete"]
	if r.warningsAreSkips {
		skipped += numbers["Warnings"]
	}
	confirmed := r.unconfirmed[:min(len(r.unconfirmed), failed)]
	for _, failure := range confirmed {
		r.addFailedTest(failure.fullName).addText(failure.message.String())
	}
	if numbers.has("Warnings", "Risky", "Deprecations", "Notices") {
		r.doubt = "PHPUnit found issues, which its settings may count as failures"
	}
	// A class that is skipped as a whole counts as skipped, but not among the tests.
	notFailed := numbers["Tests"] - failed
	passed := max(notFailed-skipped, min(r.progress.passed, notFailed))
	r.endAndReset(counts{passed: passed, failed: failed, skipped: skipped})
}

func (r *phpunitReader) endAndReset(reported counts) {
	r.endRun(reported)
	*r = phpunitReader{collector: r.collector}
}
