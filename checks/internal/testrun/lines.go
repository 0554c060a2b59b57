package testrun

import (
	"bufio"
	"errors"
	"io"
	"strings"
)

const (
	maxLine           = 64 << 10
	documentLookahead = 1 << 10
)

// errorKeeper ends the input at a read error and keeps it, so that readers need only know the end.
type errorKeeper struct {
	from  io.Reader
	err   error
	ended bool
}

func (k *errorKeeper) Read(p []byte) (int, error) {
	if k.ended {
		return 0, io.EOF
	}
	n, err := k.from.Read(p)
	if err == nil {
		return n, nil
	}
	if k.ended = true; !errors.Is(err, io.EOF) {
		k.err = err
	}
	return n, io.EOF
}

// nextLine returns a line without its ending, and only the start of a very long one.
func nextLine(in *bufio.Reader) (text string, more bool) {
	raw, err := in.ReadSlice('\n')
	text = strings.TrimRight(string(raw), "\r\n")
	for errors.Is(err, bufio.ErrBufferFull) {
		_, err = in.ReadSlice('\n')
	}
	return text, err == nil
}

// withoutEscapes drops a terminal's colour, cursor and link codes.
func withoutEscapes(text string) string {
	before, rest, found := strings.Cut(text, "\x1b")
	if !found {
		return text
	}
	var plain strings.Builder
	plain.Grow(len(text))
	for found {
		plain.WriteString(before)
		before, rest, found = strings.Cut(rest[escapeLength(rest):], "\x1b")
	}
	plain.WriteString(before)
	return plain.String()
}

func escapeLength(code string) int {
	if code == "" {
		return 0
	}
	for i := 1; i < len(code); i++ {
		switch c := code[i]; {
		case code[0] == '[' && c >= '@' && c <= '~', code[0] == ']' && c == '\a', code[0] == '(':
			return i + 1
		case code[0] == ']' && c == '\x1b':
			return i
		case code[0] != '[' && code[0] != ']':
			return 1
		}
	}
	return len(code)
}

// withoutContainerPrefix drops docker build's "#8 0.51 " and docker compose's "app-1  | ".
func withoutContainerPrefix(text string) string {
	first, rest, _ := strings.Cut(text, " ")
	if first == "" || !isDigit(first[len(first)-1]) {
		return text
	}
	second, line, _ := strings.Cut(strings.TrimLeft(rest, " "), " ")
	stem := strings.TrimRight(first, digits)
	building := stem == "#" && strings.Contains(second, ".") && strings.Trim(second, digits+".") == ""
	composed := second == "|" && (strings.HasSuffix(stem, "-") || strings.HasSuffix(stem, "_"))
	if building || composed {
		return line
	}
	return text
}

// marksTruncation recognises the line that a host leaves where it dropped output.
func marksTruncation(text string) bool {
	return len(text) < 200 && hasPrefix(text, "...", "…", "[", "<", "(") && contains(text, "truncated", "lines omitted")
}

// reportsFailedCommand recognises a failure around the tests, whose exit code a pipe would hide.
func reportsFailedCommand(text string) bool {
	if strings.HasPrefix(text, "make") {
		return strings.Contains(text, ": *** ")
	}
	if strings.HasPrefix(text, "Jest: ") {
		return strings.Contains(text, "threshold")
	}
	return hasPrefix(text, "npm ERR! ", "npm error ", " ELIFECYCLE ", "\u2009ELIFECYCLE", "error Command failed",
		"ERROR: Coverage for ", "FAIL Required test coverage", "[INFO] BUILD FAILURE", "Segmentation fault")
}
