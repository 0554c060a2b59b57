package testrun

import (
	"bufio"
	"cmp"
	"strings"
)

// junitReader reads JUnit XML:
//
//	<testsuite name="math" failures="1">
//	  <testcase classname="math" name="adds"><failure message="got 1">...</failure></testcase>
//	</testsuite>
type junitReader struct {
	collector
	// suiteDepth is the number of open suites. The title of each is its module.
	suiteDepth int
	suites     suiteStack
	// testCase is the open <testcase>, or nil.
	testCase *junitCase
	// suiteCountsFailures is true if a suite's attributes count failures, even if no test case shows one.
	suiteCountsFailures bool
}

type junitCase struct {
	module, class, name string
	state               State
	message             excerpt
	// isLoadError is true for a case that the runner made up for a file that did not load.
	isLoadError bool
	isTodo      bool
}

// startsDocument also accepts a report whose start was cut off.
func (r *junitReader) startsDocument(ahead []byte) bool {
	return startsWithTag(ahead, "<testsuite", "<testcase ", "<failure ")
}

// readLine gets a suite's end tag only if the start of the report was cut off.
func (r *junitReader) readLine(line string) {
	_, text := splitIndent(line)
	if strings.HasPrefix(text, "</testsuite") {
		r.recognized = true
		r.markIncomplete()
	}
}

func (r *junitReader) readDocument(in *bufio.Reader) {
	r.beginRun()
	r.suiteDepth = 0
	r.suites = nil
	r.suiteCountsFailures = false

	complete := r.readTags(in)
	// A case that was cut off counts only if it has failed already.
	inFailedCase := r.testCase != nil && r.testCase.state == Failed
	if complete || inFailedCase {
		r.finishCase()
	}
	if r.suiteCountsFailures {
		r.markRed()
	}
	if complete {
		r.endRun(r.named)
	}
}

// readTags reads to the end of the outermost element. It returns false if the input ends first.
func (r *junitReader) readTags(in *bufio.Reader) bool {
	scanner := xmlScanner{in: in, onComment: r.readComment}
	var tag xmlTag
	for scanner.nextTag(&tag, r.message) {
		if !tag.isEnd {
			r.startElement(&tag)
		}
		if tag.isEnd || tag.isSelfClosing {
			r.endElement(tag.name)
			if r.suiteDepth <= 0 {
				return true
			}
		}
	}
	return false
}

// readComment reads Node's <!-- pass 3 -->. Node writes an empty suite as a passed test, but does not count it here.
func (r *junitReader) readComment(comment string) {
	value, found := strings.CutPrefix(comment, "pass ")
	if !found {
		return
	}
	passed, rest, ok := cutNumber(value)
	if ok && rest == "" {
		r.named.passed = min(r.named.passed, passed)
	}
}

func (r *junitReader) startElement(tag *xmlTag) {
	switch tag.name {
	case "testsuites", "testsuite":
		r.startSuite(tag)
	case "testcase":
		r.startCase(tag)
	case "failure", "error":
		r.startFailure(tag)
	case "warning":
		// Up to PHPUnit 9, a test with a warning has not passed. A class without tests gives such a test.
		r.skipCase()
	case "skipped":
		r.skipCase()
		if r.testCase != nil {
			r.testCase.isTodo = tag.attribute("type") == "todo"
		}
	}
}

func (r *junitReader) endElement(name string) {
	r.message = nil
	switch name {
	case "testsuites", "testsuite":
		r.suites.leave(r.suiteDepth)
		r.suiteDepth--
	case "testcase":
		r.finishCase()
	}
}

func (r *junitReader) startSuite(tag *xmlTag) {
	failures, _, _ := cutNumber(tag.attribute("failures"))
	errors, _, _ := cutNumber(tag.attribute("errors"))
	if failures > 0 || errors > 0 {
		r.suiteCountsFailures = true
	}
	r.suiteDepth++
	r.suites.enter(r.suiteDepth, cmp.Or(tag.attribute("file"), tag.attribute("name")))
}

func (r *junitReader) startCase(tag *xmlTag) {
	r.finishCase()
	if r.suiteDepth == 0 {
		// The start of the report was cut off.
		r.markIncomplete()
	}

	test := &junitCase{class: tag.attribute("classname"), name: tag.attribute("name"), state: Passed}
	test.module = cmp.Or(tag.attribute("file"), test.class)
	if test.module == "" && len(r.suites) > 0 {
		test.module = r.suites.innermost().title
	}
	switch tag.attribute("status") {
	case "notrun", "disabled", "skipped":
		test.state = Skipped
	case "fail", "failed":
		test.state = Failed
	}
	r.testCase = test
}

// skipCase marks the open case as skipped, unless it has failed.
func (r *junitReader) skipCase() {
	if r.testCase != nil && r.testCase.state == Passed {
		r.testCase.state = Skipped
	}
}

func (r *junitReader) startFailure(tag *xmlTag) {
	message := tag.attribute("message")
	test := r.testCase
	if test == nil {
		r.message = r.addRunError(message)
		return
	}
	isRisky := strings.HasSuffix(tag.attribute("type"), "RiskyTestError")
	if test.isTodo || isRisky {
		// Node's failing todo and PHPUnit's risky test count as failures in their suite, but the run passes.
		r.suiteCountsFailures = false
		return
	}

	test.state = Failed
	r.message = &test.message
	r.message.addText(withoutEscapes(message))
	switch {
	case message == "collection failure", isNodeFileResult(0, test.name):
		// pytest and Node name the case after the file that did not load.
		test.isLoadError = true
		test.module = test.name
	case containsAny(test.name, "[build failed]", jestLoadErrorTitle):
		test.isLoadError = true
	}
}

// finishCase reports the open case, if there is one.
func (r *junitReader) finishCase() {
	test := r.testCase
	if test == nil {
		return
	}
	r.testCase = nil

	if test.isLoadError {
		r.addLoadError(test.module).addText(test.message.String())
		return
	}
	isNodeFileWithoutTests := test.state == Passed && test.class == "test" && isNodeFileResult(0, test.name)
	if isNodeFileWithoutTests {
		r.addEmptyModule(test.name)
		return
	}

	fullName := test.name
	isRealClass := test.class != "" && !isJavaScriptFile(test.class)
	if isRealClass && !strings.HasPrefix(test.name, test.class) {
		fullName = test.class + "." + test.name
	}
	r.addTest(test.module, test.name, fullName, test.state).addText(test.message.String())
}
