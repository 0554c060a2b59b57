package testrun

import "strings"

// cargoReader reads cargo test, which prints a run like this for each test binary:
//
//	     Running unittests src/lib.rs (target/debug/deps/math-1a2b)
//	running 1 test
//	test tests::adds ... FAILED
//	failures:
//	---- tests::adds stdout ----
//	thread 'tests::adds' panicked at src/lib.rs:9:5:
//	failures:
//	    tests::adds
//	test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 0 filtered out; finished in 0.00s
type cargoReader struct {
	collector
	// target is the source file of the binary that is running, if cargo names it.
	target string
	// Binaries are announced on stderr and end on stdout. The order may be lost, so only the numbers are compared.
	binariesAnnounced, binariesEnded int
	// enoughToJudge is false if all that is left of the output may be its last binary, which often has no tests.
	enoughToJudge bool
	// inRecap is true after "failures:", and inSuccesses after the "successes:" of --show-output.
	inRecap, inSuccesses bool
	// diagnostics has the compiler errors and panics that belong to no failure yet.
	diagnostics excerpt
}

func (r *cargoReader) readLine(line string) {
	_, text := splitIndent(line)
	switch {
	case strings.HasPrefix(line, "test result: "):
		r.readSummary(line)
	case line == "successes:" && !r.inTestOutput:
		r.inSuccesses = true
		r.message = nil
	case !r.inSuccesses && strings.HasPrefix(line, "---- ") && strings.HasSuffix(line, " stdout ----"):
		r.readFailureHeading(line)
	case line == "failures:":
		r.inRecap = true
		r.inSuccesses = false
		r.inTestOutput = false
		r.message = nil
	case r.inTestOutput:
		r.message.addLine(line)
	case r.inRecap && strings.HasPrefix(line, "    "):
		r.addFailedTest(recapSection, text)
	case isCargoRunStart(line):
		r.completeFailures()
		r.reportUnclosedBuildError()
		r.beginRun()
		r.inRecap = false
	case announcesCargoTestBinary(line), strings.HasPrefix(line, "   Doc-tests "):
		r.readAnnouncement(text)
	case strings.HasPrefix(line, "    Finished `test`"):
		r.enoughToJudge = true
	case strings.HasPrefix(line, "test ") && strings.Contains(line, " ... "):
		r.readTestResult(strings.TrimPrefix(line, "test "))
	case strings.HasSuffix(line, " --- FAILED"): // With --quiet.
		r.addFailedTest(listSection, strings.TrimSuffix(line, " --- FAILED"))
	case r.inRun && strings.HasPrefix(line, "thread '") && strings.Contains(line, " panicked at "):
		r.startDiagnostic(line)
	case strings.HasPrefix(line, "error"):
		r.readError(line)
	case strings.HasPrefix(line, "warning"):
		r.message = nil
	case line == "" && r.message == &r.diagnostics:
		r.message = nil
	default:
		if line != "" {
			r.inRecap = false
		}
		r.message.addLine(line)
	}
}

// isCargoRunStart recognizes "running 3 tests".
func isCargoRunStart(line string) bool {
	rest, found := strings.CutPrefix(line, "running ")
	return found && parseNumbersFirst(rest, ",").has("test")
}

