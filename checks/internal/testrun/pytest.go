package testrun

import "strings"

// pytestReader reads pytest's default, quiet, verbose and xdist output:
//
//	====== test session starts ======
//	test_math.py .F            [100%]
//	=========== FAILURES ============
//	___________ test_add ____________
//	E   assert 1 == 2
//	==== short test summary info ====
//	FAILED test_math.py::test_add - assert 1 == 2
//	== 1 failed, 1 passed in 0.01s ==
type pytestReader struct {
	collector
	// sectionTitle is the title of the current "=== title ===" section. It is empty while the tests run.
	sectionTitle string
	// file is that of the last row of progress marks, which may go on in the next line.
	file string
	// filesInProgress is the number of modules that were listed while the tests ran.
	filesInProgress int
	// startedWithBanner is true after "test session starts". Then only a banner can be the summary.
	startedWithBanner bool
	// inCapturedOutput is true in what a test printed, which is not part of its message.
	inCapturedOutput bool
	// uncollectedFiles did not load. The summary counts them as errors, but they are not tests.
	uncollectedFiles map[string]bool
	// collectionErrors is the number of such files according to pytest.
	collectionErrors int
}

func (r *pytestReader) readLine(line string) {
	switch {
	case startsAndEndsWith(line, "=") && strings.Contains(line, "= "):
		r.readBanner(strings.Trim(line, "= "))
	case startsWithDigit(line) || strings.HasPrefix(line, "no tests ran"):
		// With -q, the summary has no banner.
		wasSummary := !r.startedWithBanner && r.trySummary(line)
		if !wasSummary {
			r.readOtherLine(line)
		}
	case isPytestFailureHeading(line):
		r.readFailureHeading(line)
	case startsAndEndsWith(line, "!!!") && containsAny(line, "Interrupt", "stopping after", "Exit: "):
		r.readInterruption(strings.Trim(line, "! "))
	case strings.HasPrefix(line, "(to show a full traceback on KeyboardInterrupt"):
		r.markRed()
	case strings.HasPrefix(line, "ImportError while loading conftest "):
		file := strings.Trim(after(line, "conftest "), "'.")
		r.message = r.addLoadError(file)
	case strings.HasPrefix(line, "INTERNALERROR>") && r.message == nil:
		r.message = r.addRunError(line)
	default:
		r.readOtherLine(line)
	}
}

// isPytestFailureHeading recognizes "___ test_add ___", but not the "_ _ _ _" between two stack frames.
func isPytestFailureHeading(line string) bool {
	return startsAndEndsWith(line, "_") && !consistsOf(line, "_ ") && strings.Contains(line, "_ ")
}

func (r *pytestReader) inFailureSection() bool {
	return r.sectionTitle == "FAILURES" || r.sectionTitle == "ERRORS"
}

func (r *pytestReader) readOtherLine(line string) {
	if strings.HasPrefix(line, "-") && strings.Contains(line, "- Captured ") {
		r.inCapturedOutput = true
		r.inTestOutput = r.inRun
		return
	}
	// With xdist, a failure's message starts with a line about the worker.
	namesWorker := r.message != nil && strings.HasPrefix(line, "[gw")
	if r.inCapturedOutput || namesWorker {
		return
	}
	if hasAnyPrefix(line, "FAILED ", "ERROR ") && r.tryRecapLine(line) {
		return
	}
	if r.sectionTitle == "short test summary info" {
		r.countRecapLine(line)
	}
	if r.message != nil {
		r.message.addLine(line)
		return
	}
	if r.sectionTitle != "" {
		return
	}
	if strings.HasSuffix(line, "%]") || strings.Contains(line, ".py") {
		r.readProgress(line)
	}
}

// readBanner reads the title of a "=== title ===" line.
func (r *pytestReader) readBanner(title string) {
	switch title {
	case "test session starts":
		if r.inCapturedOutput {
			// A test ran pytest itself.
			return
		}
		r.beginRun()
		r.startedWithBanner = true
		r.sectionTitle = ""
	case "FAILURES", "ERRORS", "short test summary info", "warnings summary", "PASSES", "XFAILURES", "XPASSES":
		r.markRunning()
		r.sectionTitle = title
		r.filesInProgress = len(r.modules.all)
		r.inCapturedOutput = false
		r.message = nil
		r.inTestOutput = r.inFailureSection()
		if r.inFailureSection() {
			r.markRed()
		}
	default:
		r.trySummary(title)
	}
}

