package testrun

import (
	"bufio"
	"cmp"
	"strings"
)

// junit reads JUnit XML.
type junit struct {
	tally
	// suites holds the module of each open suite.
	suites  []string
	depth   int
	current *junitCase
	// declaredFailures: a suite's attributes count failures, whether or not its cases show them.
	declaredFailures bool
}

type junitCase struct {
	module, class, name string
	state               State
	message             note
	unloaded, todo      bool
}

func (j *junit) starts(ahead []byte) bool {
	return startsWithTag(ahead, "<testsuite", "<testcase ", "<failure ")
}

// line sees a closing tag only if the report's start was cut off.
func (j *junit) line(text string) {
	if _, text = indented(text); strings.HasPrefix(text, "</testsuite") {
		j.seen, j.abandoned = true, true
	}
}

func (j *junit) document(in *bufio.Reader) {
	j.begin()
	j.suites, j.depth, j.declaredFailures = nil, 0, false
	scanner := xmlScanner{in: in, comment: j.nodeFigure}
	var tag xmlTag
	for scanner.next(&tag, j.note) {
		if !tag.closes {
			j.opening(&tag)
		}
		if tag.closes || tag.isEmpty {
			j.closing(tag.name)
			if j.depth <= 0 {
				j.finishCase()
				j.red = j.red || j.declaredFailures
				j.summary(j.shown)
				return
			}
		}
	}
	if j.current != nil && j.current.state == Failed {
		j.finishCase()
	}
	j.red = j.red || j.declaredFailures
}

// nodeFigure takes the summary that node leaves in comments, since it writes a suite with no tests as a test.
func (j *junit) nodeFigure(comment string) {
	if n, rest, ok := leadingNumber(after(comment, "pass ")); ok && rest == "" && strings.HasPrefix(comment, "pass ") {
		j.shown.passed = min(j.shown.passed, n)
	}
}

func (j *junit) opening(tag *xmlTag) {
	switch tag.name {
	case "testsuites", "testsuite":
		j.openSuite(tag)
	case "testcase":
		j.finishCase()
		j.abandoned = j.abandoned || j.depth == 0
		j.openCase(tag)
	case "failure", "error":
		j.openFailure(tag)
	case "warning":
		// Up to PHPUnit 9 a test with a warning has not passed; a class with no tests is one.
		if c := j.current; c != nil && c.state == Passed {
			c.state = Skipped
		}
	case "skipped":
		if c := j.current; c != nil {
			c.todo = tag.attribute("type") == "todo"
			if c.state == Passed {
				c.state = Skipped
			}
		}
	}
}

func (j *junit) openSuite(tag *xmlTag) {
	for _, label := range [...]string{"failures", "errors"} {
		if n, _, _ := leadingNumber(tag.attribute(label)); n > 0 {
			j.declaredFailures = true
		}
	}
	if j.depth++; j.depth <= maxDepth {
		j.suites = append(j.suites, cmp.Or(tag.attribute("file"), tag.attribute("name")))
	}
}

func (j *junit) openCase(tag *xmlTag) {
	c := &junitCase{class: tag.attribute("classname"), name: tag.attribute("name"), state: Passed}
	c.module = cmp.Or(tag.attribute("file"), c.class)
	if len(j.suites) > 0 && c.module == "" {
		c.module = j.suites[len(j.suites)-1]
	}
	switch tag.attribute("status") {
	case "notrun", "disabled", "skipped":
		c.state = Skipped
	case "fail", "failed":
		c.state = Failed
	}
	j.current = c
}

func (j *junit) openFailure(tag *xmlTag) {
	message, c := tag.attribute("message"), j.current
	if c == nil {
		j.note = j.runError(message)
		return
	}
	if c.todo || strings.HasSuffix(tag.attribute("type"), "RiskyTestError") {
		// Node's failing todo and PHPUnit's risky test are counted in their suite, but pass the run.
		j.declaredFailures = false
		return
	}
	c.state, j.note = Failed, &c.message
	c.message.addText(withoutEscapes(message))
	switch {
	case message == "collection failure", isFileResult(0, c.name):
		c.unloaded, c.module = true, c.name
	case strings.Contains(c.name, "[build failed]"), strings.Contains(c.name, jestLoadFailure):
		c.unloaded = true
	}
}

func (j *junit) closing(name string) {
	j.note = nil
	switch name {
	case "testsuites", "testsuite":
		j.depth--
		j.suites = j.suites[:min(len(j.suites), max(j.depth, 0))]
	case "testcase":
		j.finishCase()
	}
}

func (j *junit) finishCase() {
	c := j.current
	if j.current = nil; c == nil {
		return
	}
	if c.unloaded {
		j.loadError(c.module).addText(c.message.String())
		return
	}
	if c.state == Passed && c.class == "test" && isFileResult(0, c.name) {
		j.module(c.name)
		return
	}
	fullName := c.name
	if c.class != "" && !isScriptFile(c.class) && !strings.HasPrefix(c.name, c.class) {
		fullName = c.class + "." + c.name
	}
	if e := j.test(c.module, c.name, fullName, c.state); e != nil && c.state == Failed {
		e.message = &c.message
	}
}
