package testrun

import "strings"

// rtkReader reads the summary that rtk prints in place of a runner's output. These are the forms:
//
//	Go test: 3 passed, 1 failed in 2 packages
//	  [FAIL] TestAdd
//	Pytest: 3 passed, 1 failed
//	cargo test: 3 passed (2 suites, 0.01s)
//	RSpec: 3 passed, 1 pending (0.01s)
//	ok rake test: 3 runs, 0 failures
//	PHPUnit: OK (3 tests, 5 assertions)
//	ctest: 3/4 passed, 1 failed (0.03 sec)
//	PASS (3) FAIL (1)
//	1. math adds
//
// The last is that of Jest, Vitest and Playwright. A failing cargo run keeps cargo's own totals.
type rtkReader struct {
	collector
	// heading is how the summary starts.
	heading string
	// unnamed is the number of failures that the lines after the summary may still name.
	unnamed int
}

func (r *rtkReader) readLine(line string) {
	// Some versions put a mark before a summary of passes.
	text := strings.TrimPrefix(strings.TrimPrefix(line, "ok "), "✓ ")
	text, isSummary := strings.CutPrefix(text, r.heading)
	switch {
	case isSummary && hasAnyPrefix(strings.ToLower(text), "no tests ", "no examples "):
		r.endRun(counts{})
	case isSummary && (text == "ok" || hasAnyPrefix(text, "No output", "add testLogging")):
		// rtk prints these when it finds no counts, as after a test that exits early.
		r.markRunning()
		r.whyUnknown = "rtk's summary has no counts; run the tests with rtk proxy, which leaves their output whole"
	case isSummary:
		r.readSummary(text)
	case r.red:
		r.readFailureLine(line)
	}
}

func (r *rtkReader) readSummary(text string) {
	numbers := rtkNumbers(text)
	var n counts
	total := 0
	for label, number := range numbers {
		switch {
		case hasAnyPrefix(label, "fail", "error"):
			n.failed += number
		case hasAnyPrefix(label, "skip", "ignored", "pending", "disabled"):
			n.skipped += number
		case label == "test" || label == "run" || label == "example":
			total = number
		}
	}
	switch {
	case numbers.has("passed"):
		n.passed = numbers["passed"]
	case numbers.has("test", "run", "example") || n.failed > 0:
		n.passed = total - n.failed - n.skipped
	default:
		return
	}
	r.unnamed = n.failed
	if n.failed > 0 {
		r.markRed()
	}
	r.doubt = "rtk's summary may leave out an error"
	r.endRun(n)
}

func rtkNumbers(text string) summary {
	// Jest: "3) FAIL (1) skipped (2)".
	if strings.Contains(text, ") FAIL (") {
		return parseLabelsFirst("passed ("+strings.NewReplacer(") FAIL", ", failed", ") ", ", ").Replace(text), " (")
	}
	// PHPUnit: "OK (3 tests, 5 assertions)".
	if inBrackets, ok := strings.CutPrefix(text, "OK ("); ok {
		text = before(inBrackets, ")")
	}
	// CTest: "3/4 passed".
	if passed, rest, ok := strings.Cut(text, "/"); ok && consistsOf(passed, digits) {
		text = passed + strings.TrimLeft(rest, digits)
	}
	return parseNumbersFirst(before(before(text, " in "), " ("), ", ")
}

func (r *rtkReader) readFailureLine(line string) {
	if id, ok := strings.CutSuffix(line, " [build failed]"); ok && !strings.Contains(id, "\t") {
		r.message = r.addLoadError(id)
		return
	}
	name, isFailure := rtkFailureName(line)
	switch {
	case isFailure && r.unnamed > 0:
		r.unnamed--
		r.message = nil
		if test := r.listTest("", name, name, Failed); test != nil {
			r.message = test.message
		}
	case strings.HasPrefix(line, " "):
		r.message.addLine(strings.TrimSpace(line))
	default:
		r.message = nil
	}
}

// rtkFailureName reads "  [FAIL] name", "1. [FAIL] name" and "1. name". Some forms have ❌ or ✗ for [FAIL].
func rtkFailureName(line string) (string, bool) {
	_, afterNumber, hasNumber := cutNumber(line)
	text, isNumbered := strings.CutPrefix(afterNumber, ". ")
	text = strings.TrimSpace(text)
	if hasAnyPrefix(text, "[FAIL] ", "❌ ", "✗ ") {
		return after(text, " "), true
	}
	// Minitest's "1. 1) Failure:" has no name.
	return text, hasNumber && isNumbered && !hasAnySuffix(text, ") Failure:", ") Error:")
}
