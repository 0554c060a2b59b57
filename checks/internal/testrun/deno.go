package testrun

import "strings"

// denoReader reads deno test:
//
//	running 1 test from ./math.test.ts
//	adds ... FAILED (13ms)
//	adds => ./math.test.ts:2:6
//	error: Error: wrong
//	FAILED | 0 passed | 1 failed (213ms)
type denoReader struct {
	collector
	file string
	// inRecap is true in the list that repeats the failures.
	inRecap bool
	// typeErrors has the type checker's errors. Other programs print such lines too, so they wait for Deno's verdict.
	typeErrors *excerpt
}

func (r *denoReader) readLine(line string) {
	inFailedRun := r.inRun && r.red
	switch {
	case hasAnyPrefix(line, "ok | ", "FAILED | ") && strings.Contains(line, " passed"):
		r.readSummary(line)
	case strings.HasPrefix(line, "running ") && containsAny(line, " test from ", " tests from "):
		r.markRunning()
		r.file = after(line, " from ")
	case line == "error: No test modules found":
		r.endRun(counts{})
	case line == "error: Test failed":
		r.markRed()
	case strings.HasPrefix(line, "TS") && strings.Contains(line, " [ERROR]: "):
		if r.typeErrors == nil {
			r.typeErrors = &excerpt{}
		}
		r.message = r.typeErrors
		r.message.addLine(line)
	case strings.HasPrefix(line, "error: Type checking failed"):
		text := r.typeErrors.String()
		r.addLoadError(fileInMessage(text, javaScriptExtensions...)).addText(text)
		*r = denoReader{collector: r.collector}
		r.message = nil
	case hasAnyPrefix(line, " ERRORS", " FAILURES") && len(line) <= len(" FAILURES "):
		r.markRunning()
		r.markRed()
		r.inRecap = strings.HasPrefix(line, " FAILURES")
		r.message = nil
	case inFailedRun && strings.HasSuffix(line, " (uncaught error)") && !r.inRecap:
		r.message = r.addLoadError(before(line, " (uncaught"))
	case inFailedRun && strings.Contains(line, " => ") && isJavaScriptFile(denoFile(line)):
		r.readFailureHeading(line)
	case r.inRun && strings.Contains(line, " ... "):
		r.readResult(strings.TrimSpace(line))
	default:
		r.message.addLine(line)
	}
}

// denoFile returns the file of a heading such as "adds => ./math.test.ts:2:6".
func denoFile(heading string) string {
	location := afterLast(heading, " => ")
	if strings.Contains(location, " ") || !strings.Contains(location, ":") {
		return ""
	}
	return withoutLineNumber(location)
}

func (r *denoReader) readFailureHeading(line string) {
	fullName, _, _ := cutLast(line, " => ")
	in := detailSection
	if r.inRecap {
		in = recapSection
	}
	r.message = r.addFailure(in, denoFile(line), afterLast(fullName, " ... "), fullName)
}

func (r *denoReader) readResult(text string) {
	name, result, _ := cutLast(text, " ... ")
	switch before(result, " ") {
	case "ok":
		r.addTest(r.file, name, name, Passed)
	case "ignored":
		r.addTest(r.file, name, name, Skipped)
	case "FAILED":
		r.markRed()
		if !strings.Contains(result, "(due to ") {
			r.addFailure(listSection, r.file, name, name)
		}
	}
}

func (r *denoReader) readSummary(line string) {
	numbers := summary{}
	for part := range strings.SplitSeq(line, " | ") {
		count, label, _ := cutNumber(before(part, " ("))
		numbers[label] = count
	}
	if strings.HasPrefix(line, "FAILED") {
		r.markRed()
	}
	r.endRun(counts{passed: numbers[" passed"], failed: numbers[" failed"], skipped: numbers[" ignored"]})
	r.closeFailures()
	*r = denoReader{collector: r.collector}
}
