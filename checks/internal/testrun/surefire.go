package testrun

import "strings"

// surefireReader reads what Maven Surefire prints on the console:
//
//	[INFO]  T E S T S
//	[ERROR] Tests run: 1, Failures: 1, Errors: 0, Skipped: 0, Time elapsed: 0.1 s <<< FAILURE! -- in a.MathTest
//	[ERROR] a.MathTest.adds -- Time elapsed: 0.1 s <<< FAILURE!
//	[INFO] Results:
//	[ERROR] Tests run: 1, Failures: 1, Errors: 0, Skipped: 0
type surefireReader struct {
	collector
	// class is the one whose counts were printed last. Its failures follow them.
	class string
}

func (r *surefireReader) readLine(line string) {
	if hasAnyPrefix(line, "[INFO] ", "[ERROR] ", "[WARNING] ") {
		line = after(line, " ")
	}
	switch {
	case line == " T E S T S":
		r.beginRun()
	case strings.HasPrefix(line, "Tests run: "):
		r.readCounts(line)
	case line == "No tests to run.":
		r.endRun(counts{})
	case strings.HasPrefix(line, "COMPILATION ERROR"):
		r.sourceExtensions = []string{".java"}
		r.message = r.addLoadError("")
	case strings.HasSuffix(line, "<<< FAILURE!") || strings.HasSuffix(line, "<<< ERROR!"):
		fullName := before(line, " ")
		name := afterLast(before(fullName, "("), ".")
		class := strings.TrimSuffix(fullName, "."+name)
		if _, rest, found := strings.Cut(fullName, "("); found && strings.Contains(rest, ".") && class == fullName {
			// Surefire 2 prints "adds(a.MathTest)".
			class = strings.TrimSuffix(rest, ")")
		}
		if class == fullName && r.class != "" {
			// With JUnit 5, Surefire 2 prints only "adds".
			class = r.class
		}
		r.message = r.addFailure(detailSection, class, name, fullName)
	case line == "Results:" || line == "BUILD FAILURE":
		r.message = nil
	default:
		r.message.addLine(line)
	}
}

// readCounts reads the counts of one class, or the summary of a Maven module.
func (r *surefireReader) readCounts(line string) {
	numbers := parseLabelsFirst(line, ": ")
	if !numbers.has("Skipped") {
		return
	}
	failed := numbers["Failures"] + numbers["Errors"]
	skipped := numbers["Skipped"]
	reported := counts{passed: numbers["Tests run"] - failed - skipped, failed: failed, skipped: skipped}
	isOneClass := strings.Contains(line, "Time elapsed")
	if !isOneClass {
		r.endRun(reported)
		return
	}

	r.markRunning()
	r.message = nil
	if failed > 0 {
		r.markRed()
	}
	if _, class, ok := strings.Cut(line, "- in "); ok {
		r.class = class
		r.addModule(class, reported)
	}
}