// trySummary reads text such as "1 failed, 1 passed in 0.01s", and tells whether it was the run's summary.
func (r *pytestReader) trySummary(text string) bool {
	results, duration, _ := strings.Cut(text, " in ")
	unit := strings.TrimLeft(duration, digits+".")
	if !startsWithDigit(duration) || !hasAnyPrefix(unit, "s", " seconds") {
		return false
	}
	numbers := parseNumbersFirst(results, ", ")
	hasKnownLabel := numbers.has("passed", "failed", "skipped", "deselected", "xfailed", "xpassed", "error", "warning")
	if results != "no tests ran" && !hasKnownLabel {
		return false
	}
	// Compilers and linters also print "2 warnings in 1s".
	onlyWarnings := len(numbers) == 1 && numbers.has("warning")
	if onlyWarnings && !r.inRun {
		return false
	}
	failed := numbers["failed"] + numbers["error"]
	// A run that is printing its failures cannot end without one, so a test printed this line.
	if failed == 0 && r.inFailureSection() && r.inCapturedOutput {
		return false
	}

	if failed > 0 {
		r.markRed()
	}
	r.sourceExtensions = []string{".py"}
	filesNotLoaded := max(r.collectionErrors, len(r.uncollectedFiles))
	r.endRun(counts{
		passed:  numbers["passed"] + numbers["xpassed"],
		failed:  failed - filesNotLoaded,
		skipped: numbers["skipped"] + numbers["xfailed"],
	})
	r.closeFailures()
	*r = pytestReader{collector: r.collector}
	return true
}

// readInterruption reads the title of a "!!! title !!!" line.
func (r *pytestReader) readInterruption(title string) {
	count, _, hasCount := cutNumber(after(title, "Interrupted: "))
	switch {
	case hasCount && strings.HasSuffix(title, "during collection"):
		r.markBuildError()
		r.collectionErrors = count
	case strings.Contains(title, "stopping after"): // With -x or --maxfail.
		r.markRed()
	default:
		r.addRunError(title)
	}
	r.message = nil
}

func (r *pytestReader) readFailureHeading(line string) {
	title := strings.TrimRight(after(line, " "), "_")
	title = strings.TrimSuffix(title, " ")
	if file, ok := strings.CutPrefix(title, "ERROR collecting "); ok {
		r.message = r.addUncollectedFile(file)
		r.inCapturedOutput = false
		return
	}
	// If the section's banner was cut off, the title itself must look like a test's.
	bannerCutOff := r.sectionTitle == "" && containsAny(title, "test_", "ERROR at ")
	if !r.inFailureSection() && !bannerCutOff {
		return
	}
	if strings.HasPrefix(title, "ERROR at ") { // "ERROR at setup of test_add"
		title = after(title, " of ")
	}
	r.markRunning()
	r.sourceExtensions = []string{".py"}
	r.inCapturedOutput = false
	r.message = r.addFailure(detailSection, "", pytestName(title, "."), title)
}

// pytestName removes the file and the classes from a test's ID.
// It keeps the [parameters] whole, because they may contain the separator.
func pytestName(id, separator string) string {
	function := before(id, "[")
	parameters := id[len(function):]
	return afterLast(function, separator) + parameters
}

// addUncollectedFile records a file that did not load. It returns nil if the file is known already.
func (r *pytestReader) addUncollectedFile(file string) *excerpt {
	if r.uncollectedFiles[file] || len(r.uncollectedFiles) == maxListed {
		return nil
	}
	if r.uncollectedFiles == nil {
		r.uncollectedFiles = map[string]bool{}
	}
	r.uncollectedFiles[clip(file)] = true
	return r.addLoadError(file)
}

