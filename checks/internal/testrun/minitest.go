package testrun

import "strings"

// minitestReader reads Minitest, which Rails's runner uses too:
//
//	# Running:
//	  1) Failure:
//	MathTest#test_add [test/math_test.rb:5]:
//	Expected: 2
//	1 runs, 1 assertions, 1 failures, 0 errors, 0 skips
type minitestReader struct {
	collector
	// expectsTestName is true after a failure's heading.
	expectsTestName bool
}

func (r *minitestReader) readLine(line string) {
	switch {
	case line == "# Running:":
		r.beginRun()
	case startsWithDigit(line) && strings.Contains(line, " assertions, "):
		r.readSummary(line)
	case r.isFailureHeading(line):
		r.expectsTestName = true
	case r.expectsTestName:
		r.expectsTestName = false
		r.readTestName(line)
	case r.inRun && strings.HasPrefix(line, "Interrupted. Exiting"):
		r.addRunError(line)
	default:
		r.message.addLine(line)
	}
}

func (r *minitestReader) isFailureHeading(line string) bool {
	if line == "Failure:" || line == "Error:" {
		// Rails prints no number. Any program may print these words, so they count only inside a run.
		return r.inRun
	}
	title, _ := numberedTitle(line)
	return title == "Failure:" || title == "Error:"
}

func (r *minitestReader) readTestName(line string) {
	fullName := strings.TrimSuffix(before(line, " ["), ":")
	_, name, found := strings.Cut(fullName, "#")
	if !found {
		return
	}
	r.sourceExtensions = []string{".rb"}
	r.message = r.addFailure(detailSection, "", name, fullName)
	r.message.addLine(line)
}

func (r *minitestReader) readSummary(line string) {
	numbers := parseNumbersFirst(line, ", ")
	if !numbers.has("run") || !numbers.has("skip") {
		return
	}
	failed := numbers["failure"] + numbers["error"]
	skipped := numbers["skip"]
	r.endRun(counts{passed: numbers["run"] - failed - skipped, failed: failed, skipped: skipped})
}
