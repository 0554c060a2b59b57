package testrun

import "strings"

// unittestReader reads Python's unittest, which Django's runner uses too:
//
//	test_add (tests.MathTest.test_add) ... FAIL
//	==========================================
//	FAIL: test_add (tests.MathTest.test_add)
//	------------------------------------------
//	AssertionError: 1 != 2
//	------------------------------------------
//	Ran 1 test in 0.001s
//	FAILED (failures=1)
type unittestReader struct {
	collector
	// testsRun is the number on the "Ran" line.
	testsRun   int
	sawRanLine bool
	// afterDoubleLine is true if the previous line was "=====".
	afterDoubleLine bool
	// modulesNotLoaded is the number of modules that unittest reports as failed tests.
	modulesNotLoaded int
	// extraFailures counts each test's failures after its first. Subtests and tearDown cause them.
	extraFailures  int
	lastFailedTest string
}

func (r *unittestReader) readLine(line string) {
	afterDoubleLine := r.afterDoubleLine
	isDoubleLine := strings.HasPrefix(line, "==========")
	// pytest's banners have a title, and its "ERROR: " for a missing file follows one.
	r.afterDoubleLine = isDoubleLine && consistsOf(line, "=")

	switch {
	case afterDoubleLine && hasAnyPrefix(line, "FAIL: ", "ERROR: "):
		r.readFailureHeading(after(line, " "))
	case strings.HasPrefix(line, "Ran "):
		r.readRanLine(line)
	case r.isSummary(line):
		r.readSummary(line)
	case strings.HasPrefix(line, "test") && strings.Contains(line, ") ... "):
		r.readTestResult(line)
	case !isDoubleLine && !strings.HasPrefix(line, "----------"):
		r.message.addLine(line)
	}
}

// isSummary believes a common word such as "OK" only after the "Ran" line.
func (r *unittestReader) isSummary(line string) bool {
	if r.sawRanLine {
		return hasAnyPrefix(line, "OK", "FAILED", "NO TESTS RAN")
	}
	return hasAnyPrefix(line, "FAILED (failures=", "FAILED (errors=")
}

// splitUnittestTitle splits "test_add (tests.MathTest.test_add)". Before Python 3.11, the name is not repeated.
func splitUnittestTitle(title string) (class, name string) {
	name, rest, _ := strings.Cut(title, " (")
	class = strings.TrimSuffix(before(rest, ")"), "."+name)
	return class, name
}

func (r *unittestReader) readFailureHeading(title string) {
	r.markRunning()
	class, name := splitUnittestTitle(title)
	if strings.HasSuffix(class, "._FailedTest") {
		r.modulesNotLoaded++
		r.message = r.addLoadError(name)
		return
	}
	if class+name == r.lastFailedTest {
		r.extraFailures++
	}
	r.lastFailedTest = class + name
	r.message = r.addFailure(detailSection, class, name, title)
}

func (r *unittestReader) readTestResult(line string) {
	title, result, _ := strings.Cut(line, " ... ")
	class, name := splitUnittestTitle(title)
	switch {
	case result == "ok":
		r.addTest(class, name, title, Passed)
	case hasAnyPrefix(result, "skipped", "expected failure"):
		r.addTest(class, name, title, Skipped)
	case result == "FAIL" || result == "ERROR":
		r.addTest(class, name, title, Failed)
	default:
		return
	}
	r.markRunning()
}

func (r *unittestReader) readRanLine(line string) {
	count, rest, ok := cutNumber(strings.TrimPrefix(line, "Ran "))
	if !ok || !hasAnyPrefix(rest, " test in ", " tests in ") {
		return
	}
	r.markRunning()
	r.testsRun = count
	r.sawRanLine = true
	r.message = nil
}

func (r *unittestReader) readSummary(line string) {
	if strings.HasPrefix(line, "FAILED") {
		r.markRed()
	}
	numbers := parseLabelsFirst(after(line, "("), "=")
	failures := numbers["failures"] + numbers["errors"] + numbers["unexpected successes"]
	skipped := numbers["skipped"] + numbers["expected failures"]
	failedTests := failures - r.extraFailures
	r.endRun(counts{
		passed:  r.testsRun - failedTests - skipped,
		failed:  failures - r.modulesNotLoaded,
		skipped: skipped,
	})
	r.closeFailures()
	*r = unittestReader{collector: r.collector}
}
