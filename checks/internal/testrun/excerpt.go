package testrun

import (
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/filekind"
)

const (
	excerptHeadBytes = 1280
	excerptTailBytes = 760
	// maxExcerptLineBytes keeps one long line from pushing out the stack trace after it.
	maxExcerptLineBytes = 500
)

// An excerpt keeps the start and the end of a message of any length. It keeps both because
// some runners print the error first and others last. A nil excerpt discards what is added to it.
type excerpt struct {
	head, tail    []byte
	middleDropped bool
}

// addText adds text that may have several lines.
func (e *excerpt) addText(text string) {
	for line := range strings.Lines(text) {
		e.addLine(strings.TrimRight(line, "\r\n"))
	}
}

func (e *excerpt) addLine(line string) {
	if e == nil || isNodeLibraryFrame(line) {
		return
	}
	line = firstBytes(line, maxExcerptLineBytes)
	fitsInHead := len(e.tail) == 0 && len(e.head)+len(line) < excerptHeadBytes
	if fitsInHead {
		e.head = append(e.head, line...)
		e.head = append(e.head, '\n')
		return
	}
	e.tail = append(e.tail, line...)
	e.tail = append(e.tail, '\n')
	// The tail may grow to twice its size, so that it is not copied for each line.
	if len(e.tail) > 2*excerptTailBytes {
		kept := e.tail[len(e.tail)-excerptTailBytes:]
		e.tail = append(e.tail[:0], kept...)
		e.middleDropped = true
	}
}

// isNodeLibraryFrame recognizes a stack frame in Node itself or in a dependency.
// Such frames would leave no room for the project's own.
func isNodeLibraryFrame(line string) bool {
	_, text := splitIndent(line)
	if !strings.HasPrefix(text, "at ") {
		return false
	}
	return strings.Contains(text, "node:") || filekind.InInstalledPackage(text)
}

func (e *excerpt) isEmpty() bool {
	return e == nil || len(e.head) == 0
}

// String returns the message, with "…" where its middle was dropped.
func (e *excerpt) String() string {
	if e == nil {
		return ""
	}
	tail := string(e.tail)
	if e.middleDropped || len(tail) > excerptTailBytes {
		kept := tail[len(tail)-excerptTailBytes:]
		wholeLines := after(kept, "\n")
		tail = "…\n" + wholeLines
	}
	text := strings.ToValidUTF8(string(e.head)+tail, "")
	return strings.TrimSpace(text)
}
