package edit

import (
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
)

// patch applies hunks in order, each below the one before.
func patch(text string, hunks []gate.Hunk) (string, error) {
	lines := linesOf(text)
	var patched []string
	for _, hunk := range hunks {
		for _, anchor := range hunk.Below {
			at := find(lines, []string{anchor})
			if at < 0 {
				return "", ErrDoesNotApply
			}
			patched, lines = append(patched, lines[:at+1]...), lines[at+1:]
		}
		at := len(lines)
		if len(hunk.Old) > 0 {
			if at = find(lines, hunk.Old); at < 0 {
				return "", ErrDoesNotApply
			}
		}
		patched, lines = append(append(patched, lines[:at]...), hunk.New...), lines[at+len(hunk.Old):]
	}
	return strings.Join(append(patched, lines...), "\n") + "\n", nil
}

func linesOf(text string) []string {
	if text == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(strings.ReplaceAll(text, "\r\n", "\n"), "\n"), "\n")
}

// find looks for lines as they are and then, as hosts do, without the blanks around them.
func find(lines, wanted []string) int {
	for _, trim := range []func(string) string{func(line string) string { return line }, strings.TrimSpace} {
		for at := 0; at+len(wanted) <= len(lines); at++ {
			if slices.EqualFunc(lines[at:at+len(wanted)], wanted, func(a, b string) bool { return trim(a) == trim(b) }) {
				return at
			}
		}
	}
	return -1
}

// replaceLines replaces lines whose indentation the model got wrong, and gives the new ones that of the old.
func replaceLines(text string, r gate.Replacement) (string, error) {
	lines, hunk := linesOf(text), gate.Hunk{Old: linesOf(r.Old), New: linesOf(r.New)}
	at := find(lines, hunk.Old)
	if at < 0 {
		return "", ErrDoesNotApply
	}
	indent := func(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }
	for i, line := range hunk.New {
		hunk.New[i] = indent(lines[at]) + strings.TrimPrefix(line, indent(hunk.Old[0]))
	}
	return patch(text, []gate.Hunk{hunk})
}
