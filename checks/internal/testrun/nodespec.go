package testrun

import "strings"

// nodeSpecReader reads the spec reporter of node --test:
//
//	▶ math
//	  ✖ adds (0.5ms)
//	✖ math (1.2ms)
//	ℹ tests 1
//	ℹ fail 1
//	✖ failing tests:
//	test at math.test.js:4:3
//	✖ adds (0.5ms)
//	  AssertionError: 1 == 2
type nodeSpecReader struct {
	nodeCollector
	// recapFile is the file of a "test at" line, until the failure under it is read.
	recapFile string
}

func (r *nodeSpecReader) readLine(line string) {
	info, isInfo := strings.CutPrefix(line, "ℹ ")
	if isInfo && r.trySummaryLine(info) {
		return
	}
	indent, text := splitIndent(line)
	// A message goes on as long as its lines are indented.
	indentedInMessage := r.message != nil && indent > 0
	switch {
	case line == "✖ failing tests:":
		// A failing todo is listed here too, so the heading alone is not red.
		r.endSummary()
		r.recognized = true
	case strings.HasPrefix(line, "test at ") && isJavaScriptFile(withoutLineNumber(line)):
		r.recapFile = withoutLineNumber(strings.TrimPrefix(line, "test at "))
		r.message = nil
	case indentedInMessage:
		r.message.addLine(strings.TrimPrefix(line, "  "))
	case hasAnyPrefix(text, "▶ ", "✔ ", "✖ ", "﹣ ", "⚠ "):
		r.readMarkedLine(indent, text)
	case r.message != nil && line == "":
		r.message.addLine(line)
	default:
		r.message = nil
		r.output.addLine(line)
	}
}

// readMarkedLine reads the start of a suite, a result, or a failure in the recap.
func (r *nodeSpecReader) readMarkedLine(indent int, text string) {
	mark, title, _ := strings.Cut(text, " ")
	title, hasDirective := cutNodeDirective(title)
	name, hasDuration := cutDuration(title)
	r.message = nil
	if r.recapFile != "" {
		if !hasDirective {
			r.readRecapFailure(name)
		}
		r.recapFile = ""
		return
	}
	if mark == "▶" && !hasDuration {
		r.suites.enter(indent, title)
		return
	}

	// Other programs use these marks too, but without a duration such as "0.5ms". A cancelled test
	// has none either, so inside a run only a pass must have one.
	duration := title[len(name):]
	if hasDuration && !strings.Contains(duration, "ms") {
		// Node always counts in milliseconds. gotestsum prints the same marks with seconds.
		return
	}
	if !strings.Contains(duration, ".") {
		outsideRun := !r.inRun && len(r.suites) == 0
		isPass := mark == "✔" && !hasDirective
		if outsideRun || isPass {
			return
		}
	}

	if !r.inRun {
		r.beginRun()
	}
	state := Passed
	if hasDirective || mark == "﹣" {
		state = Skipped
	} else if mark == "✖" {
		state = Failed
	}
	r.resultLines++
	r.addResult(indent, name, state)
	r.output = excerpt{}
}

// cutNodeDirective removes the "# SKIP", "# TODO" or other reason that follows a duration.
func cutNodeDirective(title string) (rest string, found bool) {
	rest, _, found = cutLast(title, "ms) # ")
	if !found {
		return title, false
	}
	return rest + "ms)", true
}

// addResult records the result of a suite, a file or a test.
func (r *nodeSpecReader) addResult(indent int, name string, state State) {
	r.suites.leave(indent + 1)
	innermost := r.suites.innermost()
	endsSuite := innermost != nil && innermost.indent == indent && innermost.title == name
	switch {
	case endsSuite:
		if state == Failed {
			r.markRed()
		}
		r.suites.leave(indent)
	case isNodeFileResult(indent, name):
		r.addFileResult(name, state)
	default:
		r.suites.leave(indent)
		r.addTest("", name, r.suites.fullName(name, nodeNameSeparator), state)
	}
}

func (r *nodeSpecReader) readRecapFailure(name string) {
	if isNodeFileResult(0, name) {
		alreadyReported := r.buildError || len(r.runErrors) > 0
		if !alreadyReported {
			r.addLoadError(name)
			// The summary counted the file as a failed test.
			r.total.failed = max(r.total.failed-1, 0)
		}
		return
	}

	isListed := r.findFailure(detailSection, r.recapFile, name, name) != nil
	allFailuresListed := r.sawSummary && len(r.openFailures()) >= r.total.failed
	if !isListed && allFailuresListed {
		// This is not a test, so it is a suite whose hook failed.
		r.message = r.addRunError(r.recapFile + ": " + name)
		return
	}
	r.message = r.addFailure(detailSection, r.recapFile, name, name)
}
