package install

import "strings"

// whitespace is what JSON allows between tokens.
const whitespace = " \t\r\n"

func trimStart(text string) string { return strings.TrimLeft(text, whitespace) }

func trimEnd(text string) string { return strings.TrimRight(text, whitespace) }

func isBlank(text string) bool { return trimEnd(text) == "" }

// newlineOf returns the line ending that a text uses.
func newlineOf(text string) string {
	if strings.Contains(text, "\r\n") {
		return "\r\n"
	}
	return "\n"
}
