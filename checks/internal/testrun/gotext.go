package testrun

import "strings"

// goTextReader reads go test, with or without -v:
//
//	=== RUN   TestAdd
//	    add_test.go:9: got 1, want 2
//	--- FAIL: TestAdd (0.00s)
//	FAIL
//	FAIL    example.com/a   0.01s
type goTextReader struct {
	collector
	pkg    goPackage
	builds goBuilds
	// possibleFailure is a failure or panic that was printed inside a running test.
	// If that test ends, it was only the test's own output.
	possibleFailure string
	// inTimeoutReport is true in the list of running tests that follows a timeout's panic.
	inTimeoutReport bool
	// noTestsMatched is true after the warning that no test ran. Without a package argument, "ok" follows it.
	noTestsMatched bool
	// ranBenchmarks is true if any package ran a benchmark.
	ranBenchmarks bool
}

func (r *goTextReader) readLine(line string) {
	if r.inTimeoutReport {
		r.readTimeoutReport(line)
	}
	handled := r.tryTestEvent(line) || r.tryTestResult(line) || r.tryPackageResult(line)
	if !handled {
		r.readOtherLine(line)
	}
	r.inTestOutput = len(r.pkg.running) > 0
}

// tryTestEvent reads a line such as "=== RUN   TestAdd", and tells whether it was one.
func (r *goTextReader) tryTestEvent(line string) bool {
	event, found := strings.CutPrefix(line, "=== ")
	if !found {
		return false
	}
	verb, name, _ := strings.Cut(event, " ")
	name = strings.TrimSpace(name)
	switch verb {
	case "RUN", "CONT":
		r.markRunning()
		test := r.pkg.startTest(name)
		r.message = r.pkg.outputOf(test)
	case "NAME":
		r.message = r.pkg.outputOf(r.pkg.running[name])
	case "PAUSE":
		r.pkg.setPaused(name, true)
	default:
		return false
	}
	return true
}

// tryTestResult reads a line such as "--- FAIL: TestAdd (0.00s)", and tells whether it was one.
func (r *goTextReader) tryTestResult(line string) bool {
	if !strings.HasSuffix(line, "s)") {
		return false
	}
	// The result starts in the middle of the line if the test's output did not end with a newline.
	_, result, found := cutLast(line, "--- ")
	word, rest, _ := strings.Cut(result, ": ")
	state := goState(word)
	name, hasDuration := cutDuration(rest)
	if !found || state == noState || !hasDuration {
		return false
	}

	isRunning := r.pkg.running[name] != nil
	isSubtest := strings.Contains(name, "/")
	if line[0] == ' ' && !isSubtest && !isRunning {
		// Only a subtest's result is indented, so a test has logged this line.
		return false
	}
	if r.inTestOutput && !isRunning {
		if state == Failed {
			r.possibleFailure = line
		}
		return false
	}

	r.markRunning()
	test := r.pkg.endTest(&r.collector, name, state)
	r.message = nil
	if state == Failed {
		// Without -v, a test's output follows its result.
		r.message = &test.output
	}
	if len(r.pkg.running) == 0 {
		r.possibleFailure = ""
	}
	return true
}

// tryPackageResult reads a package's last line, and tells whether it was one. These are the forms:
//
//	ok      example.com/a   0.01s
//	ok      example.com/a   (cached) [no tests to run]
//	?       example.com/a   [no test files]
//	        example.com/a   coverage: 0.0% of statements
//	FAIL    example.com/a   0.01s
//	FAIL    example.com/a   [build failed]
//
// Go separates the fields with tabs, but a terminal may turn them into spaces.
func (r *goTextReader) tryPackageResult(line string) bool {
	if !hasAnyPrefix(line, "ok ", "ok\t", "FAIL", "? ", "?\t", "\t") {
		return false
	}
	if line[0] == '\t' && !strings.Contains(line, "\tcoverage: ") {
		return false
	}
	fields := strings.Fields(line)
	if len(fields) < 3 {
		return false
	}
	state := goState(fields[0])
	id := fields[1]
	detail := fields[2]
	hasDuration := isGoDuration(detail)
	buildFailed := detail == "[build" || detail == "[setup"
	hasKnownDetail := hasDuration || detail == "(cached)" || detail == "[no"

	switch {
	case state == Failed && buildFailed:
		r.builds.addFailedPackage(&r.collector, id)
		r.message = nil
	case state == Failed && hasDuration:
		// This is believed even inside a test, because a crash leaves its test running.
		r.endPackage(id, Failed)
	case r.inTestOutput:
		return false
	case fields[1] == "coverage:":
		r.endPackage(fields[0], Skipped)
	case state == noState || !hasKnownDetail:
		return false
	case strings.Contains(line, "[no") || r.noTestsMatched:
		r.endPackage(id, Skipped)
	default:
		r.endPackage(id, state)
	}
	return true
}

