package testrun

import "strings"

const nodeNameSeparator = " > "

// nodeCollector is what the readers of node --test's spec and TAP reporters have in common.
type nodeCollector struct {
	collector
	suites suiteStack
	// numbers has the lines of the summary so far. It is nil before the first.
	numbers summary
	// resultLines counts all results, including those of suites and files.
	resultLines int
	// failedFiles counts the failed results that stand for a whole file.
	failedFiles int
	// output is what was printed since the last result. It is the only explanation if a file crashes.
	output excerpt
}

// trySummaryLine reads text such as "pass 3", and tells whether it was a line of the summary.
func (n *nodeCollector) trySummaryLine(text string) bool {
	label, value, _ := strings.Cut(text, " ")
	count, rest, ok := cutNumber(strings.TrimLeft(value, " "))
	if !ok {
		return false
	}
	switch label {
	case "duration_ms": // The last line of the summary.
		n.recognized = true
		n.endSummary()
	case "tests", "suites", "pass", "fail", "cancelled", "skipped", "skip", "todo":
		if rest != "" {
			return false
		}
		if n.numbers.has(label) {
			// A repeated label belongs to the next run.
			n.endSummary()
		}
		if n.numbers == nil {
			n.numbers = summary{}
		}
		n.numbers[label] = count
	default:
		return false
	}
	return true
}

// endSummary ends the run if any line of its summary was read.
func (n *nodeCollector) endSummary() {
	numbers := n.numbers
	if numbers == nil {
		return
	}
	reported := counts{
		passed:  numbers["pass"],
		failed:  numbers["fail"] + numbers["cancelled"],
		skipped: numbers["skipped"] + numbers["skip"] + numbers["todo"],
	}
	if reported.failed > 0 {
		n.markRed()
	}
	// "cancelled" is the last count of failures. If it is missing, the counts must add up.
	addsUp := numbers.has("tests") && numbers["tests"] == reported.total()
	sawAllFailures := numbers.has("cancelled") || addsUp
	if !numbers.has("pass") || !sawAllFailures {
		n.markIncomplete()
	}

	// Node counts parent tests and files as tests. So if no result is missing, the named tests give better counts.
	sawAllResults := numbers.has("tests") && n.resultLines == numbers["tests"]+numbers["suites"]
	if sawAllResults {
		reported.passed = min(reported.passed, n.named.passed)
		reported.failed = min(reported.failed, n.named.failed)
		reported.skipped = min(reported.skipped, n.named.skipped)
	} else {
		reported.failed -= n.failedFiles
	}
	n.endRun(reported)
	n.numbers = nil
	n.resultLines = 0
	n.failedFiles = 0
	n.suites = nil
}

func (n *nodeCollector) finish() {
	n.endSummary()
}

// isNodeFileResult recognizes the test that Node makes up for a file that crashed or had no tests.
func isNodeFileResult(indent int, name string) bool {
	if indent != 0 || !isJavaScriptFile(name) {
		return false
	}
	// A real test may be named "loads config.js".
	return !strings.Contains(name, " ") || strings.HasPrefix(name, "/")
}

// addFileResult records a result that stands for a whole file.
func (n *nodeCollector) addFileResult(file string, state State) {
	if state != Failed {
		n.addEmptyModule(file)
		return
	}
	n.addModule(file, counts{})
	n.failedFiles++
	output := n.output.String()
	if strings.Contains(output, "asynchronous activity after the test ended") {
		n.addRunError(file + "\n" + output)
	} else {
		n.addLoadError(file).addText(output)
	}
}
