package testrun

import (
	"strconv"
	"strings"
)

const digits = "0123456789"

func isDigit(c byte) bool {
	return c >= '0' && c <= '9'
}

func startsWithDigit(text string) bool {
	return text != "" && isDigit(text[0])
}

// hasAnyPrefix tells whether text starts with one of the prefixes, which must not be empty.
func hasAnyPrefix(text string, prefixes ...string) bool {
	if text == "" {
		return false
	}
	for _, prefix := range prefixes {
		// Comparing one byte first is faster, and this runs many times for each line.
		if text[0] == prefix[0] && strings.HasPrefix(text, prefix) {
			return true
		}
	}
	return false
}

func hasAnySuffix(text string, suffixes ...string) bool {
	for _, suffix := range suffixes {
		if strings.HasSuffix(text, suffix) {
			return true
		}
	}
	return false
}

func containsAny(text string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}

// startsAndEndsWith tells whether text has the mark at both ends, as in "=== title ===".
func startsAndEndsWith(text, mark string) bool {
	return strings.HasPrefix(text, mark) && strings.HasSuffix(text, mark)
}

// consistsOf tells whether text has only the given characters. It is true for empty text.
func consistsOf(text, characters string) bool {
	return strings.Trim(text, characters) == ""
}

// splitIndent returns the number of leading spaces and the text after them.
func splitIndent(line string) (indent int, text string) {
	for indent < len(line) && line[indent] == ' ' {
		indent++
	}
	return indent, line[indent:]
}

// before returns the text before the first separator, or all of it if there is none.
func before(text, separator string) string {
	head, _, _ := strings.Cut(text, separator)
	return head
}

// after returns the text after the first separator, or all of it if there is none.
func after(text, separator string) string {
	_, tail, found := strings.Cut(text, separator)
	if !found {
		return text
	}
	return tail
}

// afterLast returns the text after the last separator, or all of it if there is none.
func afterLast(text, separator string) string {
	at := strings.LastIndex(text, separator)
	if at < 0 {
		return text
	}
	return text[at+len(separator):]
}

// cutLast is like strings.Cut, but cuts at the last separator.
func cutLast(text, separator string) (head, tail string, found bool) {
	at := strings.LastIndex(text, separator)
	if at < 0 {
		return text, "", false
	}
	return text[:at], text[at+len(separator):], true
}

// firstBytes returns at most limit bytes from the start of text.
func firstBytes(text string, limit int) string {
	return text[:min(len(text), limit)]
}

// clip prepares a name to be kept. It shortens the name and copies it, so that its line can be freed.
func clip(name string) string {
	valid := strings.ToValidUTF8(firstBytes(name, maxNameBytes), "")
	return strings.Clone(valid)
}

// cutNumber splits text into the number at its start and the rest.
// It refuses a number so large that a sum could overflow.
func cutNumber(text string) (number int, rest string, ok bool) {
	const maxDigits = 9
	end := 0
	for end < len(text) && isDigit(text[end]) {
		end++
	}
	if end == 0 || end > maxDigits {
		return 0, text, false
	}
	number, _ = strconv.Atoi(text[:end])
	return number, text[end:], true
}

// numberedTitle returns the title of a heading such as "  1) title".
func numberedTitle(line string) (title string, ok bool) {
	_, text := splitIndent(line)
	_, rest, ok := cutNumber(text)
	if !ok {
		return "", false
	}
	return strings.CutPrefix(rest, ") ")
}

// cutDuration removes " (12 ms)" or " 12ms" from the end of text.
func cutDuration(text string) (rest string, found bool) {
	var opening string
	switch {
	case strings.HasSuffix(text, "s)"):
		opening = " ("
	case strings.HasSuffix(text, "s"):
		opening = " "
	default:
		return text, false
	}
	rest, duration, found := cutLast(text, opening)
	isDuration := found && startsWithDigit(duration) && consistsOf(duration, digits+". ms)")
	if !isDuration {
		return text, false
	}
	return rest, true
}
