package testrun

import "strings"

const vitestNameSeparator = " > "

// vitestReader reads Vitest's default, verbose and agent reporters:
//
//	 RUN  v3.2.4 /project
//	 ❯ src/math.test.ts (1 test | 1 failed) 4ms
//	   × math > adds 3ms
//	⎯⎯⎯⎯⎯⎯ Failed Tests 1 ⎯⎯⎯⎯⎯⎯
//	 FAIL  src/math.test.ts > math > adds
//	AssertionError: expected 1 to be 2
//	 Test Files  1 failed (1)
//	      Tests  1 failed (1)
type vitestReader struct {
	collector
	// file is the test file whose tests are being listed.
	file string
	// failedFilesWithTests did load. So if one fails as a whole, a hook such as beforeAll has failed.
	failedFilesWithTests map[string]bool
	// inFailedSuites is true in the section "Failed Suites".
	inFailedSuites bool
	hookFailed     bool
	failedFiles    int
	// Vitest prints an error once under the headings of all tests that had it.
	// sharedError collects the error, and waitingMessages are the messages that get a copy.
	sharedError     excerpt
	waitingMessages []*excerpt
}

func (r *vitestReader) readLine(line string) {
	if r.inTestOutput {
		// A test's console output ends at the next empty line.
		r.inTestOutput = line != ""
		return
	}
	indent, text := splitIndent(line)
	switch {
	case indent == 1 && hasAnyPrefix(text, "RUN  v", "DEV  v"):
		r.beginRun()
	case r.inRun && hasAnyPrefix(line, "stdout | ", "stderr | "):
		r.inTestOutput = true
	case strings.HasPrefix(line, "⎯"):
		r.readDivider(strings.Trim(line, "⎯ "))
	case indent <= 1 && strings.HasPrefix(text, "FAIL  ") && containsAny(line, vitestNameSeparator, " [ "):
		r.readFailureHeading(strings.TrimPrefix(text, "FAIL  "))
	case indent <= 6 && hasAnyPrefix(text, "Test Files  ", "Tests  ", "Errors  "):
		r.readSummaryLine(text)
	case strings.HasPrefix(line, "No test files found"):
		r.endRun(counts{})
	case r.message != nil:
		r.message.addLine(line)
	case hasAnyPrefix(text, "✓ ", "× ", "❯ ", "↓ ", "□ "):
		r.readListLine(indent, text)
	}
}

// readDivider reads the title of a "⎯⎯⎯ title ⎯⎯⎯" line. Such a line also ends each error.
func (r *vitestReader) readDivider(title string) {
	r.flushSharedError()
	switch {
	case hasAnyPrefix(title, "Failed Suites", "Failed Tests"):
		r.markRed()
		r.inFailedSuites = strings.HasPrefix(title, "Failed Suites")
	case title == "Unhandled Errors":
		r.markRed()
	case title == "Startup Error":
		r.message = r.addLoadError("")
	case hasAnyPrefix(title, "Unhandled ", "Uncaught "):
		r.message = r.addRunError(title)
	}
}

// flushSharedError copies the error to each failure that it belongs to.
func (r *vitestReader) flushSharedError() {
	for _, message := range r.waitingMessages {
		message.addText(r.sharedError.String())
	}
	r.waitingMessages = nil
	r.sharedError = excerpt{}
	r.message = nil
}

// withoutVitestProject removes the project's label from "|web| a.test.ts", or from "web  a.test.ts" in color.
func withoutVitestProject(text string) string {
	text = strings.TrimSpace(text)
	if strings.HasPrefix(text, "|") {
		return after(text, "| ")
	}
	return afterLast(text, "  ")
}

// readFailureHeading reads "a.test.ts > math > adds", or "a.test.ts [ a.test.ts ]" for a whole file.
func (r *vitestReader) readFailureHeading(title string) {
	if !r.sharedError.isEmpty() {
		r.flushSharedError()
	}
	file, fullName, hasName := strings.Cut(title, vitestNameSeparator)
	file = withoutVitestProject(before(file, " [ "))

	var message *excerpt
	switch {
	case !hasName && !r.failedFilesWithTests[file]:
		message = r.addLoadError(file)
	case !hasName || r.inFailedSuites:
		message = r.addRunError(title)
		r.hookFailed = true
	default:
		message = r.addFailure(detailSection, file, afterLast(fullName, vitestNameSeparator), fullName)
	}
	if message != nil {
		r.waitingMessages = append(r.waitingMessages, message)
	}
	r.message = &r.sharedError
}

