package testrun

import "strings"

// counts is the number of tests in each state.
type counts struct{ passed, failed, skipped int }

func (c *counts) add(state State) {
	switch state {
	case Passed:
		c.passed++
	case Failed:
		c.failed++
	case Skipped:
		c.skipped++
	}
}

// countOf counts one test.
func countOf(state State) counts {
	var one counts
	one.add(state)
	return one
}

func (c counts) total() int {
	return c.passed + c.failed + c.skipped
}

// A summary has the numbers of a runner's summary line, by their labels.
type summary map[string]int

// parseNumbersFirst parses a summary such as "1 failed, 2 passed". It returns nil for other text.
// A label loses its final s, so "1 error" and "2 errors" both have the label "error".
func parseNumbersFirst(text, separator string) summary {
	if !startsWithDigit(text) {
		return nil
	}
	var numbers summary
	for part := range strings.SplitSeq(text, separator) {
		number, label, ok := cutNumber(part)
		if !ok || !strings.HasPrefix(label, " ") {
			return nil
		}
		if numbers == nil {
			numbers = summary{}
		}
		label = strings.TrimSuffix(strings.TrimSpace(label), "s")
		numbers[label] += number
	}
	return numbers
}

// parseLabelsFirst parses a summary such as "Tests: 4, Failures: 1" or "failures=1, errors=2".
// The separator is the text between a label and its number.
func parseLabelsFirst(text, separator string) summary {
	numbers := summary{}
	for part := range strings.SplitSeq(text, ", ") {
		label, value, _ := strings.Cut(part, separator)
		if number, _, ok := cutNumber(value); ok {
			numbers[label] = number
		}
	}
	return numbers
}

// has tells whether the summary has any of the labels.
func (s summary) has(labels ...string) bool {
	for _, label := range labels {
		if _, ok := s[label]; ok {
			return true
		}
	}
	return false
}
