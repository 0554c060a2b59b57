package testrun

import (
	"bufio"
	"errors"
	"io"
	"strings"
)

// An errorRecorder turns a read error into the end of the input and records it.
// So the readers do not need to handle errors.
type errorRecorder struct {
	source io.Reader
	err    error
	ended  bool
}

func (r *errorRecorder) Read(p []byte) (int, error) {
	if r.ended {
		return 0, io.EOF
	}
	n, err := r.source.Read(p)
	if err == nil {
		return n, nil
	}
	r.ended = true
	if !errors.Is(err, io.EOF) {
		r.err = err
	}
	return n, io.EOF
}

// nextLine returns a line without its ending. It drops the part that does not fit in the input's buffer.
func nextLine(in *bufio.Reader) (line string, more bool) {
	raw, err := in.ReadSlice('\n')
	line = strings.TrimRight(string(raw), "\r\n")
	for errors.Is(err, bufio.ErrBufferFull) {
		_, err = in.ReadSlice('\n')
	}
	return line, err == nil
}

// withoutEscapes removes a terminal's color, cursor and link codes.
func withoutEscapes(text string) string {
	const escape = "\x1b"
	visible, rest, found := strings.Cut(text, escape)
	if !found {
		return text
	}
	var plain strings.Builder
	plain.Grow(len(text))
	for found {
		plain.WriteString(visible)
		rest = rest[escapeCodeLength(rest):]
		visible, rest, found = strings.Cut(rest, escape)
	}
	plain.WriteString(visible)
	return plain.String()
}

// escapeCodeLength takes the text after an escape character, and returns how many of its bytes are the code.
func escapeCodeLength(text string) int {
	if text == "" {
		return 0
	}
	switch text[0] {
	case '[': // A color or a cursor movement ends with a character from @ to ~.
		for i := 1; i < len(text); i++ {
			if text[i] >= '@' && text[i] <= '~' {
				return i + 1
			}
		}
		return len(text)
	case ']': // A link or a title ends with a bell, or before the next escape character.
		for i := 1; i < len(text); i++ {
			switch text[i] {
			case '\a':
				return i + 1
			case '\x1b':
				return i
			}
		}
		return len(text)
	case '(': // A character set is named by one more character.
		return min(2, len(text))
	default:
		return 1
	}
}

// withoutContainerPrefix removes docker build's "#8 0.51 " and docker compose's "app-1  | ".
func withoutContainerPrefix(line string) string {
	first, rest, _ := strings.Cut(line, " ")
	endsWithDigit := first != "" && isDigit(first[len(first)-1])
	if !endsWithDigit {
		return line
	}
	label := strings.TrimRight(first, digits)
	second, content, _ := strings.Cut(strings.TrimLeft(rest, " "), " ")

	fromBuild := label == "#" && strings.Contains(second, ".") && consistsOf(second, digits+".")
	fromCompose := second == "|" && hasAnySuffix(label, "-", "_")
	if fromBuild || fromCompose {
		return content
	}
	return line
}

// isTruncationNotice recognizes the line that a host leaves where it dropped output.
func isTruncationNotice(line string) bool {
	const maxNoticeBytes = 200
	return len(line) < maxNoticeBytes &&
		hasAnyPrefix(line, "...", "…", "[", "<", "(") &&
		containsAny(line, "truncated", "lines omitted")
}

// isCommandFailure recognizes a line which says that the command around the tests failed.
// The exit code says so too, but a pipe hides it.
func isCommandFailure(line string) bool {
	if strings.HasPrefix(line, "make") {
		return containsAny(line, ": *** ", " not remade because of errors")
	}
	if strings.HasPrefix(line, "Jest: ") {
		return strings.Contains(line, "threshold")
	}
	return isTaskFailure(line) || hasAnyPrefix(line,
		"npm ERR! ", "npm error ",
		"error Command failed",        // Yarn
		"ERROR: Coverage for ",        // Istanbul
		"FAIL Required test coverage", // pytest-cov
		"[INFO] BUILD FAILURE",        // Maven
		"Segmentation fault",
	)
}