// announcesCargoTestBinary recognizes a "Running" line, except the compiler commands that -v prints that way too.
func announcesCargoTestBinary(line string) bool {
	command, found := strings.CutPrefix(line, "     Running ")
	return found && containsAny(command, "deps/", `deps\`) && !strings.Contains(command, " --crate-name ")
}

// readAnnouncement reads a "Running" or "Doc-tests" line.
func (r *cargoReader) readAnnouncement(text string) {
	r.completeFailures()
	r.binariesAnnounced++
	r.recognized = true
	r.target = ""
	if !strings.HasPrefix(text, "Running ") {
		return
	}
	r.enoughToJudge = true
	// With -v, the line has a command in place of the source file.
	isCommand := strings.HasPrefix(text, "Running `")
	if !isCommand {
		r.target = afterLast(before(text, " ("), " ")
		r.addModule(r.target, counts{})
	}
}

// splitName splits a test's printed name. The name of a doc-test, "src/lib.rs - add (line 3)", has its file.
func (r *cargoReader) splitName(printed string) (module, name, fullName string) {
	fullName = strings.TrimSuffix(printed, " - should panic")
	stem, _, isDocTest := strings.Cut(fullName, ".rs - ")
	if isDocTest {
		return stem + ".rs", fullName, fullName
	}
	return r.target, afterLast(fullName, "::"), fullName
}

// addFailedTest leaves the module empty, for completeFailures to set.
func (r *cargoReader) addFailedTest(in section, printed string) *excerpt {
	_, name, fullName := r.splitName(printed)
	return r.addFailure(in, "", name, fullName)
}

// readFailureHeading reads "---- tests::adds stdout ----", which the test's own output follows.
func (r *cargoReader) readFailureHeading(line string) {
	r.inRecap = false
	r.inTestOutput = r.inRun && r.countsSoFar().failed > 0
	printed := strings.TrimPrefix(line, "---- ")
	printed = strings.TrimSuffix(printed, " stdout ----")
	r.message = r.addFailedTest(detailSection, printed)
}

// readTestResult reads "tests::adds ... ok".
func (r *cargoReader) readTestResult(text string) {
	printed, result, _ := strings.Cut(text, " ... ")
	module, name, fullName := r.splitName(printed)
	switch {
	case result == "ok":
		r.addTest(module, name, fullName, Passed)
	case strings.HasPrefix(result, "ignored"):
		r.addTest(module, name, fullName, Skipped)
	case strings.HasPrefix(result, "FAILED"):
		r.addFailedTest(listSection, printed)
	case strings.HasPrefix(result, "error: test failed"):
		// The binary died in this test, and cargo printed its error on the same line.
		r.message = r.addFailedTest(listSection, printed)
	default:
		return
	}
	r.markRunning()
}

// readSummary reads a binary's "test result:" line.
func (r *cargoReader) readSummary(line string) {
	result, rest, _ := strings.Cut(after(line, ": "), ". ")
	numbers := parseNumbersFirst(before(rest, "; finished"), "; ")
	// A binary that is printing its failures cannot end with "ok", so a test printed such a line.
	printedByTest := r.inTestOutput && result == "ok"
	if !numbers.has("failed") || printedByTest {
		r.message.addLine(line)
		return
	}

	if result != "ok" {
		r.markRed()
	}
	r.completeFailures()
	hasTests := numbers["passed"]+numbers["ignored"]+numbers["filtered out"] > 0
	if r.sawSummary || hasTests {
		r.enoughToJudge = true
	}
	r.endRun(counts{passed: numbers["passed"], failed: numbers["failed"], skipped: numbers["ignored"]})
	r.binariesEnded++
	r.inRecap = false
	r.inSuccesses = false
	r.diagnostics = excerpt{}
}

// completeFailures gives the current binary's failures their files and any missing messages.
func (r *cargoReader) completeFailures() {
	for _, failure := range r.openFailures() {
		// With --nocapture, the panics come before the results.
		thread := "thread '" + failure.fullName + "'"
		_, panicText, found := strings.Cut(r.diagnostics.String(), thread)
		if found && failure.message.isEmpty() {
			failure.message.addText(thread + before(panicText, "\nthread '"))
		}

		// The file in the message is more exact than the binary's main file.
		module, _, _ := r.splitName(failure.fullName)
		file := fileInMessage(failure.message.String(), ".rs")
		if file != "" && module == r.target {
			module = file
		}
		failure.module = clip(module)
	}
	r.closeFailures()
}

// readError reads a line that starts with "error", from cargo or from the compiler.
func (r *cargoReader) readError(line string) {
	endsBuild := hasAnyPrefix(line,
		"error: could not compile ", "error: failed to parse manifest", "error: failed to run custom build")
	endsTests := hasAnyPrefix(line, "error: test failed", "error: doctest failed") ||
		containsAny(line, " target failed:", " targets failed:")

	switch {
	case endsBuild:
		// One set of errors can fail several targets, and each prints such a line.
		isRepeat := r.buildError && r.diagnostics.isEmpty()
		if !isRepeat {
			r.diagnostics.addLine(line)
			r.reportBuildError()
		}
	case endsTests:
		r.markRed()
		if r.inRun {
			// The binary died before its summary.
			r.message = r.addRunError(r.diagnostics.String() + "\n" + line)
		}
	case hasAnyPrefix(line, "error[E", "error: "):
		r.startDiagnostic(line)
	}
}

func (r *cargoReader) startDiagnostic(line string) {
	r.message = &r.diagnostics
	r.message.addLine(line)
}

// reportBuildError turns the diagnostics into a load error.
func (r *cargoReader) reportBuildError() {
	text := r.diagnostics.String()
	r.addLoadError(fileInMessage(text, ".rs")).addText(text)
	r.diagnostics = excerpt{}
	r.message = nil
}

// reportUnclosedBuildError reports compiler errors whose "could not compile" line was cut off.
func (r *cargoReader) reportUnclosedBuildError() {
	if r.inRun {
		return
	}
	text := r.diagnostics.String()
	hasErrorCode := strings.Contains(text, "error[E")
	// A syntax error has no code, but it points into the source.
	pointsIntoSource := strings.Contains(text, " --> ") && fileInMessage(text, ".rs") != ""
	if hasErrorCode || pointsIntoSource {
		r.reportBuildError()
	}
}

func (r *cargoReader) finish() {
	r.completeFailures()
	r.reportUnclosedBuildError()
	if !r.enoughToJudge || r.binariesAnnounced > r.binariesEnded {
		r.markIncomplete()
	}
}
