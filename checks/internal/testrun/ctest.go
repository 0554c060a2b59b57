package testrun

import "strings"

// ctestReader reads CTest:
//
//	Test project /project/build
//	1/2 Test #1: adds .............   Passed    0.00 sec
//	2/2 Test #2: subtracts ........***Failed    0.00 sec
//	50% tests passed, 1 tests failed out of 2
//	The following tests FAILED:
//		  2 - subtracts (Failed)
//
// CTest has no groups of tests, so each test is its own module.
type ctestReader struct {
	collector
	// summarized is true after the summary. It counts skipped tests as passed, so the run ends only after their list.
	summarized  bool
	ran, failed int
	// The tests that did not run are named twice, and either place may be cut off.
	inProgress, inRecap ctestNotRun
	// listState is the state of the tests in the current list after the summary.
	listState State
}

// ctestNotRun counts tests that did not run. The summary includes the skipped ones but not the disabled ones.
type ctestNotRun struct{ skipped, disabled int }

func (n *ctestNotRun) add(result string) {
	if strings.Contains(result, "Disabled") {
		n.disabled++
	} else {
		n.skipped++
	}
}

func (r *ctestReader) readLine(line string) {
	text := strings.TrimLeft(line, " \t")
	switch {
	case hasAnyPrefix(line, "Test project /", "Test project C:", "Test project D:"):
		r.finish()
		r.beginRun()
	case line == "No tests were found!!!":
		r.endRun(counts{})
	case line == "The following tests FAILED:":
		r.markRed()
		r.listState = Failed
	case line == "The following tests did not run:":
		r.listState = Skipped
	case line == "Errors while running CTest":
		r.markRed()
	case r.inRun && strings.HasPrefix(text, "Start ") && strings.Contains(text, ": "):
		r.message = nil
	case !startsWithDigit(text):
		r.message.addLine(line)
	case strings.HasSuffix(text, " sec") && strings.Contains(text, " Test ") && strings.Contains(text, "#"):
		r.readResult(after(text, ": "))
	case strings.Contains(line, "% tests passed") && strings.Contains(line, " out of "):
		r.finish()
		r.markRunning()
		r.summarized = true
		r.failed, _, _ = cutNumber(after(line, "% tests passed, "))
		if !strings.Contains(line, " failed ") {
			r.failed = 0
		}
		r.ran, _, _ = cutNumber(afterLast(line, " "))
		r.inTestOutput = false
		r.message = nil
	case r.listState != noState && text != line && strings.Contains(text, " - "):
		r.readListEntry(after(text, " - "))
	default:
		r.message.addLine(line)
	}
}

// readResult reads "adds .......***Failed    0.00 sec".
func (r *ctestReader) readResult(text string) {
	name, result, _ := strings.Cut(text, " .")
	r.finish()
	r.markRunning()
	r.message = nil
	r.inTestOutput = false
	switch {
	case containsAny(result, "***Skipped", "(Disabled)"):
		r.inProgress.add(result)
		r.addTest(name, name, name, Skipped)
	case strings.Contains(result, "***"):
		r.message = r.addFailure(listSection, name, name, name)
		r.message.addLine(after(result, "***"))
		// With --output-on-failure, the test's output follows.
		r.inTestOutput = true
	case strings.Contains(result, " Passed "):
		r.addTest(name, name, name, Passed)
	}
}

// readListEntry reads "subtracts (Failed)", which labels may follow.
func (r *ctestReader) readListEntry(text string) {
	name, result, _ := cutLast(text, " (")
	if r.listState == Failed {
		r.addFailure(recapSection, name, name, name).addLine(before(result, ")"))
	} else {
		r.inRecap.add(result)
	}
}

// finish ends a run whose summary has been read.
func (r *ctestReader) finish() {
	if !r.summarized {
		return
	}
	skipped := max(r.inProgress.skipped, r.inRecap.skipped)
	disabled := max(r.inProgress.disabled, r.inRecap.disabled)
	r.endRun(counts{passed: r.ran - r.failed - skipped, failed: r.failed, skipped: skipped + disabled})
	*r = ctestReader{collector: r.collector}
}
