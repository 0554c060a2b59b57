package testrun

import "strings"

// mochaReader reads Mocha, which prints its failures after its summary:
//
//	math
//	  1) adds
//	2 passing (5ms)
//	1 failing
//	1) math
//	     adds:
//	   AssertionError: 1 == 2
type mochaReader struct {
	collector
	// listShowsFailure is true if the list of tests had a numbered one. Then a "failing" line must follow.
	listShowsFailure bool
	// inFailures is true after the "failing" line.
	inFailures bool
	// titleParts has the lines of a failure's heading so far: its suites, then its name.
	titleParts []string
}

func (r *mochaReader) readLine(line string) {
	indent, text := splitIndent(line)
	title, isNumbered := numberedTitle(text)
	switch {
	case indent == 2 && startsWithDigit(text) && !isNumbered:
		r.readSummaryLine(text)
	case isNumbered && indent >= 2 && !r.inFailures:
		r.listShowsFailure = true
	case isNumbered && indent == 2:
		r.titleParts = nil
		r.message = nil
		r.readTitlePart(title)
	case r.titleParts != nil:
		r.readTitlePart(text)
	case indent == 0 && line != "":
		r.message = nil
	default:
		r.message.addLine(text)
	}
}

func (r *mochaReader) readSummaryLine(text string) {
	count, label, _ := cutNumber(text)
	switch {
	case strings.HasPrefix(label, " passing ("):
		r.endRun(counts{passed: count})
		if r.listShowsFailure {
			// The run is not over before its "failing" line.
			r.markRunning()
		}
		r.listShowsFailure = false
		r.inFailures = false
	case label == " pending" && r.sawSummary:
		r.addToTotal(counts{skipped: count})
	case label == " failing":
		r.endRun(counts{failed: count})
		r.inFailures = true
		r.sourceExtensions = javaScriptExtensions
	}
}

// readTitlePart reads one line of a failure's heading. The last line ends with a colon.
func (r *mochaReader) readTitlePart(text string) {
	name, isLast := strings.CutSuffix(text, ":")
	r.titleParts = append(r.titleParts, name)
	if isLast || len(r.titleParts) == maxSuiteDepth {
		fullName := strings.Join(r.titleParts, " ")
		r.message = r.addFailure(detailSection, "", name, fullName)
		r.titleParts = nil
	}
}
