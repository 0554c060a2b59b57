package testrun

import "strings"

// nextestReader reads cargo nextest. The reader of cargo test reports its build errors.
//
//	Starting 2 tests across 1 binary
//	    PASS [   0.014s] (1/2) shop tests::adds
//	    FAIL [   0.361s] (2/2) shop tests::subtracts
//	 Summary [   0.376s] 2 tests run: 1 passed, 1 failed, 0 skipped
//	    FAIL [   0.361s] (2/2) shop tests::subtracts
type nextestReader struct {
	collector
	// inRecap is true after the summary, where results are repeated.
	inRecap bool
	// lastAttempt has the output of an attempt that may be retried.
	lastAttempt excerpt
}

func (r *nextestReader) readLine(line string) {
	_, text := splitIndent(line)
	word, rest, isStatus := cutNextestStatus(text)
	switch {
	case isStatus && word == "Summary":
		r.readSummary(rest)
	case isStatus:
		r.readStatus(word, rest)
	case !r.inTestOutput && strings.HasPrefix(text, "Starting ") && containsAny(text, " test across ", " tests across "):
		r.beginRun()
		r.inRecap = false
	case r.inRun && hasAnyPrefix(text, "stdout ──", "stderr ──", "output ──", "--- STDOUT: ", "──── STDOUT: "):
		r.inTestOutput = true
	case line == "error: test run failed":
		r.markRed()
		r.message = nil
	default:
		r.message.addLine(line)
	}
}

// cutNextestStatus splits "PASS [   0.014s] rest". The brackets are blank for a test that has not run.
func cutNextestStatus(text string) (word, rest string, ok bool) {
	const timeWidth = len("   0.014s")
	if text == "" || text[0] < 'A' || text[0] > 'Z' {
		return "", "", false
	}
	word, rest, _ = strings.Cut(text, " [")
	elapsed, rest, found := strings.Cut(rest, "] ")
	return word, rest, found && len(elapsed) >= timeWidth && consistsOf(elapsed, digits+" .s>")
}

func (r *nextestReader) readStatus(word, id string) {
	if strings.HasPrefix(id, "(") {
		id = after(id, ") ")
	}
	binary, fullName, _ := strings.Cut(id, " ")
	fullName = strings.TrimSpace(fullName)
	name := afterLast(fullName, "::")
	result := afterLast(word, " ")
	failed := hasAnyPrefix(result, "FAIL", "SIG", "ABORT", "TIMEOUT", "TMT", "LEAK-FAIL", "XFAIL", "SEGV", "ABRT")
	r.message = nil
	r.inTestOutput = false

	if r.inRecap {
		if failed {
			r.message = r.addFailure(recapSection, binary, name, fullName)
			r.message.addText(r.lastAttemptOf(fullName))
		}
		return
	}
	r.markRunning()
	switch {
	case result == "START":
		// With --no-capture, the output of the test's binary follows.
		r.inTestOutput = true
		r.startAttempt()
	case failed && strings.HasPrefix(word, "TRY "):
		// A later attempt may pass. The recap names the test if none does.
		r.startAttempt()
	case failed:
		r.message = r.addFailure(listSection, binary, name, fullName)
		r.message.addText(r.lastAttemptOf(fullName))
	case result == "PASS" || result == "LEAK":
		r.addTest(binary, name, fullName, Passed)
	case result == "SKIP":
		r.addTest(binary, name, fullName, Skipped)
	}
}

func (r *nextestReader) startAttempt() {
	r.lastAttempt = excerpt{}
	r.message = &r.lastAttempt
}

// lastAttemptOf returns the output of the last attempt, if it is this test's.
func (r *nextestReader) lastAttemptOf(fullName string) string {
	output := r.lastAttempt.String()
	if !strings.Contains(output, fullName) {
		return ""
	}
	return output
}

// readSummary reads "1/4 tests run: 1 passed (1 slow, 1 flaky), 1 timed out, 0 skipped".
func (r *nextestReader) readSummary(text string) {
	ran, results, found := strings.Cut(text, " run: ")
	if !found {
		return
	}
	var reported counts
	for part := range strings.SplitSeq(results, ", ") {
		number, label, _ := cutNumber(part)
		switch before(label, " (") {
		case " passed":
			reported.passed += number
		case " skipped":
			reported.skipped += number
		case " failed", " exec failed", " timed out":
			reported.failed += number
		}
	}
	wasCancelled := strings.Contains(ran, "/")
	if wasCancelled {
		r.markIncomplete()
	}
	r.endRun(reported)
	r.inRecap = true
}
