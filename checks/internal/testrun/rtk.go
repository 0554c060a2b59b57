package testrun

import "strings"

// rtkReader reads the summary that rtk prints in place of a runner's output. These are the forms:
//
//	Go test: 3 passed, 1 failed in 2 packages
//	  [FAIL] TestAdd
//	Pytest: 3 passed, 1 failed
//	cargo test: 3 passed (2 suites, 0.01s)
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
	text, isSummary := strings.CutPrefix(strings.TrimPrefix(line, "✓ "), r.heading)
	switch {
	case isSummary && hasAnyPrefix(text, "No tests found", "No tests collected"):
		r.endRun(counts{})
	case isSummary:
		r.readSummary(text)
	case r.red:
		r.readFailureLine(line)
	}
}

func (r *rtkReader) readSummary(text string) {
	numbers := parseNumbersFirst(before(before(text, " in "), " ("), ", ")
	if strings.Contains(text, ") FAIL (") {
		numbers = parseLabelsFirst("passed ("+strings.NewReplacer(") FAIL", ", failed", ") ", ", ").Replace(text), " (")
	}
	if !numbers.has("passed", "failed") {
		return
	}
	r.unnamed = numbers["failed"] + numbers["error"]
	if r.unnamed > 0 {
		r.markRed()
	}
	r.endRun(counts{passed: numbers["passed"], failed: r.unnamed, skipped: numbers["skipped"] + numbers["ignored"]})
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

// rtkFailureName reads "  [FAIL] name", "1. [FAIL] name" and "1. name". Older versions have ❌ for [FAIL].
func rtkFailureName(line string) (string, bool) {
	_, afterNumber, hasNumber := cutNumber(line)
	text, isNumbered := strings.CutPrefix(afterNumber, ". ")
	text = strings.TrimSpace(text)
	if hasAnyPrefix(text, "[FAIL] ", "❌ ") {
		return after(text, " "), true
	}
	return text, hasNumber && isNumbered
}