// isGoDuration recognizes a word such as "0.01s".
func isGoDuration(word string) bool {
	return startsWithDigit(word) && strings.Contains(word, ".") && strings.TrimLeft(word, digits+".") == "s"
}

func (r *goTextReader) endPackage(id string, state State) {
	r.pkg.end(&r.collector, id, state)
	r.possibleFailure = ""
	r.inTimeoutReport = false
	r.noTestsMatched = false
}

func (r *goTextReader) readOtherLine(line string) {
	if r.inTestOutput {
		if strings.HasPrefix(line, "panic: ") {
			r.possibleFailure = line
		}
		r.message.addLine(line)
		return
	}

	switch {
	case line == "FAIL":
		r.markRed()
	case strings.HasPrefix(line, "panic: test timed out"):
		r.markRed()
		r.inTimeoutReport = true
		r.message = nil
		r.addOutput(line)
	case r.inRun && hasAnyPrefix(line, "panic: ", "fatal error: "):
		r.markRed()
		r.addOutput(line)
	case isGoBuildHeading(line):
		r.message = r.builds.startOutput(strings.TrimPrefix(line, "# "))
	case hasAnyPrefix(line, "no packages to test", "testing: warning: no tests to run"):
		r.recognized = true
		r.sawSummary = true
		r.noTestsMatched = true
	case strings.HasPrefix(line, "panic: "):
		// Any program may panic. Keep the text from here on, so that finish can look for a test in it.
		r.pkg.output = excerpt{}
		r.message = nil
		r.addOutput(line)
	case line == "PASS" && r.pkg.ranBenchmarks:
		r.ranBenchmarks = true
	case strings.HasPrefix(line, "Benchmark") && strings.Contains(line, " ns/op"):
		r.pkg.ranBenchmarks = true
	case line != "PASS":
		r.addOutput(line)
	}
}

// addOutput adds a line to the current message, or to the package's output if there is none.
func (r *goTextReader) addOutput(line string) {
	if r.message == nil {
		r.message = &r.pkg.output
	}
	r.message.addLine(line)
}

// isGoBuildHeading recognizes "# example.com/a" and "# example.com/a [example.com/a.test]".
func isGoBuildHeading(line string) bool {
	heading, found := strings.CutPrefix(line, "# ")
	if !found {
		return false
	}
	_, rest, hasMoreWords := strings.Cut(heading, " ")
	return !hasMoreWords || strings.HasPrefix(rest, "[")
}

// readTimeoutReport reads the tests that were running at a timeout. Without -v, nothing else names them.
func (r *goTextReader) readTimeoutReport(line string) {
	text, hasDuration := cutDuration(line)
	name, isIndented := strings.CutPrefix(text, "\t\t")
	if hasDuration && isIndented {
		r.markRunning()
		r.pkg.startTest(name)
	}
	if line == "" {
		r.inTimeoutReport = false
	}
}

func (r *goTextReader) finish() {
	if r.possibleFailure != "" {
		r.addRunError(r.possibleFailure)
	}
	if r.inRun {
		r.pkg.end(&r.collector, "", noState)
	}
	r.builds.finish(&r.collector)
	if r.ranBenchmarks && r.total.passed == 0 && !r.passedUncounted {
		// Without -v, the output is the same whether or not tests ran before the benchmarks.
		r.markIncomplete()
	}

	output := r.pkg.output.String()
	isPanicInTest := strings.HasPrefix(output, "panic: ") && strings.Contains(output, "_test.go:")
	if !r.recognized && isPanicInTest {
		r.addRunError(output)
	}
}
