package testrun

import "strings"

// rspecReader reads RSpec's progress and documentation formats:
//
//	Failures:
//	  1) Math adds
//	     Failure/Error: expect(sum).to eq(2)
//	Finished in 0.01 seconds (files took 0.1 seconds to load)
//	1 example, 1 failure
//	rspec ./spec/math_spec.rb:4 # Math adds
type rspecReader struct {
	collector
	// inPending is true in the section that lists the skipped tests.
	inPending bool
	// title is that of the last numbered heading. Other runners print such headings too,
	// so it becomes a failure only when RSpec's own words follow it.
	title string
}

func (r *rspecReader) readLine(line string) {
	indent, text := splitIndent(line)
	title, isNumbered := numberedTitle(text)
	unloadedFile, isLoadError := rspecUnloadedFile(line)
	switch {
	case startsWithDigit(line) && strings.Contains(line, " example"):
		r.readSummary(line)
	case line == "Failures:":
		r.inPending = false
		r.inTestOutput = false
	case strings.HasPrefix(line, "Pending: (Failures listed here"):
		r.markRunning()
		r.inPending = true
		r.inTestOutput = true
	case isNumbered && indent == 2:
		r.readHeading(title)
	case r.title != "" && !r.inPending && hasAnyPrefix(text, "Failure/Error:", "Got ", "Expected pending"):
		r.startFailure(text)
	case hasAnyPrefix(line, "rspec ./", "rspec './", "rspec /") && strings.Contains(line, " # "):
		r.readRecapLine(line)
	case isLoadError:
		r.message = r.addLoadError(unloadedFile)
	case isRSpecRunError(line):
		r.message = r.addRunError(line)
	case strings.HasPrefix(line, "Finished in ") && strings.Contains(line, "(files took "):
		r.markRunning()
		r.message = nil
	case indent > 0 && strings.HasSuffix(line, ")") && strings.Contains(line, " (FAILED - "):
		// The documentation format's "adds (FAILED - 1)". The full name comes later.
		r.markRunning()
		r.markRed()
		r.progress.add(Failed)
	case line != "No examples found.":
		r.message.addLine(strings.TrimPrefix(line, "     "))
	}
}

// rspecOutsideErrors are the summary's labels for errors outside any test.
var rspecOutsideErrors = []string{"error occurred outside of example", "errors occurred outside of example"}

// rspecUnloadedFile reads the heading of a file that did not load.
func rspecUnloadedFile(line string) (string, bool) {
	if file, ok := strings.CutPrefix(line, "An error occurred while loading "); ok {
		return strings.TrimSuffix(before(file, " - Did you mean?"), "."), true
	}
	rest, ok := strings.CutPrefix(line, "While loading ")
	if !ok || !strings.Contains(rest, "`") {
		return "", false
	}
	return before(rest, " "), true
}

func isRSpecRunError(line string) bool {
	return hasAnyPrefix(line, "An error occurred in a `", "An error occurred in an `", "RSpec is shutting down")
}

func (r *rspecReader) readHeading(title string) {
	r.title = title
	r.message = nil
	if r.inPending {
		r.addTest("", title, title, Skipped)
	}
}

func (r *rspecReader) startFailure(firstLine string) {
	r.markRunning()
	r.sourceExtensions = []string{".rb"}
	// A pending test that passes is a failure, and RSpec adds this word to its name.
	name := strings.TrimSuffix(r.title, " FIXED")
	r.title = ""
	r.message = r.addFailure(detailSection, "", name, name)
	r.message.addLine(firstLine)
}

// readRecapLine reads "rspec ./a_spec.rb:4 # name" or "rspec './a_spec.rb[1:2]' # name".
func (r *rspecReader) readRecapLine(line string) {
	location, name, _ := strings.Cut(strings.TrimPrefix(line, "rspec "), " # ")
	location = strings.Trim(location, "'")
	file := before(withoutLineNumber(location), "[")
	r.addFailure(recapSection, file, name, name)
}

func (r *rspecReader) readSummary(line string) {
	numbers := parseNumbersFirst(line, ", ")
	if !numbers.has("example") || !numbers.has("failure") {
		return
	}
	if numbers.has(rspecOutsideErrors...) {
		r.markRed()
		// If no test ran and no hook failed, a file did not load.
		if numbers["example"] == 0 && len(r.runErrors) == 0 {
			r.markBuildError()
		}
	}
	failed := numbers["failure"]
	skipped := numbers["pending"]
	r.endRun(counts{passed: numbers["example"] - failed - skipped, failed: failed, skipped: skipped})
	// The failures stay open, because the recap follows the summary.
	*r = rspecReader{collector: r.collector}
}
