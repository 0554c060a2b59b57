package audit

import (
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/report"
)

// contrast shortens two texts to where they differ, with a little of what is around it.
func contrast(before, after string) (string, string) {
	const (
		leadIn  = 48
		leadOut = 12
		longest = 100
	)
	old := []rune(strings.Join(strings.Fields(before), " "))
	current := []rune(strings.Join(strings.Fields(after), " "))
	start := sharedStart(old, current)
	sharedEnd := sharedStart(reversed(old[start:]), reversed(current[start:]))
	shorten := func(text []rune) string {
		from := max(0, start-leadIn)
		to := min(len(text), len(text)-sharedEnd+leadOut, from+longest)
		shown := string(text[from:to])
		if from > 0 {
			shown = "…" + shown
		}
		if to < len(text) {
			shown += "…"
		}
		return shown
	}
	return shorten(old), shorten(current)
}

// sharedStart counts the elements with which both lists begin.
func sharedStart[T comparable](a, b []T) int {
	count := 0
	for count < min(len(a), len(b)) && a[count] == b[count] {
		count++
	}
	return count
}

func reversed(text []rune) []rune {
	text = slices.Clone(text)
	slices.Reverse(text)
	return text
}

// DataChangedToPass is [ChangedToPass] for a snapshot, golden or input file that has changed since the test failed.
func DataChangedToPass(test Failed, data Change) (report.WorkFinding, bool) {
	oldText, text := entriesOf(test.Name, data.Before), entriesOf(test.Name, data.After)
	before, after := contrast(oldText, text)
	if !data.Existed || before == after {
		return report.WorkFinding{}, false
	}
	return worded(report.WorkFinding{
		Kind:  report.TestChangedToPass,
		Path:  data.Path,
		Line:  firstChangedLine(oldText, text),
		Test:  test.Name,
		Cause: report.Cause{Act: report.ValueChanged, Before: before, After: after},
	}), true
}

// entriesOf blanks the lines of a snapshot file that are not a test's own values. Any other file stays whole.
func entriesOf(test, text string) string {
	lines := strings.Split(strings.TrimPrefix(text, "\ufeff"), "\n")
	// Jest and Vitest write the first kind of heading, and syrupy the second.
	isHeading := func(line string) bool {
		return strings.HasPrefix(line, "exports[`") || strings.HasPrefix(line, "# name: ")
	}
	isOwn := !slices.ContainsFunc(lines, isHeading)
	for i, line := range lines {
		if isHeading(line) {
			isOwn = strings.Contains(line, test)
			_, lines[i], _ = strings.Cut(line, "`] = `")
			lines[i] = strings.TrimSuffix(strings.TrimSpace(lines[i]), "`;")
		}
		if !isOwn {
			lines[i] = ""
		}
	}
	return strings.Join(lines, "\n")
}
