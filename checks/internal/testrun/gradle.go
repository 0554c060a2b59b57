package testrun

import (
	"slices"
	"strings"
)

// gradleReader reads Gradle's plain console. Gradle prints counts only if a test fails.
//
//	> Task :test FAILED
//	CalcTest > adds FAILED
//	    java.lang.AssertionError at CalcTest.java:5
//	2 tests completed, 1 failed
//	BUILD FAILED in 1s
type gradleReader struct {
	collector
	// testTaskPassed is true if a test task ran, or passed earlier on the same inputs.
	testTaskPassed bool
	// hasVariants is true in an Android build, whose task "test" only groups other tasks.
	hasVariants bool
	// inBuild is true from the first task to the build's result.
	inBuild bool
	// compilerOutput has the compiler's errors, which may come before or after the line of their task.
	compilerOutput excerpt
	compileFailed  bool
	// noMatchingTests is true if a task failed because its filter matched no test.
	noMatchingTests bool
	failedTasks     int
}

func (r *gradleReader) readLine(line string) {
	switch {
	case strings.HasPrefix(line, "> Task :"):
		r.readTask(strings.TrimPrefix(line, "> Task "))
	case hasAnySuffix(line, " FAILED", " PASSED", " SKIPPED") && strings.Contains(line, " > ") && line[0] != ' ':
		r.readTestResult(line)
	case startsWithDigit(line) && containsAny(line, " tests completed, ", " test completed, "):
		r.readCounts(line)
	case strings.HasPrefix(line, "> No tests found for given includes"):
		r.markRunning()
		r.testTaskPassed = false
		r.noMatchingTests = true
	case strings.HasPrefix(line, "Execution failed for task ':"):
		r.failedTasks++
		r.compileFailed = r.compileFailed || isGradleCompileTask(strings.Trim(afterLast(line, ":"), "'."))
		r.message = nil
	case hasAnyPrefix(line, "BUILD SUCCESSFUL in ", "BUILD FAILED in "):
		r.endBuild(line)
	case r.inBuild && (strings.Contains(line, ": error: ") || strings.HasPrefix(line, "e: ")):
		r.message = &r.compilerOutput
		r.message.addLine(line)
	case strings.HasPrefix(line, " "):
		r.message.addLine(line)
	default:
		r.message = nil
	}
}

func isGradleCompileTask(name string) bool {
	return strings.HasPrefix(name, "compile")
}

// readTask reads ":app:test", or ":app:test NO-SOURCE" with an outcome.
func (r *gradleReader) readTask(text string) {
	path, outcome, _ := strings.Cut(text, " ")
	name := afterLast(path, ":")
	r.inBuild = true
	r.message = nil
	if outcome == "FAILED" && isGradleCompileTask(name) {
		r.compileFailed = true
	}
	isVariant := strings.HasPrefix(name, "test") && strings.HasSuffix(name, "UnitTest")
	r.hasVariants = r.hasVariants || isVariant
	usualNames := []string{"test", "unitTest", "integrationTest", "intTest", "functionalTest", "e2eTest", "jvmTest"}
	if !isVariant && !slices.Contains(usualNames, name) {
		return
	}
	r.markRunning()
	isGroup := name == "test" && r.hasVariants
	if !isGroup && slices.Contains([]string{"", "UP-TO-DATE", "FROM-CACHE"}, outcome) {
		r.testTaskPassed = true
	}
}

// readTestResult reads "CalcTest > adds() FAILED".
func (r *gradleReader) readTestResult(line string) {
	fullName, word, _ := cutLast(line, " ")
	class := before(fullName, " > ")
	name := strings.TrimSuffix(afterLast(fullName, " > "), "()")
	r.markRunning()
	r.message = nil
	switch word {
	case "FAILED":
		r.message = r.addFailure(listSection, class, name, fullName)
	case "PASSED":
		r.addTest(class, name, fullName, Passed)
	default:
		r.addTest(class, name, fullName, Skipped)
	}
}

// readCounts reads "4 tests completed, 2 failed, 1 skipped", which ends a task that has failures.
func (r *gradleReader) readCounts(line string) {
	completed, _, _ := cutNumber(line)
	numbers := parseNumbersFirst(after(line, ", "), ", ")
	if !numbers.has("failed") {
		return
	}
	r.markRed()
	failed := numbers["failed"]
	skipped := numbers["skipped"]
	r.addToTotal(counts{passed: completed - failed - skipped, failed: failed, skipped: skipped})
	r.message = nil
}

func (r *gradleReader) endBuild(line string) {
	r.reportCompileError()
	failedOnlyByFilter := r.noMatchingTests && r.failedTasks <= 1
	if strings.HasPrefix(line, "BUILD FAILED") && !failedOnlyByFilter {
		r.markRed()
	}
	// A build without a test task says nothing about tests.
	if r.inRun || r.red || r.buildError {
		// Names of skipped tests alone do not show that any test passed.
		if r.testTaskPassed && r.named.total() == 0 {
			r.passedUncounted = true
		}
		r.endRun(r.named)
	}
	r.closeFailures()
	*r = gradleReader{collector: r.collector}
}

func (r *gradleReader) reportCompileError() {
	if r.compileFailed {
		text := r.compilerOutput.String()
		r.addLoadError(fileInMessage(text, ".java", ".kt")).addText(text)
	}
}

func (r *gradleReader) finish() { r.reportCompileError() }
