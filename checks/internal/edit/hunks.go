package edit

import (
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
)

// applyHunks applies the hunks of a patch in order. Each is looked for below the one before.
func applyHunks(text string, hunks []gate.Hunk) (string, error) {
	var done []string
	remaining := splitLines(text)
	for _, hunk := range hunks {
		for _, anchor := range hunk.Below {
			index := findLines(remaining, []string{anchor})
			if index < 0 {
				return "", ErrDoesNotApply
			}
			done = append(done, remaining[:index+1]...)
			remaining = remaining[index+1:]
		}
		// A hunk with no old lines adds to the end.
		start := len(remaining)
		if len(hunk.Old) > 0 {
			start = findLines(remaining, hunk.Old)
		}
		if start < 0 {
			return "", ErrDoesNotApply
		}
		done = append(done, remaining[:start]...)
		done = append(done, hunk.New...)
		remaining = remaining[start+len(hunk.Old):]
	}
	done = append(done, remaining...)
	return strings.Join(done, "\n") + "\n", nil
}

// findLines returns the index at which wanted starts in lines, or -1. Like the hosts, it
// prefers an exact match, and otherwise ignores the white space around each line.
func findLines(lines, wanted []string) int {
	exact := findLinesFunc(lines, wanted, func(a, b string) bool { return a == b })
	if exact >= 0 {
		return exact
	}
	return findLinesFunc(lines, wanted, func(a, b string) bool { return strings.TrimSpace(a) == strings.TrimSpace(b) })
}

func findLinesFunc(lines, wanted []string, equal func(a, b string) bool) int {
	for start := 0; start+len(wanted) <= len(lines); start++ {
		if slices.EqualFunc(lines[start:start+len(wanted)], wanted, equal) {
			return start
		}
	}
	return -1
}

func splitLines(text string) []string {
	if text == "" {
		return nil
	}
	text = strings.TrimSuffix(withUnixLineEndings(text), "\n")
	return strings.Split(text, "\n")
}

func withUnixLineEndings(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }
