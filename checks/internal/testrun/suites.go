package testrun

import "strings"

// A suiteStack has the suites around the current line, outermost first, for runners that nest by indentation.
type suiteStack []suite

type suite struct {
	indent int
	title  string
	// hasFailedTest tells a suite that failed because of a test from one that failed by itself.
	hasFailedTest bool
}

// innermost returns the last suite that was entered, or nil.
func (s suiteStack) innermost() *suite {
	if len(s) == 0 {
		return nil
	}
	return &s[len(s)-1]
}

// enter starts a suite, after leaving the suites that cannot contain it.
func (s *suiteStack) enter(indent int, title string) {
	s.leave(indent)
	if len(*s) < maxSuiteDepth {
		*s = append(*s, suite{indent: indent, title: firstBytes(title, maxNameBytes)})
	}
}

// leave ends the suites that have this indentation or a deeper one.
func (s *suiteStack) leave(indent int) {
	for len(*s) > 0 && s.innermost().indent >= indent {
		*s = (*s)[:len(*s)-1]
	}
}

// fullName joins the titles of the suites and a test's name.
func (s suiteStack) fullName(name, separator string) string {
	var full strings.Builder
	for _, outer := range s {
		full.WriteString(outer.title)
		full.WriteString(separator)
	}
	full.WriteString(name)
	return full.String()
}

// markFailedTest records that each suite contains a failed test.
func (s suiteStack) markFailedTest() {
	for i := range s {
		s[i].hasFailedTest = true
	}
}
