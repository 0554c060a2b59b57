package testrun

import "strings"

// nodeRun is what node --test's TAP and spec reporters have in common.
type nodeRun struct {
	tally
	suites outline
	totals figures
	// results counts every result line, and failedFiles those that stand for a whole file.
	results, failedFiles int
	// output is what was printed since the last result, which is all that a file that dies leaves.
	output note
}

// figure takes a line of the summary, such as "pass 3".
func (n *nodeRun) figure(text string) bool {
	label, value, _ := strings.Cut(text, " ")
	count, rest, ok := leadingNumber(strings.TrimLeft(value, " "))
	if !ok {
		return false
	}
	switch label {
	case "duration_ms":
		n.seen = true
		n.settle()
	case "tests", "suites", "pass", "fail", "cancelled", "skipped", "skip", "todo":
		if rest != "" {
			return false
		}
		if n.totals.has(label) {
			n.settle()
		}
		if n.totals == nil {
			n.totals = figures{}
		}
		n.totals[label] = count
	default:
		return false
	}
	return true
}

// settle closes a run on its summary. Node counts parents and files as tests, so the
// listed leaves are the better count when none is missing.
func (n *nodeRun) settle() {
	f := n.totals
	if f == nil {
		return
	}
	c := counts{f["pass"], f["fail"] + f["cancelled"], f["skipped"] + f["skip"] + f["todo"]}
	whole := f.has("pass") && (f.has("cancelled") || f.has("tests") && f["tests"] == c.total())
	n.red, n.abandoned = n.red || c.failed > 0, n.abandoned || !whole
	if f.has("tests") && n.results == f["tests"]+f["suites"] {
		c = counts{min(c.passed, n.shown.passed), min(c.failed, n.shown.failed), min(c.skipped, n.shown.skipped)}
	} else {
		c.failed -= n.failedFiles
	}
	n.summary(c)
	n.totals, n.results, n.failedFiles, n.suites = nil, 0, 0, nil
}

func (n *nodeRun) end() { n.settle() }

// isFileResult recognises the test that node makes up for a file that died or had no tests.
func isFileResult(indent int, name string) bool {
	return indent == 0 && isScriptFile(name) && (!strings.Contains(name, " ") || hasPrefix(name, "/"))
}

func (n *nodeRun) fileResult(file string, state State) {
	n.module(file)
	if state != Failed {
		return
	}
	n.failedFiles++
	if text := n.output.String(); strings.Contains(text, "asynchronous activity after the test ended") {
		n.runError(file + "\n" + text)
	} else {
		n.loadError(file).addText(text)
	}
}

func (n *nodeRun) failInsideSuites() {
	for i := range n.suites {
		n.suites[i].failedInside = true
	}
}
