package testrun

import (
	"strings"

	"github.com/gatehouse/gatehouse/checks/report"
)

// gotestsumReader reads gotestsum. All its formats end in the same way:
//
//	=== Failed
//	=== FAIL: calc TestAdd (0.00s)
//	    add_test.go:9: got 1, want 2
//	DONE 3 tests, 1 skipped, 1 failure in 0.020s
type gotestsumReader struct {
	collector
	// failedParents is the number of tests that the summary counts only because a subtest failed.
	failedParents int
	// hasOwnProgress is true if the progress lines are gotestsum's, and not those of go test.
	hasOwnProgress bool
}

func (r *gotestsumReader) readLine(line string) {
	switch {
	case strings.HasPrefix(line, "DONE "):
		r.readSummary(strings.TrimPrefix(line, "DONE "))
	case strings.HasPrefix(line, "=== FAIL: "):
		r.readFailure(strings.TrimPrefix(line, "=== FAIL: "))
	case strings.HasPrefix(line, "=== SKIP: "):
		pkg, name := splitGotestsumHeading(strings.TrimPrefix(line, "=== SKIP: "))
		r.markRunning()
		r.addTest(pkg, afterLast(name, "/"), name, Skipped)
	case line == "=== Errors":
		r.markRunning()
		r.message = r.addLoadError("")
		r.sourceExtensions = []string{".go"}
	case r.message != nil:
		r.message.addLine(line)
	case hasAnyPrefix(line, "PASS ", "FAIL "):
		r.readTestResult(line)
	case hasAnyPrefix(line, "✓  ", "∅  ", "✖  "):
		// Other programs print these marks too, so they do not make the format recognized.
		r.hasOwnProgress = true
	}
}

// splitGotestsumHeading splits "calc TestAdd (re-run 1) (0.00s)". The name is empty for a whole package.
func splitGotestsumHeading(heading string) (pkg, name string) {
	pkg, rest, _ := strings.Cut(heading, " ")
	return pkg, before(rest, " ")
}

// readTestResult reads "PASS calc.TestAdd (0.00s)" of the testname format.
func (r *gotestsumReader) readTestResult(line string) {
	text, hasDuration := cutDuration(line)
	word, id, _ := strings.Cut(text, " ")
	pkg, rest, namesTest := strings.Cut(id, ".Test")
	endsInDuration := hasDuration && strings.HasSuffix(line, ")")
	if !endsInDuration || !namesTest || strings.Contains(id, " ") {
		return
	}
	r.markRunning()
	if word == "FAIL" {
		r.markRed()
		return
	}
	name := "Test" + rest
	r.addTest(pkg, afterLast(name, "/"), name, Passed)
}

func (r *gotestsumReader) readFailure(heading string) {
	r.markRunning()
	r.markRed()
	r.message = nil
	pkg, name := splitGotestsumHeading(heading)
	if name == "" {
		r.message = r.addRunError("FAIL " + pkg)
		return
	}
	for _, failure := range r.openFailures() {
		isRerun := failure.fullName == name
		isParent := strings.HasPrefix(failure.fullName, name+"/")
		if failure.module == pkg && (isRerun || isParent) {
			r.failedParents++
			return
		}
	}
	r.message = r.addFailure(detailSection, pkg, afterLast(name, "/"), name)
}

func (r *gotestsumReader) readSummary(text string) {
	results, _, hasDuration := strings.Cut(text, " in ")
	numbers := parseNumbersFirst(results, ", ")
	if !hasDuration || !numbers.has("test") {
		return
	}
	if numbers.has("failure", "error") {
		r.markRed()
	}
	if numbers.has("run") {
		// The summary after a rerun includes the earlier attempts.
		r.total = counts{}
	}
	r.endRun(counts{
		passed:  numbers["test"] - numbers["failure"] - numbers["skipped"],
		failed:  numbers["failure"] - r.failedParents,
		skipped: numbers["skipped"],
	})
	r.closeFailures()
	r.failedParents = 0
}

// repeats tells whether the result of go test's reader comes from lines that gotestsum passed through.
func (r *gotestsumReader) repeats(goTest *collector) bool {
	if !r.sawSummary {
		return false
	}
	// go test prints "ok" for a package whose tests were all skipped.
	onlySkipped := r.status() == report.NoTests && r.total.skipped > 0 && !r.hasOwnProgress
	if onlySkipped && goTest.status() == report.Green && goTest.total.passed == 0 {
		return true
	}
	return r.status() == goTest.status()
}

// dropRepeatedGoResults keeps the tests of a gotestsum run from being counted twice.
func dropRepeatedGoResults(formats []format) {
	var goTest *goTextReader
	var gotestsum *gotestsumReader
	for _, f := range formats {
		switch r := f.reader.(type) {
		case *goTextReader:
			goTest = r
		case *gotestsumReader:
			gotestsum = r
		}
	}
	if !goTest.recognized || !gotestsum.repeats(&goTest.collector) {
		return
	}
	goTest.recognized = false
	// gotestsum's summary does not name the packages and the tests that passed.
	gotestsum.modules = goTest.modules
	for _, test := range goTest.otherTests {
		if test.state == Passed {
			gotestsum.listTest(test.module, test.name, test.fullName, Passed)
		}
	}
}