// readListLine reads a line that starts with a mark. It names a file, a suite or a test.
func (r *vitestReader) readListLine(indent int, text string) {
	mark, title, _ := strings.Cut(text, " ")
	title, _ = cutDuration(title)
	if indent != 1 {
		isSuite := mark == "❯" || endsWithTestCount(title)
		if r.file != "" && !isSuite {
			r.addResult(mark, r.file, title)
		}
		return
	}

	// The verbose reporter names the file on each test's line.
	file, fullName, hasName := strings.Cut(title, vitestNameSeparator)
	if hasName && isJavaScriptFile(file) {
		r.markRunning()
		r.addResult(mark, withoutVitestProject(file), fullName)
		return
	}
	r.readFileLine(mark, title)
}

func (r *vitestReader) addResult(mark, file, fullName string) {
	state := Skipped
	switch mark {
	case "✓":
		state = Passed
	case "×":
		state = Failed
	}
	r.named.add(state)
	r.listTest(file, afterLast(fullName, vitestNameSeparator), fullName, state)
	// The file's own line has counted the tests below it.
	if file != r.file {
		r.addModule(file, countOf(state))
	}
}

// endsWithTestCount recognizes a suite's title, such as "math (3)".
func endsWithTestCount(title string) bool {
	_, rest, ok := cutNumber(afterLast(title, " ("))
	return ok && rest == ")"
}

// readFileLine reads a title such as "a.test.ts (2 tests | 1 failed)".
func (r *vitestReader) readFileLine(mark, title string) {
	inParentheses := before(afterLast(title, " ("), ")")
	numbers := parseNumbersFirst(inParentheses, " | ")
	if !numbers.has("test") {
		return
	}
	r.markRunning()
	r.file = ""
	if file, _, ok := cutLast(title, " ("); ok {
		r.file = withoutVitestProject(file)
	}
	skipped := numbers["skipped"] + numbers["todo"]
	r.addModule(r.file, counts{passed: numbers["test"] - numbers["failed"] - skipped, skipped: skipped})

	fileFailed := mark == "❯"
	if !fileFailed {
		return
	}
	r.markRed()
	if numbers["test"] > 0 && len(r.failedFilesWithTests) < maxFailures {
		if r.failedFilesWithTests == nil {
			r.failedFilesWithTests = map[string]bool{}
		}
		r.failedFilesWithTests[clip(r.file)] = true
	}
}

// readSummaryLine reads text such as "Tests  1 failed | 2 passed (3)".
func (r *vitestReader) readSummaryLine(text string) {
	label, results, _ := strings.Cut(text, "  ")
	numbers := parseNumbersFirst(before(results, " ("), " | ")
	if label == "Errors" && numbers["error"] > 0 {
		r.markRed()
		return
	}
	total, _, hasTotal := cutNumber(afterLast(results, " ("))
	hasCounts := numbers != nil && hasTotal && strings.HasSuffix(results, ")")
	if !hasCounts && results != "no tests" {
		return
	}

	r.flushSharedError()
	reported := counts{
		passed:  numbers["passed"] + numbers["expected fail"],
		failed:  numbers["failed"],
		skipped: numbers["skipped"] + numbers["todo"],
	}
	if reported.total() < total {
		// The other tests or files never finished.
		r.markIncomplete()
	}
	if label == "Test Files" {
		r.readFileCounts(reported)
	} else {
		r.readTestCounts(reported)
	}
}

func (r *vitestReader) readFileCounts(files counts) {
	r.markRunning()
	r.failedFiles = files.failed
	if files.failed > 0 {
		r.markRed()
	}
}

func (r *vitestReader) readTestCounts(tests counts) {
	if !r.inRun {
		// Without the "Test Files" line above this one, a file may have failed to load unseen.
		r.markIncomplete()
	}
	// A file that failed without a failed test did not load, unless a hook failed. That skips the file's tests.
	mayBeHook := r.hookFailed || tests.skipped > 0
	if r.failedFiles > tests.failed && !mayBeHook {
		r.markBuildError()
	}
	r.endRun(tests)
	r.closeFailures()
	*r = vitestReader{collector: r.collector}
}

func (r *vitestReader) finish() {
	r.flushSharedError()
}