// tryRecapLine reads "FAILED a.py::test_add - reason" or "ERROR a.py - reason", and tells whether it was one.
func (r *pytestReader) tryRecapLine(line string) bool {
	word, rest, _ := strings.Cut(line, " ")
	id, reason := splitPytestRecap(rest)
	file, _, namesTest := strings.Cut(id, "::")
	isPythonFile := strings.HasSuffix(file, ".py")
	// Plugins run tests from other files too, but those are believed only inside one of pytest's sections.
	isTestFile := isPythonFile || r.sectionTitle != ""

	switch {
	case namesTest && isTestFile:
		r.addFailure(recapSection, file, pytestName(id, "::"), id).addText(reason)
	case word == "ERROR" && isPythonFile && !strings.Contains(file, " "):
		r.addUncollectedFile(file).addText(reason)
	default:
		return false
	}
	r.markRunning()
	r.message = nil
	return true
}

// countRecapLine reads "SKIPPED [2] a.py:3: reason" or "PASSED a.py::test_add", unless the progress had that file.
func (r *pytestReader) countRecapLine(line string) {
	var n counts
	word, location, _ := strings.Cut(line, " ")
	switch word {
	case "SKIPPED":
		n.skipped, location, _ = cutNumber(strings.TrimPrefix(location, "["))
	case "PASSED":
		n.passed = 1
	default:
		return
	}
	file := before(strings.TrimPrefix(location, "] "), ":")
	if index, isListed := r.modules.indexByID[file]; !isListed || index >= r.filesInProgress {
		r.addModule(file, n)
	}
}

// splitPytestRecap splits "id - reason". The [parameters] in the ID may contain " - " too.
func splitPytestRecap(text string) (id, reason string) {
	id = before(text, " - ")
	if strings.Contains(id, "[") {
		// The added separator also finds a bracket at the end of the text.
		bracket := strings.Index(text+" - ", "] - ")
		if bracket >= 0 {
			id = text[:bracket+1]
		}
	}
	reason = strings.TrimPrefix(text[len(id):], " - ")
	return id, reason
}

// readProgress reads a line that is printed while the tests run. These are the forms:
//
//	a.py ..F [ 50%]
//	a.py::test_add PASSED [ 50%]
//	[gw0] [ 50%] PASSED a.py::test_add
func (r *pytestReader) readProgress(line string) {
	if strings.HasPrefix(line, "[gw") {
		word, id, _ := strings.Cut(after(line, "%] "), " ")
		r.addResult(strings.TrimSpace(id), word)
		return
	}
	hasPercentage := strings.HasSuffix(line, "%]")
	if hasPercentage {
		results, _, found := cutLast(line, "[")
		if !found {
			return
		}
		line = strings.TrimSpace(results)
	}
	if strings.Contains(line, ".py::") {
		r.readVerboseResult(line)
	} else if hasPercentage || r.inRun {
		r.readProgressMarks(line)
	}
}

func (r *pytestReader) readVerboseResult(text string) {
	for _, word := range [...]string{"PASSED", "FAILED", "ERROR", "SKIPPED", "XFAIL", "XPASS"} {
		if id, _, ok := cutLast(text, " "+word); ok {
			r.addResult(id, word)
			return
		}
	}
}

// readProgressMarks reads "a.py ..F", or only "..F".
func (r *pytestReader) readProgressMarks(text string) {
	stem, row, namesFile := strings.Cut(text, ".py ")
	if !namesFile {
		row = text
	}
	if row == "" || !consistsOf(row, ".FEsxX") {
		// With -s, what the tests print is mixed with the marks.
		r.file = ""
		return
	}
	r.markRunning()
	if namesFile {
		r.file = clip(stem + ".py")
	}
	r.countProgressMarks(r.file, row, progressMarks{passed: ".X", failed: "FE", skipped: "sx"})
}

func (r *pytestReader) addResult(id, word string) {
	var state State
	switch word {
	case "PASSED", "XPASS":
		state = Passed
	case "FAILED", "ERROR":
		state = Failed
	case "SKIPPED", "XFAIL":
		state = Skipped
	default:
		return
	}
	r.markRunning()
	r.addTest(before(id, "::"), pytestName(id, "::"), id, state)
}
