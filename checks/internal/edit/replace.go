package edit

import (
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
)

// replace makes one replacement. Like the hosts, it forgives wrong line endings and wrong indentation.
func replace(text string, r gate.Replacement) (string, error) {
	if r.Old == "" {
		// Replacing nothing is a way to fill a new or blank file.
		if strings.TrimSpace(text) != "" {
			return "", ErrDoesNotApply
		}
		return r.New, nil
	}
	if !strings.Contains(text, r.Old) {
		// Hosts show the model a file without its carriage returns.
		text = withUnixLineEndings(text)
		r.Old = withUnixLineEndings(r.Old)
	}
	if !strings.Contains(text, r.Old) {
		return replaceIgnoringIndent(text, r)
	}
	if !r.All {
		return strings.Replace(text, r.Old, r.New, 1), nil
	}
	// Check the size first, because the result could fill the memory.
	growth := strings.Count(text, r.Old) * (len(r.New) - len(r.Old))
	if len(text)+growth > maxFileBytes {
		return "", errTooLarge
	}
	return strings.ReplaceAll(text, r.Old, r.New), nil
}

// replaceIgnoringIndent replaces lines whose indentation the model got wrong. The new lines get the file's.
func replaceIgnoringIndent(text string, r gate.Replacement) (string, error) {
	lines := splitLines(text)
	hunk := gate.Hunk{Old: splitLines(r.Old), New: splitLines(r.New)}
	start := findLines(lines, hunk.Old)
	if start < 0 {
		return "", ErrDoesNotApply
	}
	fileIndent := indentOf(lines[start])
	modelIndent := indentOf(hunk.Old[0])
	for i, line := range hunk.New {
		hunk.New[i] = fileIndent + strings.TrimPrefix(line, modelIndent)
	}
	return applyHunks(text, []gate.Hunk{hunk})
}

func indentOf(line string) string {
	content := strings.TrimLeft(line, " \t")
	return strings.TrimSuffix(line, content)
}
