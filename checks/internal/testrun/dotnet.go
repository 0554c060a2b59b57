package testrun

import "strings"

// dotnetReader reads dotnet test. With VSTest, each project has a run like this, and runs may overlap:
//
//	Test run for /project/bin/Shop.Tests.dll (.NETCoreApp,Version=v8.0)
//	  Failed Shop.CalcTests.Adds [3 ms]
//	Failed!  - Failed:     1, Passed:     2, Skipped:     0, Total:     3, Duration: 9 ms - Shop.Tests.dll (net8.0)
//
// It also reads the summaries of the detailed console, the terminal logger and Microsoft.Testing.Platform.
type dotnetReader struct {
	collector
	projectsStarted, projectsEnded int
	// block has the numbers of a summary with one number on each line. It is nil outside such a summary.
	block summary
	// expectsFailedTest is true after the terminal logger's "error TESTERROR:".
	expectsFailedTest bool
}

func (r *dotnetReader) readLine(line string) {
	if r.block != nil && r.tryBlockLine(line) {
		return
	}
	switch {
	case strings.HasPrefix(line, "Test run for ") && strings.Contains(line, ".dll"):
		r.markRunning()
		r.projectsStarted++
	case hasAnyPrefix(line, "Passed! ", "Failed! ", "Skipped! ") && strings.Contains(line, "- Failed: "):
		r.endProject(parseDotnetCounts(after(line, "- ")))
	case strings.HasPrefix(line, "Test summary: total: "):
		r.endProject(parseDotnetCounts(after(line, ": ")))
		r.projectsEnded = max(r.projectsEnded, r.projectsStarted)
	case hasAnyPrefix(line, "Test run summary: ", "Total tests: "):
		r.markRunning()
		r.block = summary{}
		if containsAny(line, "Failed!", "Aborted") {
			r.markRed()
		}
	case hasAnyPrefix(line, "No test matches the given testcase filter", "No test is available in "):
		r.endProject(nil)
	case hasAnyPrefix(line, "Test Run Failed.", "Test Run Aborted", "The active test run was aborted"):
		r.addRunError(line)
	case r.recognized && hasAnyPrefix(line, "Build failed with ", "Build FAILED."):
		r.markRed()
	case strings.Contains(line, ": error "):
		r.readError(line)
	case r.expectsFailedTest:
		r.expectsFailedTest = false
		r.addResult(before(strings.TrimSpace(line), " ("), Failed)
		r.message.addLine(line)
	case hasAnyPrefix(line, "  Failed ", "  Passed ") && hasAnySuffix(line, " ms]", " s]", " m]"):
		word, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		fullName, _, _ := cutLast(rest, " [")
		r.addResult(fullName, State(strings.ToLower(word)))
	case r.inRun && strings.HasPrefix(line, "  Skipped "):
		r.addResult(before(strings.TrimPrefix(line, "  Skipped "), " ["), Skipped)
	case hasAnyPrefix(line, "failed ", "passed ", "skipped "):
		r.readPlatformResult(line)
	default:
		r.message.addLine(line)
	}
}

// parseDotnetCounts parses "Failed:     1, Passed:     2". The labels are made lower case.
func parseDotnetCounts(text string) summary {
	return parseLabelsFirst(strings.ToLower(strings.Join(strings.Fields(text), " ")), ": ")
}

// tryBlockLine reads a line of a summary such as "  failed: 1". Any other line ends the summary.
func (r *dotnetReader) tryBlockLine(line string) bool {
	numbers := parseDotnetCounts(line)
	if !numbers.has("total", "passed", "succeeded", "failed", "skipped", "error") {
		r.endBlock()
		return false
	}
	for _, label := range []string{"passed", "succeeded", "failed", "skipped"} {
		r.block[label] += numbers[label]
	}
	return true
}

func (r *dotnetReader) endBlock() {
	r.endProject(r.block)
	r.block = nil
}

func (r *dotnetReader) endProject(numbers summary) {
	r.projectsEnded++
	r.endRun(counts{
		passed:  numbers["passed"] + numbers["succeeded"],
		failed:  numbers["failed"],
		skipped: numbers["skipped"],
	})
}

// readError reads a line such as "Calc.cs(3,9): error CS0103: The name does not exist".
func (r *dotnetReader) readError(line string) {
	location, code, _ := strings.Cut(line, ": error ")
	switch {
	case strings.HasPrefix(code, "TESTERROR:"):
		r.markRed()
		r.expectsFailedTest = strings.TrimSpace(code) == "TESTERROR:"
	case hasAnyPrefix(code, "CS", "FS", "BC", "NU", "MSB", "NETSDK", "CA", "xUnit"):
		r.addLoadError(strings.TrimSpace(before(location, "("))).addLine(line)
	default:
		r.message.addLine(line)
	}
}

// readPlatformResult reads "failed Shop.CalcTests.Adds (3ms)" of Microsoft.Testing.Platform.
func (r *dotnetReader) readPlatformResult(line string) {
	text, hasDuration := cutDuration(line)
	word, fullName, _ := strings.Cut(text, " ")
	isProse := strings.Contains(before(fullName, "("), " ")
	if hasDuration && !isProse && strings.HasSuffix(line, "ms)") {
		r.addResult(strings.TrimSpace(fullName), State(word))
	}
}

// addResult takes the class as the module. MSTest and NUnit print no class.
func (r *dotnetReader) addResult(fullName string, state State) {
	method := before(fullName, "(")
	class, _, hasClass := cutLast(method, ".")
	name := strings.TrimPrefix(fullName, class+".")
	if !hasClass {
		class = ""
		name = fullName
	}
	r.markRunning()
	r.sourceExtensions = []string{".cs"}
	r.message = r.addTest(class, name, fullName, state)
}

func (r *dotnetReader) finish() {
	if r.block != nil {
		r.endBlock()
	}
	if r.projectsStarted > r.projectsEnded {
		r.markIncomplete()
	}
}
