package testrun

import "strings"

const (
	noteHead = 1280
	noteTail = 760
	// maxNoteLine keeps one long line from pushing out the places after it.
	maxNoteLine = 500
)

// A note is a bounded message. It keeps both ends, since some runners print the error
// first and others last. A nil note discards what it is given.
type note struct {
	head, tail []byte
	dropped    bool
}

func noteOf(text string) *note {
	n := &note{}
	n.addText(text)
	return n
}

func (n *note) addText(text string) {
	for line := range strings.Lines(text) {
		n.add(strings.TrimRight(line, "\r\n"))
	}
}

func (n *note) add(line string) {
	if n == nil || isRuntimeFrame(line) {
		return
	}
	line = line[:min(len(line), maxNoteLine)]
	if len(n.tail) == 0 && len(n.head)+len(line) < noteHead {
		n.head = append(append(n.head, line...), '\n')
		return
	}
	n.tail = append(append(n.tail, line...), '\n')
	if len(n.tail) > 2*noteTail {
		n.tail, n.dropped = append(n.tail[:0], n.tail[len(n.tail)-noteTail:]...), true
	}
}

// isRuntimeFrame recognises the JavaScript stack frames that would crowd out the project's own.
func isRuntimeFrame(line string) bool {
	_, line = indented(line)
	return strings.HasPrefix(line, "at ") && contains(line, "node:", "/node_modules/")
}

func (n *note) empty() bool { return n == nil || len(n.head) == 0 }

func (n *note) String() string {
	if n == nil {
		return ""
	}
	tail := string(n.tail)
	if n.dropped || len(tail) > noteTail {
		tail = "…\n" + after(tail[len(tail)-noteTail:], "\n")
	}
	return strings.TrimSpace(strings.ToValidUTF8(string(n.head)+tail, ""))
}
