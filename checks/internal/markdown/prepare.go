package markdown

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// The steps in this file make CommonMark read a document as its author meant it. Every line keeps its number.

var colourCode = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\x1b\[[0-9;]*m`) })

// withoutColours removes what a copy from a terminal leaves in the text.
func withoutColours(text string) string {
	if !strings.Contains(text, "\x1b") {
		return text
	}
	return colourCode().ReplaceAllString(text, "")
}

// takeFrontMatter blanks the YAML at the top, whose closing line would make a heading of it, and returns it.
func takeFrontMatter(lines []string) []RawLine {
	isRule := func(line string) bool { return strings.TrimRight(line, " \t") == "---" }
	if len(lines) < 3 || !isRule(lines[0]) || !startsWithYAMLKey(lines[1]) {
		return nil
	}
	var frontMatter []RawLine
	for i := 1; i < len(lines); i++ {
		if isRule(lines[i]) {
			clear(lines[:i+1])
			return frontMatter
		}
		frontMatter = append(frontMatter, RawLine{Line: i + 1, Text: lines[i]})
	}
	return nil
}

func startsWithYAMLKey(line string) bool {
	key, _, found := strings.Cut(line, ":")
	return found && key != "" && !strings.ContainsAny(key, " #*|`")
}

// blankNestedFences keeps a code block inside a Markdown example from closing the example.
// If the fences do not pair up in that reading, it changes nothing.
func blankNestedFences(lines []string) {
	nested, pairUp := nestedFences(lines, true)
	if !pairUp {
		nested, pairUp = nestedFences(lines, false)
	}
	if !pairUp {
		return
	}
	for _, i := range nested {
		lines[i] = ""
	}
}

// nestedFences finds the fences inside others. One with a language opens a block.
// With byLayout, so does a bare one that is set off from the text above it, and not from the text below.
func nestedFences(lines []string, byLayout bool) (nested []int, pairUp bool) {
	outer := ""
	depth := 0
	for i, line := range lines {
		marker, info := splitFence(line)
		switch {
		case marker == "":
			continue
		case depth == 0:
			outer = marker
			depth = 1
		case !strings.HasPrefix(marker, outer):
			continue
		case info != "", byLayout && depth == 1 && standsLikeAnOpening(lines, i):
			depth++
			nested = append(nested, i)
		default:
			depth--
			if depth > 0 {
				nested = append(nested, i)
			}
		}
	}
	return nested, depth == 0
}

func standsLikeAnOpening(lines []string, i int) bool {
	if i+1 == len(lines) || strings.TrimSpace(lines[i+1]) == "" {
		return false
	}
	above := strings.TrimSpace(lines[i-1])
	return above == "" || strings.HasSuffix(above, ":") || indentOf(lines[i]) > indentOf(lines[i-1])
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

// leavesFenceOpen reports whether the last fence in a block's text opens another, whose end was then taken for its own.
func leavesFenceOpen(lines []RawLine) bool {
	for _, line := range slices.Backward(lines) {
		if marker, info := splitFence(line.Text); marker != "" {
			return info != ""
		}
	}
	return false
}

// splitFence returns a fence's backticks or tildes, and what follows them. For any other line, marker is empty.
func splitFence(line string) (marker, info string) {
	line = strings.TrimSpace(line)
	if !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
		return "", ""
	}
	info = strings.TrimLeft(line, line[:1])
	if strings.Contains(info, "`") {
		return "", ""
	}
	return line[:len(line)-len(info)], strings.TrimSpace(info)
}
